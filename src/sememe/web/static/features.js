// The inventory of features, and how one is shown.

import { address } from "./address.js";
import { h, muted, percent, word } from "./dom.js";

export const labels = new Map();

export const label = (id) => labels.get(id) ?? id;

export const poles = new Map();

/** A label that agrees with the polarity that the first fitting one of some USAS tags gives, as Sad does with E4.1-. */
export function polarLabel(id, tags = [], text = label(id)) {
  const parts = tags.flatMap((tag) => tag?.split("/") ?? []).map((part) => part.match(/^([A-Z][\d.]+)[%@mfnci]*([-+])/));
  const sign = parts.find((part) => part?.[1] === id)?.[2];
  if (sign && poles.has(id) && text !== id) return poles.get(id)[Number(sign === "-")];
  return sign === "-" ? `${text} (negative)` : text;
}

/** What the id says beyond the label: all of a code such as `A5.1`, the Chinese half of `tool|用具`, and none of a name. */
function code(id, text = label(id)) {
  if (id === text) return "";
  return id.startsWith(`${text}|`) ? id.slice(text.length + 1) : /^\w?\d/.test(id) ? id : "";
}

export const titled = (id, text) => [word(text), code(id, text) && [" ", h("bdi", { class: "code" }, code(id, text))]];

export const named = (id) => titled(id, label(id));

/** Says which language a word or a text was taken for. */
export function readAs(language, isDetected) {
  if (!language) return "The language is not clear. Give it above.";
  return `Read as ${language}.${isDetected ? " If that is wrong, give the language above." : ""}`;
}

/** The inventory's ids in a token's tags. A whole USAS tag such as `A5.1+/S2` holds several. */
export const baseIds = (tags, inventory = labels) =>
  [...new Set(tags.flatMap((tag) => (inventory.has(tag) ? tag : (tag.match(/[A-Z]\d+(\.\d+)*/g) ?? tag))))];

export const exploring = (parameters) => address("explore", parameters);

export const chip = (id, text = label(id)) => h("a", { class: "chip", href: exploring({ feature: id }), title: [text, code(id)].join(" ").trim() }, word(text));

export function chips(ids, tags = [], most = Infinity) {
  const text = (id) => polarLabel(id, tags);
  const hidden = ids.slice(most);
  const more = hidden.length && h("span", { class: "muted", title: hidden.map(text).join(", ") }, `+${hidden.length}`);
  return h("span", { class: "chips" }, ids.slice(0, most).map((id) => chip(id, text(id))), more);
}

/** A bar for a confidence, or the bare score of a method that has none. */
export function strength({ confidence, score }) {
  const parts = confidence === null
    ? [h("span"), muted(score.toFixed(2))]
    : [h("progress", { value: confidence, "aria-label": "Confidence" }), muted(percent(confidence))];
  return h("span", { class: "strength" }, parts);
}

/** Lexicon words, each with its similarity and as many features as fit in `room` letters, the `suggested` first. */
export function neighbours(words, suggested, room) {
  const rank = (id) => suggested.findIndex((feature) => feature.id === id) + 1 || suggested.length + 1;
  function row({ word: text, lang, features, poles: tags, similarity }) {
    const ids = features.toSorted((a, b) => rank(a) - rank(b));
    let used = 0;
    const fitting = ids.filter((id) => (used += polarLabel(id, tags).length + 3) <= room).length;
    const link = h("a", { href: exploring({ word: text, lang: lang ?? "" }) }, word(text, lang));
    return h("li", {}, link, chips(ids, tags, fitting || 1), muted(similarity.toFixed(2)));
  }
  return h("ul", { class: "neighbours" }, words.map(row));
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Ids whose id or label holds every typed word: whole matches first, then beginnings, then the rest. */
export function search(typed, limit = 8) {
  const wanted = folded(typed.trim());
  const found = [];
  for (const [id, text] of labels) {
    const names = [folded(id), folded(text)];
    if (!wanted.split(/\s+/).every((part) => names.some((name) => name.includes(part)))) continue;
    const rank = names.includes(wanted) ? 0 : names.some((name) => name.startsWith(wanted)) ? 1 : 2;
    found.push({ id, rank, length: text.length });
  }
  return found.sort((a, b) => a.rank - b.rank || a.length - b.length).slice(0, limit).map(({ id }) => id);
}
