// The review of one feature at a time: its suggested words are a list, to be accepted in one step.

import { address, go } from "./address.js";
import { $, count, fill, h, muted, notify, plural, word } from "./dom.js";
import { chips, label, named, strength } from "./features.js";
import { ancestors, children, featurePicker, features, inOrder, path, ready, refresh, size, waiting } from "./inventory.js";
import { shortcuts } from "./keys.js";
import { ask, exclusively, once, send, withName } from "./reviewer.js";

const MEMBERS = 12;

let feature = null;
let list = null; // The server's, with the words that are in view.
const ticks = new Map(); // Those that the reviewer has changed and not saved, by feature and word.
const expanded = new Set();

const tickKey = (row) => `${feature} ${row.id}`;
const isTicked = (row) => ticks.get(tickKey(row)) ?? row.proposed;
const FILTERS = { all: () => true, empty: (own) => !own.words, waiting: (own) => own.waiting > 0 };

function branch(id) {
  const { total } = features.get(id);
  const isOpen = expanded.has(id);
  const toggle = () => (expanded.delete(id) || expanded.add(id), showTree());
  return h("li", {},
    h("div", { class: "node", "aria-current": String(id === feature) },
      h("button", { class: "descend", disabled: !children(id).length, "aria-expanded": String(isOpen), "aria-label": `Features under ${label(id)}`, onclick: toggle }, "›"),
      link(id, isOpen || !children(id).length ? features.get(id) : total)),
    isOpen && h("ul", {}, children(id).map(branch)));
}

/** A closed branch counts all that lies under it. */
const link = (id, counts) =>
  h("a", { href: address("features", { feature: id }) },
    h("span", { class: "grow" }, named(id)),
    waiting(counts.waiting),
    counts.words ? muted(count(counts.words)) : h("span", { class: "gap" }, "empty"));

function showTree() {
  const filter = $("feature-filter").value;
  const leaf = (id) => h("li", {}, h("div", { class: "node", "aria-current": String(id === feature) }, link(id, features.get(id))));
  fill($("tree"), filter === "all" ? children(null).map(branch) : inOrder(null).filter((id) => FILTERS[filter](features.get(id))).map(leaf));
  const empty = [...features.values()].filter(FILTERS.empty).length;
  $("coverage").textContent = `${count(empty)} of ${plural(features.size, "feature")} have no words yet.`;
}

function row(own) {
  const onchange = (event) => (ticks.set(tickKey(own), event.target.checked), showButtons());
  return h("label", { class: "suggested" },
    h("input", { type: "checkbox", checked: isTicked(own), onchange }),
    h("span", {},
      h("b", {}, word(own.word, own.lang)), " ", word(own.gloss), own.sense.tag && [" ", muted(own.sense.tag)],
      own.features.length > 0 && [" ", chips(own.features)],
      own.definition && h("span", { class: "path" }, word(own.definition))),
    strength(own.suggestion));
}

function showButtons() {
  const accepted = list?.words.filter(isTicked).length ?? 0;
  const rejected = (list?.words.length ?? 0) - accepted;
  $("accept-list").firstChild.textContent = `Accept ${count(accepted)}${rejected ? `, reject ${count(rejected)}` : ""}`;
  $("accept-list").disabled = !list?.words.length;
  $("undo-list").disabled = !list?.undoable;
}

function showWords() {
  const tickAll = (ticked) => () => (list.words.forEach((own) => ticks.set(tickKey(own), ticked)), showWords());
  const [likely, others] = [true, false].map((proposed) => list.words.filter((own) => own.proposed === proposed));
  fill($("suggested"), list.words.length
    ? [
      h("div", { class: "row" }, h("h3", { class: "grow" }, "Suggested words"),
        h("button", { class: "link", onclick: tickAll(true) }, "Tick all"), h("button", { class: "link", onclick: tickAll(false) }, "Untick all")),
      likely.map(row),
      others.length && [h("h3", {}, "Less likely"), others.map(row)],
      list.more && h("p", { class: "muted" }, "More follow once these are decided."),
    ]
    : h("p", { class: "empty" }, "No more words are suggested for it."));
  showButtons();
}

