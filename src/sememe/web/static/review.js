// The review: one word at a time, by keyboard alone.

import { remember } from "./address.js";
import { get, post } from "./api.js";
import * as view from "./card.js";
import { $, count, fill, h, muted, notify, word } from "./dom.js";
import { Entry } from "./entry.js";
import { named, search } from "./features.js";
import { picker } from "./picker.js";

const FINISHED = {
  frequency: "Every word is reviewed. Export the lexicon under Results.",
  doubt: "Every word is reviewed. Export the lexicon under Results.",
  "second-opinion": "No word that others have reviewed awaits your opinion.",
  disputed: "No word is disputed.",
};

let overview, turn, entry;
let ids = []; // The features in view.
let cursor = 0;
let busy = false;
// A tab keeps its own reviewer, and a new tab starts with the last one.
let reviewer = sessionStorage.reviewer ?? localStorage.reviewer;

const who = () => ({ reviewer, queue: $("queue").value });
const featuresOf = (senses) => [...new Set(senses.flatMap((sense) => sense.features))];

function present(next, senses) {
  turn = next;
  const { card, progress } = turn;
  remember("review", { word: card?.id, queue: $("queue").value });
  const done = progress.reviewed + progress.disputed;
  const total = done + progress.open + progress.skipped;
  Object.assign($("progress"), { max: total, value: done });
  const others = ["skipped", "disputed"].filter((state) => progress[state]).map((state) => `${count(progress[state])} ${state}`);
  $("counts").textContent = [`${count(done)} of ${count(total)} reviewed`, ...others].join(" · ");
  $("card").hidden = $("save").disabled = $("skip").disabled = !card;
  $("undo").disabled = !turn.undoable;
  Object.assign($("finished"), { hidden: Boolean(card), textContent: FINISHED[$("queue").value] });
  fill($("context"), card && view.context(card, overview.lexicon));
  if (!card) return;
  entry = new Entry(senses ?? latest(card)?.senses ?? card.proposal, overview.bundles);
  const mentioned = [card.proposal, ...card.decisions.map((decision) => decision.senses)].flatMap(featuresOf);
  ids = [...new Set([...card.suggestions.map((feature) => feature.id), ...entry.features, ...mentioned])];
  cursor = 0;
  $("save").firstChild.textContent = settles(card) ? "Settle" : "Save and next";
  fill($("headword"), view.headword(card));
  render();
}

const latest = (card) => card.decisions.toSorted((a, b) => a.id - b.id).at(-1);
const settles = (card) => card.decisions.some((decision) => decision.reviewer !== reviewer);

function render() {
  fill($("choices"), view.choices(ids, turn.card, entry, cursor, (index) => edit(() => toggle(index))));
  fill($("senses"), view.senses(entry, (index) => edit(() => (entry.current = index))));
}

function edit(change) {
  if (busy || !turn?.card || !ids.length) return;
  change();
  render();
}

function toggle(index) {
  if (index >= ids.length) return;
  cursor = index;
  entry.toggle(ids[index]);
}

function add(id) {
  if (busy || !turn?.card) return;
  if (!ids.includes(id)) ids.push(id);
  cursor = ids.indexOf(id);
  if (!entry.features.includes(id)) entry.toggle(id);
  render();
}

/** One request at a time: a key pressed meanwhile would act on a word that nobody has seen. */
async function exchange(step) {
  if (busy) return;
  busy = true;
  $("desk").ariaBusy = "true";
  notify(null);
  $("saved").textContent = "";
  await step().catch((error) => notify(error.message));
  busy = false;
  $("desk").ariaBusy = "false";
}

const advance = () => exchange(async () => present(await get("/api/review/next", who())));

const open = (id) => exchange(async () => present(await get(`/api/review/words/${Number(id)}`, who())));

