// A search box with a list of matches, worked by mouse, by touch, or by the arrow keys, Enter and Escape.

import { fill, h, notify, word } from "./dom.js";

/** With a `tree` of `children`, `parent` and `name`, the empty box lists one level of it, and → and ← change the level. */
export function picker(input, { find, show, pick, tree }) {
  // Pressing in the list must not take the focus from the box, or the list would close before the click.
  const list = h("ul", { id: `${input.id}-matches`, role: "listbox", hidden: true, onmousedown: (event) => event.preventDefault() });
  let matches = [];
  let cursor = 0;
  let level = null;
  let searching = Promise.resolve();
  input.after(list);
  Object.assign(input, { role: "combobox", autocomplete: "off" });
  input.setAttribute("aria-controls", list.id);

  const isBrowsing = () => Boolean(tree) && !input.value.trim();
  const isBranch = (match) => tree?.children(match).length > 0;

  function option(match, index) {
    const descend = (event) => (event.stopPropagation(), browse(match));
    return h("li", { id: `${list.id}-${index}`, role: "option", "aria-selected": String(index === cursor), onclick: () => choose(match) },
      show(match, isBrowsing()),
      tree && h("button", { type: "button", class: "descend", tabindex: -1, disabled: !isBranch(match), "aria-label": "Narrower features", onclick: descend }, "›"));
  }

  function render() {
    const back = isBrowsing() && level && h("li", { class: "ascend", onclick: () => browse(tree.parent(level)) }, "‹ ", word(tree.name(level)));
    fill(list, back, matches.length ? matches.map(option) : h("li", { class: "muted" }, "Nothing matches"));
    list.hidden = document.activeElement !== input || !(tree || input.value.trim());
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", matches[cursor] ? `${list.id}-${cursor}` : "");
    (list.querySelector("[aria-selected=true]") ?? list).scrollIntoView({ block: "nearest" });
  }

  function browse(id) {
    [input.value, matches] = ["", tree.children(id)];
    [cursor, level] = [id ? Math.max(0, matches.indexOf(level)) : matches.indexOf(level), id];
    render();
  }

  function choose(match) {
    input.blur();
    pick(match);
  }

  async function update() {
    const typed = input.value;
    if (isBrowsing()) return browse((level = null));
    const found = typed.trim() ? await find(typed) : [];
    if (typed !== input.value) return;
    [matches, cursor] = [found, 0];
    render();
  }

  const KEYS = {
    ArrowDown: () => ((cursor = (cursor + 1) % matches.length), render()),
    ArrowUp: () => ((cursor = (cursor > 0 ? cursor : matches.length) - 1), render()),
    ArrowRight: () => matches[cursor] && isBranch(matches[cursor]) && input.selectionStart === input.value.length && browse(matches[cursor]),
    ArrowLeft: () => isBrowsing() && level && browse(tree.parent(level)),
    Escape: () => input.blur(),
    Enter: () => searching.then(() => matches[cursor] && choose(matches[cursor])),
  };

  for (const type of ["input", "focus"]) input.addEventListener(type, () => (searching = update().catch((error) => notify(error.message))));
  input.addEventListener("blur", () => {
    [input.value, matches, list.hidden, input.ariaExpanded] = ["", [], true, "false"];
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return; // Enter and the arrows then belong to the input method.
    if (["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) event.preventDefault();
    KEYS[event.key]?.();
  });
}
