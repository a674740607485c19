// A tagged text, with a legend that chooses the features to colour.

import { count, fill, h, muted, panel, percent, word } from "./dom.js";
import { baseIds, chips, exploring, labels, polarLabel, readAs, titled } from "./features.js";

const COLOURS = 8; // As in views.css.
const LISTED = 12;
const CLOSED_CLASSES = new Set(["ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ"]);
const SOURCES = {
  entry: "From the entry",
  template: "From the expression",
  dictionary: "From its sense in a dictionary, like",
  neighbours: "Predicted from",
  number: "A number, tagged as the lexicon tags numbers.",
  name: "A name, tagged as the lexicon tags names.",
  grammar: "A function word. It does the work of grammar, so it is tagged as the lexicon tags prepositions and conjunctions.",
};
const UNTAGGED = {
  entry: "A reviewer refused the features of",
  number: "A number. The lexicon has no feature for numbers.",
  name: "A name. The lexicon has no feature for names.",
  grammar: "A function word. It does the work of grammar, so it has no feature.",
};

/** Each feature's number of tokens. Those of the most content words come first, or grammar would take the colours. */
function ranked(tokens) {
  const found = new Map();
  for (const token of tokens) {
    for (const id of token.ids) {
      if (!found.has(id)) found.set(id, { id, all: 0, content: 0 });
      found.get(id).all += 1;
      found.get(id).content += CLOSED_CLASSES.has(token.pos) ? -1 : 1;
    }
  }
  return [...found.values()].sort((a, b) => b.content - a.content);
}

/** The leading features, less those whose every word an earlier one has coloured. */
function firstChoice(features, tokens) {
  const slots = [];
  let plain = tokens;
  for (const { id } of features) {
    if (slots.length === COLOURS) break;
    if (plain.some(({ ids }) => ids.includes(id))) slots.push(id);
    plain = plain.filter(({ ids }) => !ids.includes(id));
  }
  return Array.from({ length: COLOURS }, (_, index) => slots[index] ?? null);
}

const tagsOf = (features) => features.map(({ id }) => id);

function details({ text, lemma, pos, ids, features, source, evidence }, lang) {
  const [best] = features;
  const reason = best ? SOURCES[source] : UNTAGGED[CLOSED_CLASSES.has(pos) && !source ? "grammar" : source] ?? "No feature is likely enough.";
  return [
    h("div", { class: "title" },
      h("h2", {}, word(text, lang)), pos && h("span", { class: "badge" }, pos),
      h("a", { class: "link", href: exploring({ word: lemma, lang }) }, "Explore ", word(lemma, lang))),
    best && h("p", {}, chips(ids, tagsOf(features)), " ", !labels.has(best.id) && muted(best.id), best.confidence !== null && [" ", muted(percent(best.confidence))]),
    h("p", { class: "muted" }, reason, evidence.slice(0, 4).map((text, index) => [index ? ", " : " ", h("i", {}, word(text))])),
  ];
}

/** `chosen` is the index of the word whose details are shown, and `onChoice` hears of another. */
export function coloured(text, { tokens: all, lang, language }, { isDetected, chosen, onChoice }) {
  const words = all.filter((token) => token.features.length || /[\p{L}\p{N}]/u.test(token.text))
    .map((token) => ({ ...token, ids: baseIds(token.features.map(({ id }) => id)) }));
  const tokens = words.filter(({ ids }) => ids.length);
  const features = ranked(tokens);
  const slots = firstChoice(features, tokens); // A feature keeps its colour while others change.
  let order = [...slots]; // A word with several of them has the colour of the first.
  const colour = (id) => (slots.includes(id) ? `colour-${slots.indexOf(id)}` : "");
  const [legend, detail] = [h("ul", { class: "key" }), h("div", { id: "token" }, muted("Choose a word to see its features and their source."))];
  const characters = [...text]; // The server counts code points.
  let end = 0;

  // The details change only on a click or a key, so that the pointer can travel over other words to their links.
  function choose(index) {
    words[chosen]?.element.removeAttribute("aria-current");
    words[(chosen = index)].element.ariaCurrent = "true";
    fill(detail, details(words[index], lang));
  }

  const pieces = words.map((token, index) => {
    const before = characters.slice(end, token.start).join("");
    function onfocus() {
      choose(index);
      onChoice(index);
      token.element.scrollIntoView({ block: "nearest" }); // From under the details, where those float.
    }
    end = token.end;
    token.element = h("span", { class: "bare", tabindex: 0, title: token.ids.map((id) => polarLabel(id, tagsOf(token.features))).join(", "), onfocus }, characters.slice(token.start, end).join(""));
    return [before, token.element];
  });

  function paint() {
    for (const { element, ids } of tokens) element.className = `token ${colour(order.find((id) => ids.includes(id)))}`;
    for (const box of legend.querySelectorAll("input")) {
      box.checked = slots.includes(box.value);
      box.className = colour(box.value);
    }
  }

  function toggle(id) {
    if (slots.includes(id)) slots[slots.indexOf(id)] = null;
    else slots[slots.includes(null) ? slots.indexOf(null) : slots.length - 1] = id;
    order = [...new Set([id, ...order])].filter(colour);
    paint();
  }

  /** The poles that the text's words have, so that a sad word is not counted under Happy. */
  function heading(id) {
    const names = tokens.filter(({ ids }) => ids.includes(id)).map((token) => polarLabel(id, tagsOf(token.features)));
    return [...new Set(names)].join(" / ");
  }

  function list(most) {
    const item = ({ id, all }) =>
      h("li", {}, h("label", {}, h("input", { type: "checkbox", value: id, onchange: () => toggle(id) }), h("span", { class: "grow" }, titled(id, heading(id))), muted(count(all))));
    const more = features.length > most && h("li", {}, h("button", { class: "link", onclick: () => list(Infinity) }, `Show all ${count(features.length)}`));
    fill(legend, features.filter(({ id }, index) => index < most || slots.includes(id)).map(item), more);
    paint();
  }

  list(LISTED);
  if (words[chosen]) choose(chosen);
  return h("div", { class: "columns" },
    h("section", { class: "panel" },
      h("p", { class: "muted reading" }, readAs(language, isDetected)),
      h("p", { class: "passage", dir: "auto", lang }, pieces, characters.slice(end).join(""))),
    h("aside", { class: "beside" }, panel("Word", detail), panel("Features", tokens.length ? legend : muted("No word of this text has a feature."))));
}
