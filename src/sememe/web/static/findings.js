// What the corpus tools' results have in common: pages, downloads and notes.

import { address, go } from "./address.js";
import { save } from "./api.js";
import { count, forPage, h, muted, notify } from "./dom.js";

export const PAGE = 25;

export const inCorpus = (parameters) => address("corpus", parameters);

export const notes = (texts) => texts.map((text) => h("p", { class: "muted" }, forPage(text)));

export function pager(state, total, shown) {
  const offset = Number(state.offset ?? 0);
  const turn = (text, to, disabled) =>
    h("button", { type: "button", id: `page-${text}`, disabled, onclick: () => go("corpus", { ...state, offset: to > 0 && to }) }, text);
  return h("div", { class: "row pager" },
    h("span", { class: "muted grow", role: "status" }, shown ? `${count(offset + 1)}–${count(offset + shown)} of ${count(total)}` : "Nothing matches."),
    (total > PAGE || offset) && [turn("Previous", Math.min(offset, total) - PAGE, !offset), turn("Next", offset + PAGE, offset + PAGE >= total)]);
}

function downloads(title, formats, path, parameters) {
  async function download({ target }, format) {
    notify(null);
    target.disabled = true;
    await save(path, { ...parameters, format }).catch((error) => notify(error.message, row.parentElement));
    target.disabled = false;
  }
  const button = ([format, name]) => h("button", { type: "button", class: "link", onclick: (event) => download(event, format) }, name);
  const row = h("span", { class: "row downloads" }, muted(title), Object.entries(formats).map(button));
  return row;
}

const titled = (title, links, children) => h("section", { class: "panel" }, h("div", { class: "row heading" }, h("h3", { class: "grow" }, title), links), children);

/** A panel with a table, all of whose rows can be downloaded from `path`. */
export const tablePanel = (title, path, parameters, ...children) =>
  titled(title, downloads("Download", { xlsx: "Excel", csv: "CSV" }, path, parameters), children);

export const chartPanel = (title, path, parameters, ...children) =>
  titled(title, downloads("Download", { png: "PNG", svg: "SVG" }, path, parameters), children);
