// Shortcuts. A key presses the control that names it in `data-key`, so what is on the screen is what works.

import { h } from "./dom.js";
import { hasLeft } from "./visit.js";

// On a Mac, Option and a letter types an accent.
const IS_MAC = /Mac|iP/.test(navigator.platform);

/** The hint on a control. `whileTyping` shows the form that works inside a text box. */
export function keyHint(key, whileTyping = false) {
  const held = whileTyping ? (IS_MAC ? "⌃" : "Alt+") : "";
  const name = key.length === 1 ? key.toUpperCase() : key;
  return h(whileTyping ? "kbd.held" : "kbd", { "aria-hidden": "true" }, held + name);
}

/** A button that any of the space-separated keys presses. It shows the first. */
export function keyed(selector, label, keys, onclick, { whileTyping, ...properties } = {}) {
  const [first] = keys.split(" ");
  const spoken = whileTyping ? `${IS_MAC ? "Control" : "Alt"}+${first}` : first;
  const all = { type: "button", onclick, "data-key": keys, "aria-keyshortcuts": spoken, ...properties };
  return h(`button${selector}`, all, label, keyHint(first, whileTyping));
}

export function listenForKeys() {
  addEventListener("keydown", onKey, { capture: true });
}

function onKey(event) {
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  // A held Enter would answer question after question.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (event.repeat || event.isComposing || event.metaKey) return;
  if (event.key === "Escape" && event.target.matches("textarea, .note input")) return event.target.blur();

  const [isHeld, isOtherHeld] = IS_MAC ? [event.ctrlKey, event.altKey] : [event.altKey, event.ctrlKey];
  const key = keyOf(event);
  if (isOtherHeld || (isHeld ? !/^[a-z]$/.test(key) : isTyping)) return;
  if (key === "Enter" && event.target.closest("a, button, summary")) return;

  // A page that has been left stays on the screen until the next has loaded.
  if (hasLeft() || document.querySelector("main[aria-busy]")) return;

  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const named = [...scope.querySelectorAll("[data-key]")].filter(
    (one) => one.dataset.key.split(" ").includes(key) && one.checkVisibility(),
  );
  const control =
    (isHeld && named.find(needsHeldKey)) || (!isTyping && named.find((one) => !needsHeldKey(one)));
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
}

/** On a keyboard of another script, a letter goes by its place. Autofill sends an event with no key. */
function keyOf({ key = "", code }) {
  if (key.length !== 1) return key;
  return (key > "~" ? code.replace(/^(Key|Digit)/, "") : key).toLowerCase();
}

// A control takes just the key that it shows, so a slip from C to X ends no session.
const needsHeldKey = (control) => control.querySelector("kbd.held") !== null;
