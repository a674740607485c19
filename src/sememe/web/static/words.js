// The table of all words, to filter, reopen, correct or remove.

import { address, go, remember } from "./address.js";
import { meaning } from "./card.js";
import { $, count, fill, h, muted, notify, plural, table, word } from "./dom.js";
import { label } from "./features.js";
import { featurePicker, ready } from "./inventory.js";
import { ask, exclusively, once, send, withName } from "./reviewer.js";

const PAGE = 50;
const STATES = { open: "to review", classified: "classified already" };

let filters = {};

/** Records one decision about a word, and offers to undo it. */
const change = (own, action, done) =>
  exclusively($("word-desk"), async () => {
    try {
      const { undoable } = await send("decisions", { word: own.id, revision: own.revision, action, senses: [] });
      fill($("word-saved"), `${done} `, word(own.word, own.lang), " ", h("button", { class: "link", onclick: once(() => undo(undoable)) }, "Undo"));
    } finally {
      await load();
    }
  });

const undo = (decision) =>
  exclusively($("word-desk"), async () => {
    await send("undo", { decision });
    fill($("word-saved"), "Undone");
    await load();
  });

function row(own) {
  const button = (text, action, done) => h("button", { class: "link", onclick: once(() => change(own, action, done)) }, text);
  const card = address("review", { word: own.id });
  const isWaiting = ["open", "skipped"].includes(own.state);
  const entry = own.senses.length ? own.senses.map((sense) => [meaning(sense), " "]) : muted(isWaiting ? own.best && `${label(own.best)}?` : own.reviewer && "No feature fits");
  return [
    [h("a", { href: card }, h("b", {}, word(own.word, own.lang))), own.pos && [" ", muted(own.pos)]],
    word(own.gloss),
    entry,
    [h("span", { class: `badge ${own.state}` }, STATES[own.state] ?? own.state), own.reviewer && [" ", muted(word(own.reviewer))]],
    own.state === "removed"
      ? button("Restore", "reopen", "Restored")
      : [
        h("a", { class: "link", href: card }, isWaiting ? "Review" : "Correct"),
        own.reviewer && button("Reopen", "reopen", "Reopened"),
        button("Remove", "remove", "Removed"),
      ],
  ];
}

async function load() {
  await ready();
  const asked = filters;
  const offset = Number(asked.offset ?? 0);
  const { total, words } = await ask("table", { ...asked, limit: PAGE });
  if (asked !== filters) return;
  const turn = (text, to, possible) => h("button", { disabled: !possible, onclick: () => go("words", { ...filters, offset: to || null }) }, text);
  fill($("word-feature"), asked.feature && h("button", { "aria-label": `Stop filtering by ${label(asked.feature)}`, onclick: () => filter({ feature: null }) }, word(label(asked.feature)), " ×"));
  fill($("word-table"), words.length ? table(["Word", "Gloss", "Features", "State", ""], words.map(row)) : h("p", { class: "empty" }, "No word matches."));
  fill($("word-pages"),
    h("span", { class: "muted grow" }, words.length < total ? `${count(offset + 1)}–${count(offset + words.length)} of ${plural(total, "word")}` : plural(total, "word")),
    words.length < total && [turn("Previous", Math.max(0, offset - PAGE), offset > 0), turn("Next", offset + PAGE, offset + PAGE < total)]);
}

const reload = () => load().catch((error) => notify(error.message));

function filter(changed) {
  filters = { ...filters, ...changed, offset: null };
  remember("words", filters);
  reload();
}

export function setUp() {
  $("word-text").addEventListener("input", () => filter({ text: $("word-text").value }));
  $("word-state").addEventListener("change", () => filter({ state: $("word-state").value }));
  featurePicker($("filter-feature"), (feature) => filter({ feature }));
}

export function show({ text = "", state = "", feature, offset }) {
  filters = { text, state, feature, offset };
  [$("word-text").value, $("word-state").value] = [text, state];
  fill($("word-saved"));
  withName(reload);
}
