// The review of one word at a time.

import { remember } from "./address.js";
import * as view from "./card.js";
import { $, count, fill, h, muted, plural, word } from "./dom.js";
import { Entry } from "./entry.js";
import { labels } from "./features.js";
import { featurePicker, ready, refresh } from "./inventory.js";
import { shortcuts } from "./keys.js";
import { picker } from "./picker.js";
import { ask, exclusively, once, send, signIn, withName } from "./reviewer.js";

const FINISHED = {
  frequency: "Every word is reviewed. Export the lexicon under Results.",
  doubt: "Every word is reviewed. Export the lexicon under Results.",
  "second-opinion": "No word that others have reviewed awaits your opinion.",
  disputed: "No word is disputed.",
};
const DIGITS = 9;
const POLLING = 2000; // Milliseconds between looks at an empty queue, which a new draft may fill.

let overview, turn, entry;
let ids = []; // The features in view.
let cursor = 0;
const unsaved = new Map(); // The entries that have been edited and not saved, by word.

const queue = () => $("queue").value;
const featuresOf = (senses) => [...new Set(senses.flatMap((sense) => sense.features))];
const suggested = (card) => card.suggestions.map((feature) => feature.id).filter((id) => !card.given.includes(id));
const settles = (card) => card.decisions.some((decision) => decision.reviewer !== turn.reviewer);

function showProgress(progress) {
  const done = progress.reviewed + progress.disputed;
  const total = done + progress.open + progress.skipped;
  Object.assign($("progress"), { max: total, value: done });
  const others = ["skipped", "disputed", "classified"].filter((state) => progress[state]);
  const notes = others.map((state) => `${count(progress[state])} ${state === "classified" ? "classified already" : state}`);
  $("counts").textContent = [`${count(done)} of ${count(total)} reviewed`, ...notes].join(" · ");
}

async function present(next, senses) {
  const { card } = next;
  if (card?.suggestions.some((feature) => !labels.has(feature.id))) await refresh(); // A new draft has added features.
  turn = next;
  remember("review", { word: card?.id, queue: queue() });
  showProgress(turn.progress);
  $("card").hidden = $("save").disabled = $("skip").disabled = !card;
  $("undo").disabled = !turn.undoable;
  Object.assign($("finished"), { hidden: Boolean(card), textContent: FINISHED[queue()] });
  fill($("context"), card && view.context(card, overview.lexicon));
  if (!card) return;
  const isEditable = (id) => !card.given.includes(id);
  const ticked = (senses ?? card.entry ?? card.proposal).filter((sense) => sense.features.every(isEditable));
  entry = unsaved.get(card.id) ?? new Entry(ticked, overview.bundles, card.suggestions);
  const mentioned = [card.proposal, ...card.decisions.map((decision) => decision.senses)].flatMap(featuresOf);
  ids = [...new Set([...suggested(card).slice(0, DIGITS), ...entry.features, ...mentioned.filter(isEditable)])];
  cursor = 0;
  $("save").firstChild.textContent = settles(card) ? "Settle" : "Save and next";
  fill($("headword"), view.headword(card));
  render();
}

function render() {
  const { card } = turn;
  const select = (index, id) => edit(() => ((entry.current = index), (cursor = id ? ids.indexOf(id) : cursor)));
  fill($("choices"), view.choices(ids, card, entry, cursor, (index) => edit(() => toggle(index))));
  fill($("senses"), view.senses(entry, card, ids[cursor], select));
  fill($("tools"), view.tools(entry, ids[cursor], overview.usas, edit));
  $("more").hidden = suggested(card).every((id) => ids.includes(id));
}

function edit(change) {
  if ($("desk").ariaBusy === "true" || !turn?.card) return;
  const before = JSON.stringify(entry);
  change();
  if (JSON.stringify(entry) !== before) unsaved.set(turn.card.id, entry);
  render();
}

function toggle(index) {
  if (index >= ids.length) return;
  cursor = index;
  entry.toggle(ids[index]);
}

function add(id) {
  if (turn.card.given.includes(id)) return;
  if (!ids.includes(id)) ids.push(id);
  cursor = ids.indexOf(id);
  if (!entry.features.includes(id)) entry.toggle(id);
}

const exchange = (step) =>
  exclusively($("desk"), async () => {
    $("saved").textContent = "";
    await ready();
    await step();
  });
const fetchNext = () => ask("next", { queue: queue() });
const fetchWord = (id) => ask(`words/${Number(id)}`, { queue: queue() });
const advance = () => exchange(async () => present(await fetchNext()));
const open = (id) => exchange(async () => present(await fetchWord(id)));

