// The Corpus view: the choice of a corpus and of a tool, and the form that all the tools share.

import { address, go } from "./address.js";
import { get, load } from "./api.js";
import { concordance } from "./concordance.js";
import { $, fill, h, notify, plural, word } from "./dom.js";
import { collocates, frequencies, keyness } from "./lists.js";
import * as upload from "./upload.js";

const TOOLS = { frequencies, concordance, collocates, keyness };
const DEFAULTS = { by: "feature", window: "5", side: "both", min_count: "1" };

let state = {}; // The parameters on screen.
let known = {}; // The values of the documents' metadata, for the corpus in view.

const control = (name) => $("asking").elements[name];
const option = (value, text) => h("option", { value }, text);

/** Options for documents, such as `party=A`. A column whose every value is one document comes last. */
function documentOptions(values, prefix = "") {
  const isGroup = ([, counts]) => Object.values(counts).some((number) => number > 1);
  const columns = Object.entries(values).filter(([column, counts]) => column !== "file" && Object.keys(counts).length > 1);
  return columns.toSorted((a, b) => isGroup(b) - isGroup(a)).map(([column, counts]) =>
    h("optgroup", { label: column }, Object.entries(counts).map(([value, number]) =>
      option(`${prefix}${column}=${value}`, `${column} = ${value.slice(-60) || "(none)"}${number > 1 ? ` (${number})` : ""}`))));
}

/** An address may name a value that the list lacks. */
function choose(select, value, text = value) {
  if (![...select.options].some((each) => each.value === value)) select.append(option(value, text));
  select.value = value;
}

function showForm(corpus, corpora, values) {
  const { tool, where = "", reference, against, sort = "", near } = state;
  for (const field of $("asking").querySelectorAll("[data-tools]")) {
    field.hidden = !field.dataset.tools.split(" ").some((name) => name === tool || (name === "near" && near && tool === "concordance"));
  }
  for (const name of ["query", "near", "containing", ...Object.keys(DEFAULTS)]) control(name).value = state[name] ?? DEFAULTS[name] ?? "";
  control("content").checked = state.content === "true";
  choose(control("sort"), sort);
  choose(fill(control("where"), option("", "All"), documentOptions(values)), where);
  const others = corpora.filter((other) => other !== corpus).map(({ name }) => option(`corpus:${name}`, name));
  fill(control("other"), option("", "The other documents"), others.length && h("optgroup", { label: "Another corpus" }, others), documentOptions(values, "group:"));
  choose(control("other"), reference ? `corpus:${reference}` : against ? `group:${against}` : "", reference ?? against);
}

function submit(event) {
  event.preventDefault();
  const visible = [...$("asking").elements].filter((field) => field.name && !field.closest("[hidden]"));
  const { other = "", ...asked } = Object.fromEntries(visible.map((field) => [field.name, field.type === "checkbox" ? String(field.checked) : field.value.trim()]));
  const [, kind, value] = other.match(/^(corpus|group):(.*)$/s) ?? [];
  const chosen = Object.fromEntries(Object.entries(asked).filter(([name, text]) => text !== DEFAULTS[name]));
  go("corpus", { corpus: state.corpus, tool: state.tool, ...chosen, [kind === "corpus" ? "reference" : "against"]: value });
}

function showHeading(corpus, corpora) {
  const { tool, by, where, query } = state;
  $("corpus-heading").hidden = !corpus;
  $("asking").hidden = !corpus || tool === "files";
  $("files").hidden = tool !== "files";
  if (!corpus) return;
  fill($("corpus-name"), corpora.map(({ name }) => option(name, name))).value = corpus.name;
  fill($("corpus-size"), `${plural(corpus.tokens, "token")} in ${plural(corpus.documents, "document")} · ${corpus.language ?? "language unknown"} · `, word(corpus.lexicon));
  for (const link of $("corpus-tools").children) {
    link.href = address("corpus", { corpus: corpus.name, tool: link.dataset.tool, by, where, query });
    link.ariaCurrent = link.dataset.tool === tool ? "page" : null;
  }
}

async function valuesOf(corpus, signal) {
  const key = JSON.stringify(corpus);
  if (known.key !== key) known = { key, values: await get("/api/values", { corpus: corpus.name }, signal) };
  return known.values;
}

export function setUp(overview) {
  $("asking").addEventListener("submit", submit);
  $("asking").addEventListener("change", (event) => event.target.matches("select, [type=checkbox], [type=number]") && submit(event));
  $("corpus-name").addEventListener("change", (event) => go("corpus", { corpus: event.target.value, tool: state.tool, by: state.by, query: state.query }));
  upload.setUp(overview);
}

export function show(parameters) {
  load($("findings"), async (signal) => {
    const shelf = await get("/api/corpora", {}, signal); // Any of them may have been indexed again.
    const corpus = shelf.corpora.find(({ name }) => name === parameters.corpus) ?? shelf.corpora[0];
    const isKnown = Object.hasOwn(TOOLS, parameters.tool) || parameters.tool === "files";
    const isGone = parameters.corpus && parameters.corpus !== corpus?.name;
    const tool = !corpus || isGone ? "files" : isKnown ? parameters.tool : parameters.query ? "concordance" : "frequencies";
    const isNew = tool !== state.tool || parameters.query !== state.query;
    state = { content: String(tool === "keyness"), ...parameters, corpus: corpus?.name, tool };
    if (tool === "keyness" && !state.where && !state.against) state.reference ??= shelf.corpora.find((other) => other !== corpus && other.lexicon === corpus.lexicon)?.name;
    showHeading(corpus, shelf.corpora);
    if (isNew) window.scrollTo(0, 0);
    if (isGone) notify(`There is no corpus “${parameters.corpus}”, or it is not ready.`, $("corpus-heading"));
    if (tool === "files") return upload.show(shelf);
    showForm(corpus, shelf.corpora, await valuesOf(corpus, signal));
    if (["concordance", "collocates"].includes(tool) && !state.query) {
      control("query").focus();
      return h("p", { class: "panel empty" }, "Type a query, or choose a row under Frequencies.");
    }
    return TOOLS[tool](state, corpus, signal);
  });
}
