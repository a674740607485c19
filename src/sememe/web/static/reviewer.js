// Who is reviewing which project, and the requests that are made in their name.

import { get, post, query, save } from "./api.js";
import { $, fill, notify, word } from "./dom.js";

const tab = Math.random().toString(36).slice(2);
let project = null;
let afterSigningIn = () => {};

// A tab keeps its own reviewer, and a new tab starts with the last one.
export let reviewer = sessionStorage.reviewer ?? localStorage.reviewer;

/** From now on the server refuses this tab's requests if it comes to serve another project. */
export const belongTo = (id) => (project = id);

export const ask = (route, parameters) => get(`/api/review/${route}`, { reviewer, project, ...parameters });
export const send = (route, body) => post(`/api/review/${route}?${query({ project })}`, { reviewer, tab, ...body });
export const saveFile = (route, parameters) => save(`/api/review/${route}`, { project, ...parameters });

/** Asks for a name in place of the view that is showing, and then goes on. */
export function signIn(then) {
  afterSigningIn = then;
  document.querySelector("main > section:not([hidden])").prepend($("sign-in"));
  $("sign-in").hidden = false;
  Object.assign($("name"), { value: reviewer ?? "" }).select();
}

/** Goes on at once if the reviewer is known. */
export function withName(then) {
  $("sign-in").hidden = true;
  if (reviewer) then();
  else signIn(then);
}

/** A click handler that ignores the second half of a double click or tap, which would act on what nobody has seen. */
export function once(action) {
  let tapped = -Infinity;
  return (event) => {
    const repeated = event.detail > 1 || event.timeStamp - tapped < 400;
    if (event.pointerType === "touch") tapped = event.timeStamp;
    event.currentTarget.blur();
    if (!repeated) action();
  };
}

/** Runs one step at a time for an element: a key pressed meanwhile would act on what nobody has seen. */
export async function exclusively(element, step) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  notify(null);
  await step().catch((error) => notify(error.message));
  element.ariaBusy = "false";
}

const showName = () => fill($("reviewer"), word(reviewer));

$("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  reviewer = sessionStorage.reviewer = localStorage.reviewer = $("name").value.trim().replace(/\s+/g, " ").normalize();
  document.activeElement.blur();
  $("sign-in").hidden = true;
  showName();
  afterSigningIn();
});
showName();
