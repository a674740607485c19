// Whatever the page shows has an address, such as #explore?word=kutya. So reload, Back and bookmarks all work.
//
// A view draws itself from the parameters that its `show` is given. A control calls `go` and draws nothing itself.

let views = {};

const isGiven = ([, value]) => ![null, undefined, false, ""].includes(value);

/** Parameters as a query string, without the empty ones. A list repeats its name. */
export const query = (parameters) =>
  new URLSearchParams(Object.entries(parameters).flatMap(([name, values]) => [values].flat().map((value) => [name, value])).filter(isGiven));

export const address = (view, parameters = {}) => `#${view}?${query(parameters)}`.replace(/\?$/, "");

function current() {
  const [, asked, parameters] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return [Object.hasOwn(views, asked) ? asked : Object.keys(views)[0], Object.fromEntries(new URLSearchParams(parameters))];
}

/** Shows a view, as a step that Back undoes. */
export function go(view, parameters) {
  if (address(view, parameters) === location.hash) route();
  else location.hash = address(view, parameters);
}

/** Notes what a view has come to show by itself. It adds no step to the history, and does not call `show`. */
export function remember(view, parameters) {
  if (current()[0] === view) history.replaceState(null, "", address(view, parameters));
  sessionStorage[`address of ${view}`] = address(view, parameters);
  markTabs();
}

/** Each tab leads back to where its view was left. */
function markTabs() {
  for (const link of document.querySelectorAll("nav [data-view]")) {
    const { view } = link.dataset;
    link.hidden = !Object.hasOwn(views, view);
    link.href = sessionStorage[`address of ${view}`] ?? `#${view}`;
    link.ariaCurrent = view === current()[0] ? "page" : null;
  }
}

function route() {
  const [name, parameters] = current();
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== `view-${name}`;
  document.getElementById("notice")?.remove();
  document.title = [parameters.query ?? parameters.feature, name[0].toUpperCase() + name.slice(1), "sememe"].filter(Boolean).join(" · ");
  remember(name, parameters);
  views[name].show(parameters);
}

/** Shows the view that the address names, now and whenever it changes. The first view is the default. */
export function follow(all) {
  views = all;
  window.addEventListener("hashchange", route);
  route();
}
