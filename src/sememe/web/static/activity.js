// While any request takes long, a bar at the foot of the window says what the server is doing.

import { $, count, fill, h, muted } from "./dom.js";

const PAUSE = 700; // Milliseconds before the bar appears, and between its updates.
const pending = new Map(); // When each request began.
let isWatching = false;

/** A step of the server's work, as a bar with its description. */
export function stepView({ description, done, total, unit }) {
  const amount = total ? `${count(Math.round(done))} of ${count(total)} ${unit}` : done && `${count(Math.round(done))} ${unit}`;
  const bar = h("progress", { value: total && done ? done / total : null, "aria-label": description });
  bar.style.animationDelay = `${-performance.now()}ms`; // So that a redrawn bar sweeps on from where it was.
  return h("div", { class: "step" }, bar, description, muted(amount));
}

async function watch() {
  isWatching = true;
  while (pending.size) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    const waited = () => performance.now() - Math.min(...pending.values());
    if (waited() < PAUSE) continue;
    const steps = await fetch("/api/progress").then((response) => response.json()).catch(() => []);
    if (!pending.size) break;
    fill($("activity"), stepView(steps.findLast((step) => step.total) ?? steps.at(-1) ?? { description: "Working" }), muted(`${Math.round(waited() / 1000)} s`));
  }
  isWatching = false;
}

export async function awaited(promise) {
  pending.set(promise, performance.now());
  if (!isWatching) watch();
  try {
    return await promise;
  } finally {
    pending.delete(promise);
    if (!pending.size) fill($("activity"));
  }
}
