// Frequencies, collocates and keyness: each a table of keys with a chart, whose rows lead to the other tools.

import { get } from "./api.js";
import { count, h, muted, svg, word } from "./dom.js";
import { titled } from "./features.js";
import { PAGE, chartPanel, inCorpus, notes, pager, tablePanel } from "./findings.js";

const BARS = 20;
const fixed = (digits) => (number) => number.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(2)}`;

/** Bars from a common zero. Negative ones go to its left, in the second colour. */
function chart(rows, { field, format }) {
  const values = rows.map((row) => row[field]);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const scale = (value) => `${(100 * value) / (high - low || 1)}%`;
  return h("ul", { class: "bars" }, rows.map((row, index) =>
    h("li", {},
      h("a", { href: row.lines, title: row.label }, word(row.label)),
      svg("svg", { "aria-hidden": "true", class: values[index] < 0 ? "own" : "lexicon" },
        svg("rect", { x: scale(Math.min(0, values[index]) - low), width: scale(Math.abs(values[index])), height: "100%", rx: 2 })),
      muted(format(values[index])))));
}

/**
 * `columns` have a `field` of the rows, a `title`, a `format` and perhaps a `hint` and a `link`.
 * `linesOf(row)` gives the parameters of the concordance behind a row.
 */
async function list(state, signal, { title, asked, columns, usual, charted, linesOf, legend }) {
  const { corpus, tool, by, where, content, containing, order, offset } = state;
  const [path, parameters] = [`/api/${tool}`, { corpus, by, content, containing, order, offset, ...asked }];
  const page = await get(path, { ...parameters, limit: PAGE }, signal);
  const rows = page.rows.map((row, index) => ({ ...row, query: page.queries[index] }));
  for (const row of rows) row.lines = inCorpus({ corpus, tool: "concordance", by, ...linesOf(row) });
  const sorted = order ?? usual;
  const heading = ({ field, title: text, hint }) =>
    h("th", { title: hint, "aria-sort": { [field]: "descending", [`-${field}`]: "ascending" }[sorted] },
      h("a", { href: inCorpus({ ...state, order: sorted === field ? `-${field}` : field !== usual && field, offset: null }) }, word(text)));
  const cell = (row, { field, format, link }) => h("td", {}, link && row[field] ? h("a", { href: link(row) }, format(row[field])) : format(row[field]));
  const line = (row) =>
    h("tr", {},
      h("td", {}, h("a", { class: "key-name", href: row.lines, title: "Show its lines" }, titled(row.key ?? row.id, row.label)),
        row.examples.length && h("div", { class: "muted" }, word(row.examples.join(", ")))),
      columns.map((column) => cell(row, column)),
      h("td", {}, h("a", { class: "muted", href: inCorpus({ corpus, tool: "collocates", by, where, query: row.query }) }, "collocates")));
  const table = h("table", { class: "keys" },
    h("thead", {}, h("tr", {}, h("th", {}, by ?? "feature"), columns.map(heading), h("th"))), h("tbody", {}, rows.map(line)));
  const measure = columns.find(({ field }) => field === charted);
  return h("div", { class: "findings" },
    tablePanel(title, path, parameters, notes(page.notes), rows.length && h("div", { class: "scrolling" }, table), pager(state, page.total, rows.length)),
    rows.length && chartPanel(measure.title, path, parameters, legend, chart(rows.slice(0, BARS), measure), h("p", { class: "muted" }, measure.hint)));
}

export const frequencies = (state, _, signal) =>
  list(state, signal, {
    title: "Frequencies",
    asked: { where: state.where },
    usual: "count",
    charted: "count",
    linesOf: ({ query }) => ({ query, where: state.where }),
    columns: [
      { field: "count", title: "Uses", format: count },
      { field: "per_million", title: "Per million", format: fixed(0) },
      { field: "documents", title: "Range", format: count, hint: "The number of documents that use it." },
      { field: "dispersion", title: "Dispersion", format: fixed(2), hint: "Gries’s DP. 0 is as even as can be, and near 1 is all in one place." },
    ],
  });

export function collocates(state, _, signal) {
  const { query, where, window, side, min_count: least } = state;
  return list(state, signal, {
    title: "Collocates",
    asked: { query, where, window, side, min_count: least },
    usual: "log_likelihood",
    charted: ["count", "log_dice", "mutual_information"].includes(state.order) ? state.order : "log_likelihood",
    linesOf: (row) => ({ query, where, window, side, near: row.query }),
    columns: [
      { field: "count", title: "Near", format: count, hint: "Its uses near a match." },
      { field: "expected", title: "Expected", format: fixed(1), hint: "The same, if it were spread evenly." },
      { field: "log_dice", title: "logDice", format: fixed(2), hint: "One more means twice as often together. 14 is always together." },
      { field: "mutual_information", title: "MI", format: signed, hint: "Mutual information. It is negative for what the matches repel." },
      { field: "log_likelihood", title: "G²", format: fixed(1), hint: "Log-likelihood. 15.13 is p < 0.0001." },
    ],
  });
}

export function keyness(state, _, signal) {
  const { corpus, by, where, reference, against } = state;
  if (!where && !reference) return h("p", { class: "panel empty" }, "Choose some documents to compare with the others, or add a second corpus under Files.");
  const ours = { corpus, where };
  const theirs = reference ? { corpus: reference, where: against } : { corpus, where: against ?? where.replace(/!?=/, (sign) => (sign === "=" ? "!=" : "=")) };
  const names = [where ?? corpus, against ?? reference ?? "the rest"];
  const link = (side) => ({ query }) => inCorpus({ ...side, tool: "concordance", by, query });
  return list(state, signal, {
    title: "Keyness",
    asked: { group: where, reference, against },
    usual: "log_likelihood",
    charted: "log_ratio",
    linesOf: ({ query, log_ratio: ratio }) => ({ ...(ratio < 0 ? theirs : ours), query }),
    legend: h("p", { class: "legend" }, h("span", { class: "own" }, "■ more in ", word(names[1])), h("span", { class: "lexicon" }, "■ more in ", word(names[0]))),
    columns: [
      { field: "count", title: names[0], format: count, link: link(ours) },
      { field: "reference_count", title: names[1], format: count, link: link(theirs) },
      { field: "documents", title: "Range", format: count, hint: `The number of documents that use it, in ${names[0]}.` },
      { field: "log_ratio", title: "Log ratio", format: signed, hint: "Each unit is twice as often." },
      { field: "log_likelihood", title: "G²", format: fixed(1), hint: "Log-likelihood. 15.13 is p < 0.0001." },
    ],
  });
}
