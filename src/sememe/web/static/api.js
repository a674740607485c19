// Requests to the server. A failure becomes an Error whose message is for the user.

import { query } from "./address.js";
import { fill, h, notify } from "./dom.js";

export { query };

export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server does not answer, so your last step may not be saved. Start `sememe serve` again.");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: "The server failed. Its terminal says why." }));
  throw Object.assign(new Error(detail), { status: response.status });
}

export async function get(path, parameters = {}) {
  return (await request(`${path}?${query(parameters)}`)).json();
}

export async function post(path, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await request(path, options)).json();
}

/** Fills an element with what `produce` gives, unless a later call has overtaken it. */
export async function load(element, produce) {
  const waiting = h("p", { class: "empty waiting" }, "Working… The first use of a model or a language takes a while.");
  fill(element, waiting);
  notify(null);
  try {
    const content = await produce();
    if (waiting.isConnected) fill(element, content);
  } catch (error) {
    if (waiting.isConnected) notify(error.message, waiting);
    waiting.remove();
  }
}
