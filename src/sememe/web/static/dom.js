// Builds elements. Strings only ever become text nodes, so no word is read as markup.

export const $ = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replaces an element's content. Nested lists are flattened, and `condition && child` may be false. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const h = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A word in its own direction and font, which leaves the text around it alone. */
export const word = (text, lang) => h("bdi", { lang }, text);

export const panel = (title, ...children) => h("section", { class: "panel" }, h("h3", {}, title), children);

/** A sentence whose parts between backticks are code. */
export const prose = (text = "") => text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));

export const muted = (...children) => h("span", { class: "muted" }, children);

export function table(headings, rows) {
  const cells = (tag, row) => h("tr", {}, row.map((cell) => h(tag, {}, cell)));
  return h("table", {}, headings && h("thead", {}, cells("th", headings)), h("tbody", {}, rows.map((row) => cells("td", row))));
}

const CONTROLS = { "--lang": "the language", "--text-column": "“A table’s column of text”, under More options", "with --all-words": "by unticking “Content words only”" };

/** A message that was written for the command line, with the page's names for the options. */
export const forPage = (message) => message.replace(/(?:with --all-words|--lang|--text-column)\b/g, (option) => CONTROLS[option]);

export const count = (number) => number.toLocaleString("en");
export const percent = (share) => `${Math.round(100 * share)}%`;
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * Shows the page's one error message, or with null removes it.
 * It stands just after `control`, or else after the view's element that is marked `data-notice`.
 */
export function notify(message, control) {
  $("notice")?.remove();
  if (!message) return;
  const notice = h("div", { id: "notice", role: "alert" }, prose(message));
  const place = control ?? [...document.querySelectorAll("[data-notice]")].find((element) => element.offsetParent);
  if (place) place.after(notice);
  else document.querySelector("main").prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
}