function decide(skipping) {
  const card = turn?.card;
  if (!card) return;
  const action = skipping ? "skip" : settles(card) ? "settle" : "accept";
  const decision = { word: card.id, revision: card.revision, action, senses: entry, proposed: featuresOf(card.proposal) };
  exchange(async () => {
    try {
      const next = await send("decisions", { ...decision, queue: queue() });
      if (!skipping) unsaved.delete(card.id);
      await present(next);
      fill($("saved"), skipping ? "Skipped " : "Saved ", word(card.word, card.lang));
    } catch (error) {
      // The other decision comes into view, and the ticks stay as this reviewer set them.
      if (error.status === 409) await present(await fetchWord(card.id), entry.toJSON());
      throw error;
    }
  });
}

function undo() {
  if (!turn?.undoable) return;
  exchange(async () => {
    try {
      const back = await send("undo", { decision: turn.undoable, queue: queue() });
      await present(back, ["accept", "settle"].includes(back.undone.action) ? back.undone.senses : null);
      fill($("saved"), "Undone ", back.undone_words > 1 ? plural(back.undone_words, "word") : word(back.card.word, back.card.lang));
    } catch (error) {
      if (error.status === 409) await present(await fetchNext());
      throw error;
    }
  });
}

/** A word with unsaved ticks stays in view, and the new queue begins after it. */
function changeQueue() {
  sessionStorage.queue = queue();
  $("queue").blur();
  if (!unsaved.has(turn?.card?.id)) return advance();
  remember("review", { word: turn.card.id, queue: queue() });
  $("saved").textContent = "The new queue begins after this word.";
}

function nextQueue() {
  if ($("desk").ariaBusy === "true") return;
  $("queue").selectedIndex = ($("queue").selectedIndex + 1) % $("queue").length;
  changeQueue();
}

async function lookForNewWords() {
  if (!turn || turn.card || document.hidden || !$("desk").offsetParent) return;
  const shown = turn;
  const next = await fetchNext().catch(() => null); // If the server has stopped, the next step will say so.
  if (next && turn === shown && $("desk").ariaBusy !== "true") await present(next);
}

const onFocused = (change) => () => edit(() => ids.length && change(ids[cursor]));
const moveBy = (step) => onFocused(() => (cursor = (cursor + step + ids.length) % ids.length));
const polarity = (sign) => onFocused((id) => overview.usas && entry.mark(id, sign));
const ACTIONS = {
  ...Object.fromEntries([..."123456789"].map((digit) => [digit, () => edit(() => toggle(digit - 1))])),
  0: () => edit(() => entry.clear()),
  " ": () => edit(() => toggle(cursor)),
  arrowdown: moveBy(1),
  arrowup: moveBy(-1),
  arrowright: () => edit(() => entry.step(1)),
  arrowleft: () => edit(() => entry.step(-1)),
  s: onFocused((id) => entry.split(id)),
  m: onFocused((id) => entry.join(id)),
  c: onFocused((id) => entry.join(id, true)),
  f: onFocused((id) => entry.promote(id)),
  "+": polarity("+"),
  p: polarity("+"),
  "-": polarity("-"),
  n: polarity("-"),
  "/": () => $("add").focus(),
  a: () => $("add").focus(),
  g: () => $("go").focus(),
  q: nextQueue,
  enter: () => decide(false),
  k: () => decide(true),
  u: undo,
};
const HELP = [
  [["1–9"], "tick"], [["↑", "↓", "Space"], "move, tick"], [["0"], "untick all"],
  [["S"], "split off"], [["F"], "put first"], [["←", "→"], "choose a sense"], [["M", "C"], "move or copy to it"],
  [["G"], "go to"], [["Q"], "queue"],
];
const BUTTONS = {
  save: ACTIONS.enter,
  skip: ACTIONS.k,
  undo,
  clear: ACTIONS[0],
  more: () => edit(() => (ids = [...new Set([...ids, ...suggested(turn.card)])])),
  reviewer: () => signIn(() => (unsaved.clear(), advance())),
};

export function setUp(facts) {
  overview = facts;
  $("queue").value = sessionStorage.queue ?? "frequency";
  const help = overview.usas ? [...HELP, [["P", "N"], "polarity, also by + and −"]] : HELP;
  fill($("keys"), help.map(([keys, text]) => h("span", {}, keys.map((key) => h("kbd", {}, key)), text)));
  featurePicker($("add"), (id) => edit(() => add(id)));
  picker($("go"), {
    find: (start) => ask("words", { start }),
    show: (match) => [word(match.word, match.lang), " ", muted(word([match.pos, match.gloss, match.state].filter(Boolean).join(" · ")))],
    pick: (match) => open(match.id),
  });
  shortcuts($("desk"), ACTIONS);
  for (const [id, action] of Object.entries(BUTTONS)) $(id).addEventListener("click", once(action));
  $("queue").addEventListener("change", changeQueue);
  setInterval(lookForNewWords, POLLING);
}

/** The word is fetched again, since another view may have changed it. Unsaved ticks are as they were left. */
export function show({ word: id, queue: asked }) {
  document.activeElement.blur();
  if (Object.hasOwn(FINISHED, asked)) $("queue").value = asked;
  // The address may be of another project.
  withName(() => (id ? open(id).then(() => turn ?? advance()) : advance()));
}
