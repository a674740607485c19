// A search box with a list of matches, worked by the arrow keys, Enter and Escape.

import { fill, h, notify } from "./dom.js";

export function picker(input, { find, show, pick }) {
  const list = h("ul", { id: `${input.id}-matches`, role: "listbox", hidden: true });
  let matches = [];
  let cursor = 0;
  let searching = Promise.resolve();
  input.after(list);
  Object.assign(input, { role: "combobox", autocomplete: "off" });
  input.setAttribute("aria-controls", list.id);

  function render() {
    const option = (match, index) =>
      h("li", { id: `${list.id}-${index}`, role: "option", "aria-selected": String(index === cursor), onmousedown: () => choose(match) }, show(match));
    fill(list, matches.length ? matches.map(option) : h("li", { class: "muted" }, "Nothing matches"));
    list.hidden = !input.value.trim();
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", matches.length ? `${list.id}-${cursor}` : "");
  }

  function choose(match) {
    input.blur();
    pick(match);
  }

  async function update() {
    const typed = input.value;
    const found = typed.trim() ? await find(typed) : [];
    if (typed !== input.value) return;
    [matches, cursor] = [found, 0];
    render();
  }

  input.addEventListener("input", () => (searching = update().catch((error) => notify(error.message))));
  input.addEventListener("blur", () => {
    [input.value, matches] = ["", []];
    render();
  });
  input.addEventListener("keydown", async (event) => {
    if (event.isComposing) return; // Enter and the arrows then belong to the input method.
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && matches.length) {
      event.preventDefault();
      cursor = (cursor + step + matches.length) % matches.length;
      render();
    } else if (event.key === "Escape") {
      input.blur();
    } else if (event.key === "Enter") {
      await searching;
      if (matches.length) choose(matches[cursor]);
    }
  });
}
