// Elements are built, never parsed from strings: the page's policy forbids innerHTML outright.

import { addStepBack } from "./back.js";

/** `h("p.muted", {title}, ...children)`. The properties are optional, and empty children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Fill it afresh, and leave the focus on the link that had it. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.getAttribute("href");
  fill(element, children);
  [...element.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
}

/** Focus what a view asks for, or else the fallback. */
export function focusIn(view, fallback) {
  (view.querySelector("[data-focus]") ?? fallback)?.focus({ preventScroll: true });
}

export function button(selector, label, onclick, properties) {
  return h(`button${selector}`, { type: "button", onclick, ...properties }, label);
}

export function field(label, control, help) {
  return h("label.field", h("span.label", label), control, help && h("span.help", help));
}

/** `options` are pairs of a value and its label. */
export function select(properties, options, chosen) {
  const listed = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", properties, listed);
}

export function figure(value, label) {
  const shown = h("strong", value.toLocaleString("en"));
  return h(value ? "div.figure" : "div.figure.none", shown, h("span", label));
}

/** One of two texts that are to be compared, with the place that it comes from. */
export function side(selector, title, place, ...body) {
  return h(`div.side${selector}`, h("h3.eyebrow", title, place && h("span", place)), body);
}

/** Messages are shared with the terminal, and put a command between backticks. */
export const withCode = (message) =>
  message.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? h("code", part) : part));

export function problem(message, ...actions) {
  return h("div.notice.error", { role: "alert" }, h("p", withCode(message)), actions);
}

export const leftOut = (causes) => causes.map((cause) => problem(`A subject is left out here.\n${cause}`));

/** Run some work, and say in `place` why it failed. */
export async function attempt(place, work) {
  try {
    await work();
  } catch (error) {
    fill(place, problem(error.message));
  }
}

/** The work, which is not begun again while it runs, as a key that is pressed twice would have it. */
export function oneAtATime(work) {
  let isRunning = false;
  return async (...given) => {
    if (isRunning) return;
    isRunning = true;
    try {
      await work(...given);
    } finally {
      isRunning = false;
    }
  };
}

/** A modal that is gone once it is closed, or the page is left. */
export function openDialog(title, ...children) {
  const mayClose = () => dialog.dispatchEvent(new Event("cancel", { cancelable: true })); // as Escape asks
  const close = button(".quiet", "Close", () => mayClose() && dialog.close());
  const dialog = h(
    "dialog",
    { "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    h("div.spread", h("h2", title), close),
    children,
  );
  document.querySelector("main").append(dialog);
  dialog.showModal();
  addStepBack();
  return dialog;
}
