// Pasted text, coloured by feature.

import { go, remember } from "./address.js";
import { load, post } from "./api.js";
import { coloured } from "./colouring.js";
import { $, count, notify } from "./dom.js";

const LONGEST_TEXT = 40_000;
const LONGEST_IN_ADDRESS = 300; // A longer text stays in this tab, and so out of the browser's history and its backups.
const KEPT_TEXTS = 20;

let usualLang;
let shown; // The text and the language that are on screen.

const pastedTexts = () => JSON.parse(sessionStorage.texts ?? "{}");

function asParameters(text) {
  if (text.length <= LONGEST_IN_ADDRESS) return { text };
  const others = Object.entries(pastedTexts());
  const pasted = others.find(([, other]) => other === text)?.[0] ?? crypto.randomUUID();
  sessionStorage.texts = JSON.stringify({ ...Object.fromEntries(others.slice(-KEPT_TEXTS)), [pasted]: text });
  return { pasted };
}

export function setUp(overview) {
  const form = $("tagging");
  const fields = form.elements;
  usualLang = overview.lang ?? "";
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = fields.text.value.toWellFormed();
    if (text.length > LONGEST_TEXT) return notify(`The text has over ${count(LONGEST_TEXT)} characters. Paste a part, or add it as a file in the Corpus view.`, form.lastElementChild);
    sessionStorage.removeItem("draft");
    go("text", { ...asParameters(text), lang: fields.lang.value.trim() });
  });
  form.addEventListener("input", () => {
    sessionStorage.draft = JSON.stringify({ over: shown, text: fields.text.value.slice(0, 2 * LONGEST_TEXT), lang: fields.lang.value });
  });
  fields.text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
}

export function show(parameters) {
  const { text = pastedTexts()[parameters.pasted] ?? "", lang = text ? "" : usualLang, token } = parameters;
  const fields = $("tagging").elements;
  shown = JSON.stringify([text, lang]);
  // What was typed over this text, and not yet tagged, comes back too.
  const draft = JSON.parse(sessionStorage.draft ?? "{}");
  ({ text: fields.text.value, lang: fields.lang.value } = draft.over === shown ? draft : { text, lang });
  load($("tagged"), async (signal) => {
    if (parameters.pasted && !text) throw new Error("A long text is kept only in the tab where it was pasted. Paste it again.");
    if (!text) return fields.text.focus();
    const tagged = await post("/api/tag", { text, lang: lang || null }, signal);
    return coloured(text, tagged, { isDetected: !lang, chosen: Number(token), onChoice: (index) => remember("text", { ...parameters, token: index }) });
  });
}
