// A query's matches in their context, and a plot of where they lie.

import { get } from "./api.js";
import { count, h, muted, plural, svg, word } from "./dom.js";
import { baseIds, polarLabel } from "./features.js";
import { PAGE, chartPanel, inCorpus, notes, pager, tablePanel } from "./findings.js";

const [CONTEXT, WIDE_CONTEXT, PLOTS] = [90, 700, 12];

let plotted = {}; // Turning a page leaves the plot as it is.

const fileName = (path) => path.split("/").at(-1);

function lineView({ document, line, left, match, right, features, metadata }, { lang, features: labels }) {
  const inventory = new Map(Object.entries(labels));
  const titles = baseIds(features, inventory).map((id) => polarLabel(id, features, inventory.get(id) ?? id)).join(", ");
  const about = [`${document}, line ${line}`, ...Object.entries(metadata).filter(([name]) => name !== "file").map((pair) => pair.join(": ")), titles];
  const dots = (text) => text.length > 0.95 * WIDE_CONTEXT && "…";
  const whole = h("div", { class: "whole", hidden: true },
    h("p", { dir: "auto", lang }, dots(left), left, h("b", {}, match), right, dots(right)), muted(word(about.join(" · "))));
  const place = h("button", { class: "muted place", title: about[0], "aria-expanded": "false" }, word(fileName(document)), `:${line}`);

  function toggle({ target }) {
    if (whole.contains(target) || (!place.contains(target) && String(getSelection()))) return; // A line is being copied.
    whole.hidden = !whole.hidden;
    place.ariaExpanded = String(!whole.hidden);
  }

  return h("li", { onclick: toggle }, place,
    // In a right-to-left line, what comes before the match stands on its right.
    h("span", { class: "line", dir: "auto", lang },
      h("span", { class: "before" }, h("span", {}, left.slice(-CONTEXT))), h("mark", {}, match), h("span", { class: "after" }, right.slice(0, CONTEXT))),
    h("span", { class: "muted tags", title: titles }, titles), whole);
}

function plotView({ documents, plots }, state, corpus) {
  const strip = ({ document, count: matches, tokens, stretches }) =>
    h("li", {},
      h("a", { href: inCorpus({ ...state, where: `id=${document}`, offset: null }), title: `${document}: ${plural(tokens, "token")}` }, word(fileName(document))),
      svg("svg", { viewBox: `0 0 ${stretches.length} 1`, preserveAspectRatio: "none", role: "img", "aria-label": `Matches in ${document}` },
        stretches.map((number, x) => number && svg("rect", { x, width: 1, height: 1, opacity: 0.3 + (0.7 * number) / Math.max(...stretches) }))),
      muted(count(matches)));
  return [
    h("ul", { class: "plot" }, plots.map(strip)),
    h("p", { class: "muted" }, `Found in ${count(documents)} of ${plural(corpus.documents, "document")}. Each strip is one document, from its start to its end.`),
  ];
}

export async function concordance(state, corpus, signal) {
  const { query, where, near, window, side, sort, offset } = state;
  const matching = { corpus: corpus.name, query, where, near, window, side };
  const key = JSON.stringify([matching, corpus]);
  const { total, lines, notes: remarks } = await get("/api/search", { ...matching, sort, offset, limit: PAGE, context: WIDE_CONTEXT }, signal);
  if (plotted.key !== key || !offset) plotted = { key, plot: await get("/api/plot", { ...matching, limit: PLOTS }, signal) };
  return h("div", { class: "stack" },
    tablePanel("Concordance", "/api/search", { ...matching, sort },
      notes(remarks), h("ul", { class: "concordance" }, lines.map((line) => lineView(line, corpus))), pager(state, total, lines.length)),
    total && chartPanel("Where the matches lie", "/api/search", matching, plotView(plotted.plot, state, corpus)));
}
