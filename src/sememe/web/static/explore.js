// Any word's features, senses and neighbours, and any feature's words.

import { address, go } from "./address.js";
import { get, load } from "./api.js";
import { decided } from "./card.js";
import { $, count, fill, h, muted, panel, percent, plural, word } from "./dom.js";
import { chip, exploring, labels, named, neighbours, readAs, strength, titled } from "./features.js";
import { drawMap } from "./map.js";

const FIRST_WORDS = 300;
const BASES = { dictionary: "from a dictionary", guess: "a guess from similar words" };

let overview;

/** With `isBrief`, the map and the words of its own language are still to come. */
function wordView({ prediction, lang, language, pos, gloss, entries, lexicon_words: listed, own_words: own, points }, asked, isBrief) {
  // A label with a polarity holds for this word alone.
  for (const { id, label } of prediction.features) if (!labels.has(id)) labels.set(id, label);
  const feature = (scored) =>
    h("li", {}, h("a", { href: exploring({ feature: scored.id }) }, titled(scored.id + (scored.polarity ?? ""), scored.label)), strength(scored));
  // A gloss begins with its headword, which is worth showing only if it is another word, such as the lemma.
  const glossed = (text) => word(text.startsWith(`${prediction.word}: `) ? text.slice(prediction.word.length + 2) : text);
  const sense = ({ features, evidence, weight, gloss: meaning, pos: class_ }) =>
    h("li", {}, meaning && h("div", {}, glossed(meaning), " ", class_ && h("span", { class: "badge" }, class_)),
      h("span", { class: "chips" }, features.slice(0, 6).map(({ id, label }) => chip(id, label)), features.length > 6 && muted(`+${features.length - 6}`)), " ",
      muted(percent(weight), evidence.slice(0, 3).map((near, index) => [index ? ", " : " · like ", word(near.word, near.lang)])));
  const shown = new Set(prediction.senses?.map((each) => each.gloss));
  const glosses = [...new Set(prediction.evidence.map((near) => near.gloss))].filter((text) => text && !shown.has(text));
  const basis = prediction.listed ? `listed in ${overview.lexicon}` : prediction.features.length && BASES[prediction.source];
  const kinds = { asked: [{ word: prediction.word, lang }], lexicon: listed, own };
  const mapped = Object.entries(kinds).flatMap(([kind, words]) => words.map((near) => ({ ...near, kind })));
  const [ownName, coming] = [language ?? "its own language", h("p", { class: "empty" }, "Working…")];
  return h("div", { class: "halves" },
    h("section", { class: "panel" },
      h("div", { class: "title" }, h("h1", {}, word(prediction.word, lang)), pos && h("span", { class: "badge" }, pos), gloss && word(gloss),
        basis && h("span", { class: "badge" }, basis)),
      h("p", { class: "muted" }, asked.word.endsWith("*") && asked.word !== prediction.word && ["Shown for ", word(asked.word), ". "], readAs(language, !asked.lang)),
      prediction.reason && h("p", { class: "muted" }, `No feature is likely: ${prediction.reason}.`),
      h("ul", { class: "features" }, prediction.features.map(feature)),
      prediction.senses?.length && [h("h3", {}, "Senses"), h("ol", { class: "senses" }, prediction.senses.map(sense))],
      glosses.length && [h("h3", {}, "Also in the dictionary"), glosses.map((text) => h("p", { class: "muted" }, glossed(text)))],
      entries.length && [h("h3", {}, "Reviewed entry"), entries.map(decided)]),
    isBrief ? panel("Map", coming) : points.length && panel("Map", drawMap(mapped, points),
      h("p", { class: "legend" }, h("span", { class: "lexicon" }, `■ ${overview.lexicon}`), own.length && h("span", { class: "own" }, `● ${ownName}`))),
    listed.length && panel(`Nearest in ${overview.lexicon}`, neighbours(listed, prediction.features, 54)),
    listed.length && panel(`Nearest in ${ownName}`,
      isBrief ? coming.cloneNode(true) : own.length ? neighbours(own, prediction.features, 54) : muted(lang ? "No other words of this language are at hand." : "Give the language to see these.")));
}

function cloud(title, words, lang) {
  const links = h("p", { class: "cloud" });
  const list = (most) => fill(links,
    words.slice(0, most).map((text) => h("a", { href: exploring({ word: text, lang }) }, word(text, lang))),
    words.length > most && h("button", { class: "link", onclick: () => list(Infinity) }, `Show all ${count(words.length)}`));
  return words.length && panel(`${title}: ${plural(words.length, "word")}`, list(FIRST_WORDS));
}

function featureView({ feature: [id, label], listed, reviewed, suggested }, { corpora }) {
  labels.set(id, label);
  const query = `feature:"${id.replace(/["\\]/g, "\\$&")}"`;
  const corpus = corpora.find(({ features }) => Object.hasOwn(features, id));
  const uses = corpus && h("a", { class: "link", href: address("corpus", { corpus: corpus.name, tool: "concordance", query }) }, "Find it in the corpus");
  return h("div", { class: "stack" }, h("div", { class: "title" }, h("h1", {}, named(id)), uses),
    cloud("Reviewed", reviewed, overview.lang), cloud("Suggested, the commonest first", suggested, overview.lang), cloud(`In ${overview.lexicon}`, listed));
}

export function setUp(facts) {
  overview = facts;
  $("ask").addEventListener("submit", (event) => {
    event.preventDefault();
    const { word: text, lang } = $("ask").elements;
    go("explore", { word: text.value.trim(), lang: lang.value.trim() });
  });
}

export function show({ word: text = "", lang = text ? "" : (overview.lang ?? ""), feature }) {
  const fields = $("ask").elements;
  const asked = { word: text, lang };
  [fields.word.value, fields.lang.value] = [text, lang];
  load($("exploration"), async (signal, early) => {
    if (feature) return featureView(await get("/api/feature", { id: feature }, signal), await get("/api/corpora", {}, signal));
    if (!text) return h("p", { class: "empty" }, "Type a word to see its features, its senses and its nearest words.");
    early(wordView(await get("/api/word", { ...asked, brief: true }, signal), asked, true));
    return wordView(await get("/api/word", asked, signal), asked, false);
  });
  if (!(text || feature) || matchMedia("(hover)").matches) fields.word.select(); // A tablet's keyboard would cover the answer.
}
