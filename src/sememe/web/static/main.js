// Starts the page, and shows the view that the address names: #explore?word=kutya

import { get } from "./api.js";
import { $, fill, notify, word } from "./dom.js";
import * as explore from "./explore.js";
import { labels } from "./features.js";
import * as results from "./results.js";
import * as review from "./review.js";
import * as api from "./schema.js";
import * as text from "./text.js";

function route(views) {
  const [asked, parameters] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(views, asked) ? asked : Object.keys(views)[0];
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== `view-${name}`;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  notify(null);
  views[name].show(Object.fromEntries(new URLSearchParams(parameters)));
}

async function start() {
  const overview = await get("/api/overview");
  for (const [id, label] of Object.entries(overview.features)) labels.set(id, label);
  const views = { ...(overview.project && { review, results }), explore, text, api };
  for (const view of Object.values(views)) view.setUp?.(overview);
  for (const link of document.querySelectorAll("[data-needs-project]")) link.hidden = !overview.project;
  fill($("source"), overview.project && [word(overview.project), " · "], "features from ", word(overview.lexicon));
  $("source").title = [overview.credit, overview.licence].filter(Boolean).join(". ");
  window.addEventListener("hashchange", () => route(views));
  route(views);
}

start().catch((error) => notify(error.message));
