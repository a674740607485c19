// The user's own files: uploading them, following their indexing, and removing an index.

import { stepView } from "./activity.js";
import { go } from "./address.js";
import { get, query, request } from "./api.js";
import { $, count, fill, forPage, h, muted, notify, plural, word } from "./dom.js";
import { inCorpus, notes } from "./findings.js";

const PAUSE = 700; // Milliseconds between looks at the progress.

let shelf, timer, ownLexicon, suggestedName;
let files = [];

const megabytes = (bytes) => `${(bytes / 2 ** 20).toLocaleString("en", { maximumFractionDigits: 1 })} MB`;
const pathOf = (file) => file.webkitRelativePath || file.name;

function choose(chosen) {
  const { name } = $("upload").elements;
  const size = chosen.reduce((sum, file) => sum + file.size, 0);
  const isTooMuch = size > shelf.largest_upload || chosen.length > shelf.most_files;
  const summary = `${plural(chosen.length, "file")}, ${size < 2 ** 17 ? `${Math.ceil(size / 1024)} KB` : megabytes(size)}`;
  files = isTooMuch ? [] : chosen;
  fill($("chosen"), files.length && summary);
  notify(isTooMuch && `That is ${summary}, which is over the limit. Choose fewer, or use \`sememe index\`, which has none.`, $("drop"));
  if (!files.length || ![suggestedName, ""].includes(name.value)) return;
  name.value = suggestedName = pathOf(files[0]).split("/")[0].replace(/\.\w+$/, "").replace(/[<>:"\\|?*]|^\./g, " ").trim().slice(0, 60);
}

async function send(event) {
  event.preventDefault();
  const form = $("upload");
  if (!files.length) return notify("Choose some files, or a folder of them.", $("drop"));
  const body = new FormData(form);
  for (const file of files) body.append("files", file, pathOf(file));
  notify(null);
  $("index").disabled = true;
  try {
    await request("/api/corpora", { method: "POST", body });
    form.reset();
    choose([]);
  } catch (error) {
    notify(error.message, $("index").parentElement);
  }
  await refresh();
}

async function remove(name, control) {
  await request(`/api/corpora?${query({ corpus: name })}`, { method: "DELETE" }).then(
    () => go("corpus", { tool: "files" }),
    (error) => notify(error.message, control),
  );
}

/** Removing takes a second click, on a button that says what it will do. */
function corpusView({ name, tokens, documents, lexicon, removable }) {
  const ask = () => button.replaceWith(h("button", { type: "button", onclick: () => remove(name, $("corpora")) }, "Delete this index"));
  const button = removable && h("button", { type: "button", class: "link", onclick: ask }, "Remove");
  const about = muted(`${plural(tokens, "token")} in ${plural(documents, "document")} · `, word(lexicon));
  return h("li", { class: "row" }, h("span", { class: "grow" }, h("a", { class: "key-name", href: inCorpus({ corpus: name }) }, word(name)), " ", about), button);
}

function showIndexing({ name, running, steps, notes: remarks, error }) {
  const done = h("a", { class: "link", href: inCorpus({ corpus: name }) }, "It is ready. Show its frequencies");
  fill($("indexing-name"), word(name));
  fill($("indexing-state"), running ? (steps.length ? steps : [{ description: "Working" }]).map(stepView) : error ? h("p", { class: "failure", role: "alert" }, forPage(error)) : done, notes(remarks));
  $("stop").hidden = !running;
}

async function refresh() {
  const wasRunning = shelf.indexing?.running;
  const latest = await get("/api/corpora").catch((error) => notify(error.message, $("indexing-state")));
  if (latest && wasRunning && !latest.indexing?.running && $("files").offsetParent) go("corpus", { tool: "files" });
  else if (latest) show(latest);
}

export function setUp(overview) {
  ownLexicon = overview.lexicon;
  $("upload").addEventListener("submit", send);
  $("stop").addEventListener("click", () => remove(shelf.indexing.name, $("stop")));
  for (const input of $("drop").querySelectorAll("input")) input.addEventListener("change", () => choose([...input.files]));
  $("drop").addEventListener("dragover", (event) => event.preventDefault());
  $("drop").addEventListener("drop", (event) => {
    event.preventDefault();
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) notify("For a folder, use “Choose a folder”.", $("drop"));
    else choose([...event.dataTransfer.files]);
  });
}

export function show(latest) {
  const isListed = JSON.stringify([latest.corpora, latest.problems]) === JSON.stringify([shelf?.corpora, shelf?.problems]);
  shelf = latest;
  const { lexicon } = $("upload").elements;
  const others = Object.entries(shelf.lexicons).filter(([name]) => name !== ownLexicon);
  if (!lexicon.length) fill(lexicon, h("option", { value: "" }, ownLexicon), others.map(([name, about]) => h("option", { value: name }, `${name}: ${about}`)));
  $("limits").textContent = `Up to ${count(shelf.most_files)} files and ${megabytes(shelf.largest_upload)} in all. They stay on this machine.`;
  fill($("kept"), shelf.folder && ["Indexes of uploads are kept in ", h("code", {}, shelf.folder), "."]);
  if (!isListed) fill($("corpora"), shelf.corpora.length ? shelf.corpora.map(corpusView) : h("li", { class: "muted" }, "There is none yet."), notes(shelf.problems));
  $("indexing").hidden = !shelf.indexing;
  $("index").disabled = Boolean(shelf.indexing?.running);
  if (shelf.indexing) showIndexing(shelf.indexing);
  clearTimeout(timer);
  if (shelf.indexing?.running) timer = setTimeout(refresh, PAUSE);
}