function decide(skipping) {
  const card = turn?.card;
  if (!card) return;
  const action = skipping ? "skip" : settles(card) ? "settle" : "accept";
  const decision = { word: card.id, revision: card.revision, action, senses: entry, proposed: featuresOf(card.proposal) };
  exchange(async () => {
    try {
      present(await post("/api/review/decisions", { ...decision, ...who() }));
      fill($("saved"), skipping ? "Skipped " : "Saved ", word(card.word, card.lang));
    } catch (error) {
      // The other decision comes into view, and the ticks stay as this reviewer set them.
      if (error.status === 409) present(await get(`/api/review/words/${card.id}`, who()), entry.toJSON());
      throw error;
    }
  });
}

function undo() {
  if (!turn?.undoable) return;
  exchange(async () => {
    try {
      const back = await post("/api/review/undo", { decision: turn.undoable, ...who() });
      present(back, back.undone.action === "skip" ? null : back.undone.senses);
      fill($("saved"), "Undone ", word(back.card.word, back.card.lang));
    } catch (error) {
      if (error.status === 409) present(await get("/api/review/next", who()));
      throw error;
    }
  });
}

function nextQueue() {
  if (busy) return;
  $("queue").selectedIndex = ($("queue").selectedIndex + 1) % $("queue").length;
  $("queue").dispatchEvent(new Event("change"));
}

const onFocused = (change) => () => edit(() => change(ids[cursor]));
const moveBy = (step) => () => edit(() => (cursor = (cursor + step + ids.length) % ids.length));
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
  "+": onFocused((id) => overview.usas && entry.mark(id, "+")),
  "-": onFocused((id) => overview.usas && entry.mark(id, "-")),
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

function onKey(event) {
  if ($("view-review").hidden || $("desk").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select") || (event.target.matches("a, button") && ["Enter", " "].includes(event.key))) return;
  // On a Cyrillic, Arabic or French keyboard, the key's place stands for its letter or digit.
  const place = event.code.replace(/^(Key|Digit)/, "").toLowerCase();
  const action = ACTIONS[event.key.toLowerCase()] ?? (!/^[a-z]$/i.test(event.key) && ACTIONS[place]);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || event.key.startsWith("Arrow")) action(); // A held Enter must not accept words unseen.
}

function signIn(asking, id) {
  $("sign-in").hidden = !asking;
  $("desk").hidden = asking;
  fill($("reviewer"), word(reviewer));
  if (asking) Object.assign($("name"), { value: reviewer ?? "" }).select();
  else if (id) open(id).then(() => turn ?? advance()); // The address may be of another project.
  else advance();
}

export function setUp(facts) {
  overview = facts;
  $("queue").value = sessionStorage.queue ?? "frequency";
  const help = overview.usas ? [...HELP, [["+", "−"], "polarity"]] : HELP;
  fill($("keys"), help.map(([keys, text]) => h("span", {}, keys.map((key) => h("kbd", {}, key)), text)));
  picker($("add"), { find: search, show: named, pick: add });
  picker($("go"), {
    find: (start) => get("/api/review/words", { start }),
    show: (match) => [word(match.word), " ", muted([match.pos, match.gloss, match.state].filter(Boolean).join(" · "))],
    pick: (match) => open(match.id),
  });
  document.addEventListener("keydown", onKey);
  for (const [id, action] of Object.entries({ save: ACTIONS.enter, skip: ACTIONS.k, undo, reviewer: () => signIn(true) })) {
    $(id).addEventListener("click", () => {
      $(id).blur();
      action();
    });
  }
  $("queue").addEventListener("change", () => {
    sessionStorage.queue = $("queue").value;
    $("queue").blur();
    advance();
  });
  $("sign-in").addEventListener("submit", (event) => {
    event.preventDefault();
    reviewer = sessionStorage.reviewer = localStorage.reviewer = $("name").value.trim().replace(/\s+/g, " ").normalize();
    document.activeElement.blur();
    signIn(false);
  });
}

/** After a look at another view, the unsaved entry is as it was left. */
export function show({ word: id, queue }) {
  document.activeElement.blur();
  if (Object.hasOwn(FINISHED, queue)) $("queue").value = queue;
  if (!turn) signIn(!reviewer, id);
  else if (id && Number(id) !== turn.card?.id) open(id);
}
