// Requests to the server. A failure becomes an Error whose message is for the user.

import { awaited } from "./activity.js";
import { query } from "./address.js";
import { $, fill, forPage, h, notify } from "./dom.js";

export { query };

export async function request(path, options) {
  const response = await awaited(fetch(path, options)).catch(() => {
    throw new Error("The server does not answer, so your last step may not be saved. Start `sememe serve` again.");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: "The server failed. Its terminal says why." }));
  throw Object.assign(new Error(forPage(detail)), { status: response.status });
}

export async function get(path, parameters = {}, signal = null) {
  return (await request(`${path}?${query(parameters)}`, { signal })).json();
}

export async function post(path, body, signal = null) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal };
  return (await request(path, options)).json();
}

/** Saves the file that a request gives. */
export async function save(path, parameters) {
  const response = await request(`${path}?${query(parameters)}`);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  h("a", { href: URL.createObjectURL(await response.blob()), download: name }).click();
}

const loading = new WeakMap();

/**
 * Fills an element with what `produce(signal, early)` gives, or with its error. It may call `early` with a first version.
 * The old content stays meanwhile, so that the page does not jump. A later call for the same element aborts this one.
 */
export async function load(element, produce) {
  loading.get(element)?.abort();
  const { signal } = loading.set(element, new AbortController()).get(element);

  function show(content) {
    if (signal.aborted) return;
    const focused = element.contains(document.activeElement) && document.activeElement.id;
    fill(element, content).ariaBusy = "false";
    if (focused) $(focused)?.focus({ preventScroll: true });
  }

  notify(null);
  element.ariaBusy = "true";
  if (!element.hasChildNodes()) fill(element, h("p", { class: "empty waiting" }, "Working…"));
  try {
    show(await produce(signal, show));
  } catch (error) {
    const place = h("span");
    show(place);
    if (!signal.aborted) notify(error.message, place);
  }
}
