// Pasted text, coloured by feature, and searches of an indexed corpus.

import { load, post } from "./api.js";
import { coloured } from "./colouring.js";
import { $, notify, count } from "./dom.js";

const LONGEST_TEXT = 40_000;

export function setUp(overview) {
  const fields = $("tagging").elements;
  fields.lang.value = overview.lang ?? "";
  $("tagging").addEventListener("submit", (event) => {
    event.preventDefault();
    const [text, lang] = [fields.text.value.toWellFormed(), fields.lang.value.trim() || null];
    if (text.length > LONGEST_TEXT) return notify(`The text has over ${count(LONGEST_TEXT)} characters. Paste a part, or use \`sememe tag\`.`);
    load($("tagged"), async () => coloured(text, (await post("/api/tag", { text, lang })).tokens, lang));
  });
  fields.text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("tagging").requestSubmit();
  });
  $("no-corpus").hidden = overview.has_corpus;
}

export function show() {
  $("tagging").elements.text.focus();
}
