// Any word's features, senses and neighbours, and any feature's words.

import { go } from "./address.js";
import { get, load } from "./api.js";
import { decided } from "./card.js";
import { $, count, fill, h, muted, panel, percent, plural, word } from "./dom.js";
import { chips, exploring, labels, named, neighbours, strength } from "./features.js";
import { drawMap } from "./map.js";

let overview;

function languageName(code) {
  return code ? new Intl.DisplayNames("en", { type: "language" }).of(code) : "its own language";
}

function wordView({ prediction, lang, gloss, entries, lexicon_words: listed, own_words: own, points }) {
  for (const { id, label } of prediction.features) labels.set(id, label);
  const feature = (scored) => h("li", {}, h("a", { href: exploring({ feature: scored.id }) }, named(scored.id)), strength(scored));
  const sense = ({ features, evidence, weight }) =>
    h("li", {}, chips(features.map(({ id }) => id), 6), " ",
      muted(percent(weight), evidence.slice(0, 3).map((near, index) => [index ? ", " : " · like ", word(near.word, near.lang)])));
  const kinds = { asked: [{ word: prediction.word, lang }], lexicon: listed, own };
  const mapped = Object.entries(kinds).flatMap(([kind, words]) => words.map((near) => ({ ...near, kind })));
  return h("div", { class: "halves" },
    h("section", { class: "panel" },
      h("div", { class: "title" }, h("h1", {}, word(prediction.word, lang)), gloss && word(gloss), prediction.listed && h("span", { class: "badge" }, `listed in ${overview.lexicon}`)),
      prediction.reason && h("p", { class: "muted" }, `No feature is likely: ${prediction.reason}.`),
      h("ul", { class: "features" }, prediction.features.map(feature)),
      prediction.senses?.length && [h("h3", {}, "Senses"), h("ol", { class: "senses" }, prediction.senses.map(sense))],
      entries.length && [h("h3", {}, "Reviewed entry"), entries.map(decided)]),
    points.length && panel("Map", drawMap(mapped, points),
      h("p", { class: "legend" }, h("span", { class: "lexicon" }, `■ ${overview.lexicon}`), own.length && h("span", { class: "own" }, `● ${languageName(lang)}`))),
    listed.length && panel(`Nearest in ${overview.lexicon}`, neighbours(listed, prediction.features, 54)),
    listed.length && panel(`Nearest in ${languageName(lang)}`,
      own.length ? neighbours(own, prediction.features, 54) : muted(lang ? "No other words of this language are at hand." : "Give the language to see these.")));
}

function featureView({ feature: [id, label], listed, listed_count: all, reviewed, reviewed_count: done, suggested }) {
  labels.set(id, label);
  const cloud = (title, words, total, lang) =>
    words.length && panel(total ? `${title}: ${plural(total, "word")}` : title,
      h("p", { class: "cloud" }, words.map((text) => h("a", { href: exploring({ word: text, lang }) }, word(text, lang))),
        total > words.length && muted(`and ${count(total - words.length)} more`)));
  const query = `feature:"${id.replace(/["\\]/g, "\\$&")}"`;
  const uses = Object.hasOwn(overview.corpus?.features ?? {}, id) && h("a", { class: "link", href: `#text?${new URLSearchParams({ query })}` }, "Find it in the corpus");
  return h("div", { class: "stack" }, h("div", { class: "title" }, h("h1", {}, named(id)), uses),
    cloud("Reviewed", reviewed, done, overview.lang ?? ""),
    cloud("Suggested, among the commonest unreviewed words", suggested, 0, overview.lang ?? ""),
    cloud(`In ${overview.lexicon}`, listed, all, ""));
}

export function setUp(facts) {
  overview = facts;
  $("ask").elements.lang.value = overview.lang ?? "";
  $("ask").addEventListener("submit", (event) => {
    event.preventDefault();
    go("explore", Object.fromEntries(new FormData($("ask"))));
  });
}

export function show({ word: text, lang = "", feature }) {
  const fields = $("ask").elements;
  if (feature) {
    load($("exploration"), async () => featureView(await get("/api/feature", { id: feature })));
  } else if (text) {
    [fields.word.value, fields.lang.value] = [text, lang];
    load($("exploration"), async () => wordView(await get("/api/word", { word: text, lang: lang.trim() })));
  } else {
    fill($("exploration"), h("p", { class: "empty" }, "Type a word to see its features, its senses and its nearest words."));
  }
  fields.word.select();
}
