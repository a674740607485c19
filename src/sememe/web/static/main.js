// Starts the page. Each view is a module with `show(parameters)`, and perhaps `setUp(overview)`.

import { follow } from "./address.js";
import { get } from "./api.js";
import * as features from "./byfeature.js";
import * as corpus from "./corpus.js";
import { $, fill, notify, word } from "./dom.js";
import * as explore from "./explore.js";
import { labels, poles } from "./features.js";
import * as results from "./results.js";
import * as review from "./review.js";
import * as api from "./schema.js";
import * as text from "./text.js";
import * as words from "./words.js";

async function start() {
  const overview = await get("/api/overview");
  for (const [id, label] of Object.entries(overview.features)) labels.set(id, label);
  for (const [id, pair] of Object.entries(overview.poles)) poles.set(id, pair);
  const views = { ...(overview.project && { review, features, words, results }), explore, text, corpus, api };
  for (const view of Object.values(views)) view.setUp?.(overview);
  fill($("source"), overview.project && [word(overview.project), " · "], "features from ", word(overview.lexicon));
  $("source").title = [overview.credit, overview.licence].filter(Boolean).join(". ");
  follow(views);
}

start().catch((error) => notify(error.message));
