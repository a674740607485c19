// How a word under review looks.

import { count, h, muted, panel, word } from "./dom.js";
import { chips, label, neighbours, polarLabel, strength, titled } from "./features.js";
import { ancestors } from "./inventory.js";

export function headword(card) {
  const frequency = card.frequency >= 10 ? count(Math.round(card.frequency)) : card.frequency.toPrecision(2);
  const pos = card.columns.part_of_speech ?? card.pos;
  return [
    h("h1", {}, word(card.word, card.lang)),
    pos && h("span", { class: "badge" }, pos),
    card.frequency && muted(`${frequency} in a million words`),
    card.gloss && h("p", {}, word(card.gloss)),
    card.definition && h("p", { class: "muted" }, word(card.definition)),
    card.given.length > 0 && h("p", {}, muted("In the dictionary, and kept: "), chips(card.given)),
    card.reason && h("p", { class: "muted" }, `Nothing is proposed: ${card.reason}.`),
  ];
}

export function choices(ids, card, entry, cursor, toggle) {
  return ids.map((id, index) => {
    const suggestion = card.suggestions.find((feature) => feature.id === id);
    const senses = entry.sensesOf(id);
    const marks = senses.length ? entry.senses[senses[0] - 1].get(id) : suggestion?.polarity;
    const state = { role: "checkbox", "aria-checked": String(senses.length > 0), "aria-current": String(index === cursor) };
    return h("div", { class: "choice", ...state, "data-id": id, title: ancestors(id).map(label).join(" › ") || null, onclick: () => toggle(index) },
      index < 9 ? h("kbd", {}, `${index + 1}`) : h("span"),
      h("span", { class: "tick" }),
      h("span", { class: "name" }, titled(id, polarLabel(id, [id + (marks ?? "")])), marks && h("b", { class: "badge" }, marks)),
      h("span", {}, entry.senses.length > 1 && senses.length && h("span", { class: "badge" }, `sense ${senses.join(", ")}`)),
      suggestion ? strength(suggestion) : muted("added"));
  });
}

/** The entry's senses. Clicking one of their features makes it the one that the tools act on. */
export function senses(entry, card, focused, select) {
  if (!entry.senses.length) return muted(`Nothing is ticked. Saving now records that no ${card.given.length ? "other " : ""}feature fits.`);
  return entry.senses.map((sense, index) =>
    h("span", { class: "sense", "aria-current": String(index === entry.current) },
      h("button", { class: "number", "aria-label": `Sense ${index + 1}`, onclick: () => select(index) }, `${index + 1}`),
      [...sense].map(([id, marks]) =>
        h("button", { "aria-pressed": String(id === focused), onclick: () => select(index, id) }, word(polarLabel(id, [id + marks])), marks && h("b", {}, ` ${marks}`)))));
}

/** Buttons for what the keys S, F, M, C, P and N do to one feature. `act` takes a change to the entry. */
export function tools(entry, id, usas, act) {
  if (!id || !entry.sensesOf(id).length) return [];
  const button = (text, change, name) => h("button", { "aria-label": name, onclick: () => act(change) }, text);
  const others = entry.senses.map((_, index) => index).filter((index) => !entry.senses[index].has(id));
  const toOthers = (verb, keep) =>
    others.length && h("span", { class: "group" }, muted(`${verb} to sense`),
      others.map((index) => button(`${index + 1}`, () => ((entry.current = index), entry.join(id, keep)), `${verb} to sense ${index + 1}`)));
  return [
    muted(word(polarLabel(id, entry.senses.map((sense) => id + (sense.get(id) ?? "")))), ":"),
    usas && [button("+", () => entry.mark(id, "+"), "Positive"), button("−", () => entry.mark(id, "-"), "Negative")],
    entry.senses.some((sense) => sense.has(id) && sense.size > 1) && button("Split off", () => entry.split(id)),
    entry.sensesOf(id).at(-1) > 1 && button("Put first", () => entry.promote(id)),
    toOthers("Move", false),
    toOthers("Copy", true),
    button("Untick", () => entry.toggle(id)),
  ];
}

/** A sense's features, with its USAS tag if that says more. */
export const meaning = ({ features, tag }) => [chips(features, [tag]), tag && [" ", muted(tag)]];

export function decided({ reviewer, time, senses: meanings }) {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h("div", { class: "decided" },
    reviewer ? [h("b", {}, word(reviewer)), " ", muted(when)] : h("b", {}, "In the dictionary"),
    meanings.length ? h("ol", {}, meanings.map((sense) => h("li", {}, meaning(sense)))) : h("p", {}, "No feature fits."));
}

/** Evidence with its meaning in words, beside the features that it lends. */
const glossed = (evidence, withWord) =>
  h("ul", { class: "glossed" }, evidence.map((own) =>
    h("li", {}, h("span", {}, withWord && [h("b", {}, word(own.word, own.lang)), " "], word(own.gloss)), chips(own.features, own.poles, 2))));

export function context(card, lexicon) {
  const example = ({ before, form, after, translation }) =>
    h("p", { class: "example", dir: "auto", lang: card.lang }, before, form && h("mark", {}, form), after, translation && h("span", { class: "path" }, word(translation)));
  const isLookedUp = ({ gloss }) => gloss && !card.gloss; // A word's own gloss is in view already.
  const [looked, near] = [card.evidence.filter(isLookedUp), card.evidence.filter((own) => !isLookedUp(own))];
  const facts = Object.entries(card.columns).filter(([heading, text]) => text && !["sense_id", "part_of_speech"].includes(heading));
  const fact = ([heading, text]) => [h("dt", { class: "muted" }, heading.replaceAll("_", " ")), h("dd", {}, word(text))];
  return [
    card.decisions.length && panel("Decisions", card.decisions.map(decided)),
    card.examples.length && panel("Examples", card.examples.map(example)),
    facts.length && panel("In your file", h("dl", { class: "facts" }, facts.map(fact))),
    card.reviewed_evidence.length && panel("Similar words in this project", glossed(card.reviewed_evidence, true)),
    looked.length && panel("From dictionaries", glossed(looked)),
    near.length && panel(`Similar words in ${lexicon}`, neighbours(near.slice(0, 7), card.suggestions, 42)),
  ];
}
