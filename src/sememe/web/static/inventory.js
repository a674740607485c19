// The project's features as a hierarchy, with how many words each has.

import { count, h, muted, plural, word } from "./dom.js";
import { label, labels, named, search } from "./features.js";
import { picker } from "./picker.js";
import { ask, belongTo } from "./reviewer.js";

/** By id. `words` and `waiting` are a feature's own, and `total` includes the features below it. */
export const features = new Map();
let roots = [];
let loading;

/** Fetches the inventory again, since decisions and new drafts change it. */
export async function refresh() {
  const inventory = await ask("inventory");
  belongTo(inventory.project);
  for (const feature of inventory.features) {
    features.set(feature.id, { ...feature, children: [], total: { words: 0, waiting: 0 } });
    labels.set(feature.id, feature.label);
  }
  const ids = [...features.keys()];
  if (inventory.features.some((feature) => feature.parent)) ids.sort(new Intl.Collator("en", { numeric: true }).compare);
  roots = [];
  for (const id of ids) {
    const { parent, words, waiting } = features.get(id);
    (features.get(parent)?.children ?? roots).push(id);
    for (const { total } of [...ancestors(id), id].map((own) => features.get(own))) {
      total.words += words;
      total.waiting += waiting;
    }
  }
  return inventory;
}

/** Resolves once the inventory has been fetched. Nothing is asked or saved before, as it names the project. */
export const ready = () =>
  (loading ??= refresh().catch((error) => {
    loading = null;
    throw error;
  }));

export const children = (id) => (id ? features.get(id).children : roots);

/** From the top down. */
export function ancestors(id) {
  const parent = features.get(id)?.parent;
  return parent ? [...ancestors(parent), parent] : [];
}

/** All ids, each followed by those below it. */
export const inOrder = (id) => children(id).flatMap((child) => [child, ...inOrder(child)]);

export const path = (id) => ancestors(id).length && h("span", { class: "path" }, word(ancestors(id).map(label).join(" › ")));

export const size = (id) => (features.get(id)?.words ? muted(plural(features.get(id).words, "word")) : h("span", { class: "gap" }, "no words yet"));

/** A search box for features. While it is empty, it browses the hierarchy. */
export function featurePicker(input, pick) {
  input.addEventListener("focus", () => refresh().catch(() => {})); // The counts at hand serve meanwhile.
  picker(input, {
    find: (typed) => search(typed, 12),
    show: (id, browsing) => [h("span", { class: "grow" }, named(id), !browsing && path(id)), size(id)],
    pick,
    tree: { children, parent: (id) => features.get(id).parent, name: label },
  });
}

export const waiting = (number) => number && h("span", { class: "badge", title: "Words for which it is the first suggestion" }, `${count(number)} to review`);
