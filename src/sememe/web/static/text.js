// Pasted text, coloured by feature, and searches of an indexed corpus.

import { get, load, post } from "./api.js";
import { coloured } from "./colouring.js";
import { $, count, fill, h, notify, plural, word } from "./dom.js";
import { baseIds } from "./features.js";

const LONGEST_TEXT = 40_000;
const PAGE = 25;

let corpus;

function search(query, offset = 0) {
  load($("concordance"), async () => concordance(query, offset, await get("/api/search", { query, offset, limit: PAGE })));
}

function concordance(query, offset, { total, lines, notes }) {
  const inventory = new Map(Object.entries(corpus.features));
  const titles = (tags) => baseIds(tags, inventory).map((id) => inventory.get(id) ?? id).join(", ");
  const line = ({ document, line: number, left, match, right, features }) =>
    h("li", {},
      h("span", { class: "muted place", title: `${document}, line ${number}` }, word(document), `:${number}`),
      // In a right-to-left line, what comes before the match stands on its right.
      h("span", { class: "line", dir: "auto", lang: corpus.lang },
        h("span", { class: "before" }, h("span", {}, left)), h("mark", {}, match), h("span", { class: "after" }, right)),
      h("span", { class: "muted place", title: titles(features) }, titles(features)));
  const turn = (text, to, disabled) => h("button", { type: "button", disabled, onclick: () => search(query, to) }, text);
  return [
    notes.map((note) => h("p", { class: "muted" }, note)),
    h("ul", { class: "concordance" }, lines.map(line)),
    h("div", { class: "row" },
      h("span", { class: "muted grow", role: "status" }, total ? `${count(offset + 1)}–${count(offset + lines.length)} of ${count(total)}` : "Nothing matches."),
      total > PAGE && [turn("Previous", offset - PAGE, !offset), turn("Next", offset + PAGE, offset + PAGE >= total)]),
  ];
}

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
  corpus = overview.corpus;
  [$("no-corpus").hidden, $("has-corpus").hidden] = [Boolean(corpus), !corpus];
  if (!corpus) return;
  fill($("corpus"), word(corpus.name), `: ${plural(corpus.tokens, "token")} in ${plural(corpus.documents, "document")}, tagged with `, word(corpus.lexicon), ".");
  $("searching").addEventListener("submit", (event) => {
    event.preventDefault();
    search($("searching").elements.query.value);
  });
}

export function show({ query }) {
  if (!(query && corpus)) return $("tagging").elements.text.focus();
  Object.assign($("searching").elements.query, { value: query }).focus();
  search(query);
}
