// How a word under review looks.

import { count, h, muted, panel, word } from "./dom.js";
import { chips, label, named, neighbours, strength } from "./features.js";

export function headword(card) {
  const frequency = card.frequency >= 10 ? count(Math.round(card.frequency)) : card.frequency.toPrecision(2);
  return [
    h("h1", {}, word(card.word, card.lang)),
    card.pos && h("span", { class: "badge" }, card.pos),
    card.frequency && muted(`${frequency} in a million words`),
    card.gloss && h("p", {}, word(card.gloss)),
    card.reason && h("p", { class: "muted" }, `Nothing is proposed: ${card.reason}.`),
  ];
}

export function choices(ids, card, entry, cursor, toggle) {
  return ids.map((id, index) => {
    const suggestion = card.suggestions.find((feature) => feature.id === id);
    const senses = entry.sensesOf(id);
    const state = { role: "checkbox", "aria-checked": String(senses.length > 0), "aria-current": String(index === cursor) };
    return h("div", { class: "choice", ...state, "data-id": id, onclick: () => toggle(index) },
      index < 9 ? h("kbd", {}, `${index + 1}`) : h("span"),
      h("span", { class: "tick" }),
      h("span", { class: "name" }, named(id)),
      h("span", {}, entry.senses.length > 1 && senses.length && h("span", { class: "badge" }, `sense ${senses.join(", ")}`)),
      suggestion ? strength(suggestion) : muted("added"));
  });
}

export function senses(entry, select) {
  if (!entry.senses.length) return muted("Nothing is ticked. Saving now records that no feature fits.");
  return entry.senses.map((sense, index) =>
    h("span", { class: "sense", "aria-current": String(index === entry.current), onclick: () => select(index) },
      h("b", {}, `${index + 1}`),
      [...sense].map(([id, marks], place) => [place && " · ", word(label(id)), marks && h("b", {}, ` ${marks}`)])));
}

export function decided({ reviewer, time, senses: meanings }) {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const sense = ({ features, tag }) => h("li", {}, chips(features), tag && [" ", muted(tag)]);
  return h("div", { class: "decided" },
    h("b", {}, word(reviewer)), " ", muted(when),
    meanings.length ? h("ol", {}, meanings.map(sense)) : h("p", {}, "No feature fits."));
}

export function context(card, lexicon) {
  const example = ({ before, form, after }) => h("p", { class: "example", dir: "auto", lang: card.lang }, before, h("mark", {}, form), after);
  return [
    card.decisions.length && panel("Decisions", card.decisions.map(decided)),
    card.examples.length && panel("Examples", card.examples.map(example)),
    card.reviewed_evidence.length && panel("Similar words, already reviewed", neighbours(card.reviewed_evidence, card.suggestions, 42)),
    card.evidence.length && panel(`Similar words in ${lexicon}`, neighbours(card.evidence.slice(0, 7), card.suggestions, 42)),
  ];
}