/** The first line says what the feature is for, and the others are questions that help to think of its words. */
function description(text) {
  const [first, ...questions] = text.split("\n");
  return [
    first && h("p", { class: "muted" }, first),
    questions.length && h("details", { class: "muted" }, h("summary", {}, plural(questions.length, "question")), h("ol", {}, questions.map((own) => h("li", {}, own)))),
  ];
}

async function load() {
  await ready();
  const asked = feature;
  const isKnown = features.has(asked);
  const [, found, members] = await Promise.all([refresh(), isKnown && ask("suggested", { feature }), isKnown && ask("table", { feature, limit: MEMBERS })]);
  if (asked !== feature) return;
  list = found || null;
  showTree();
  $("feature-list").hidden = !list;
  $("feature-hint").hidden = Boolean(list);
  if (!list) return;
  const member = (own) => h("a", { href: address("review", { word: own.id }), title: own.gloss }, word(own.word, own.lang));
  fill($("feature-title"), path(feature), h("h2", {}, named(feature), muted(" · "), size(feature)), description(list.description));
  fill($("members"), members.words.map(member), members.total > MEMBERS && h("a", { class: "muted", href: address("words", { feature }) }, `all ${count(members.total)}`));
  showWords();
}

/** Runs a step that answers with a message, and then shows the list as it now is. */
const change = (step) =>
  exclusively($("feature-desk"), async () => {
    $("list-saved").textContent = "";
    try {
      const message = await step();
      await load();
      $("list-saved").textContent = message;
    } catch (error) {
      if (error.status === 409) await load();
      throw error;
    }
  });

function accept() {
  if (!list?.words.length) return;
  const choice = (own) => ({
    word: own.id,
    revision: own.revision,
    ...(isTicked(own) ? { action: "add", senses: [own.sense] } : { action: "reject", senses: [{ features: [feature] }] }),
    proposed: own.proposed ? [feature] : [],
  });
  // The ticks are kept, so that undoing brings the list back as it was sent.
  const choices = list.words.map(choice);
  change(async () => {
    await send("steps", { choices });
    return `Accepted ${plural(choices.filter(({ action }) => action === "add").length, "word")}`;
  });
}

function undo() {
  if (!list?.undoable) return;
  change(async () => {
    const { undone_words: words, card } = await send("undo", { decision: list.undoable });
    return `Undone ${words > 1 ? plural(words, "word") : card.word}`;
  });
}

function next() {
  const ids = inOrder(null);
  const start = ids.indexOf(feature) + 1;
  const found = [...ids.slice(start), ...ids.slice(0, start)].find((id) => id !== feature && features.get(id).waiting);
  if (found) go("features", { feature: found });
  else $("list-saved").textContent = "No other feature has words waiting.";
}

export function setUp() {
  featurePicker($("find-feature"), (id) => go("features", { feature: id }));
  $("feature-filter").addEventListener("change", showTree);
  const buttons = { "accept-list": accept, "undo-list": undo, "next-feature": next, "first-feature": next };
  for (const [id, action] of Object.entries(buttons)) $(id).addEventListener("click", once(action));
  shortcuts($("feature-desk"), { enter: accept, u: undo, n: next, "/": () => $("find-feature").focus() });
}

export function show(parameters) {
  [feature, list] = [parameters.feature, null];
  document.activeElement.blur();
  $("list-saved").textContent = "";
  fill($("suggested"));
  showButtons();
  withName(async () => {
    try {
      await ready();
      for (const id of ancestors(feature)) expanded.add(id);
      await load();
      const current = $("tree").querySelector("[aria-current=true]");
      if (current) $("tree").scrollTop = current.offsetTop - $("tree").clientHeight / 2;
    } catch (error) {
      notify(error.message);
    }
  });
}
