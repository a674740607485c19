// Which shortcut a key press stands for, on any keyboard layout.

/** The names to try, in order: a digit, a letter or sign in lower case, or a name such as `enter`. */
function names({ key, code, shiftKey }) {
  const place = code.replace(/^(Key|Digit)/, "").toLowerCase();
  // French and Czech keyboards have signs such as - and + where others have digits, and the digits above them.
  if (code.startsWith("Digit") && !shiftKey) return [place];
  // On a Cyrillic or Arabic keyboard, a key's place stands for its Latin letter.
  return /^[a-z]$/i.test(key) ? [key.toLowerCase()] : [key.toLowerCase(), place];
}

/** Runs `actions` by their keys while `element` is in view, unless a field or a button has a use for the key. */
export function shortcuts(element, actions) {
  document.addEventListener("keydown", (event) => {
    if (!element.offsetParent || event.ctrlKey || event.metaKey || event.altKey) return;
    const { target, key } = event;
    const isActivating = key === " " ? target.matches("button, summary, input") : key === "Enter" && target.matches("a, button, summary");
    if (isActivating || target.matches("input:not([type=checkbox]), select")) return;
    const name = names(event).find((own) => Object.hasOwn(actions, own));
    if (!name) return;
    event.preventDefault();
    if (!event.repeat || key.startsWith("Arrow")) actions[name](); // A held Enter must not accept words unseen.
  });
}
