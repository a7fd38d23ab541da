// Picking many points from the list, to drop, tag, move or merge them.

import { get, ofSubject } from "../api.js";
import { attempt, button, field, fill, h, oneAtATime, openDialog } from "../dom.js";
import { keyed } from "../keys.js";
import { inline } from "../rich.js";
import { whileHere } from "../visit.js";
import { count } from "../words.js";
import { addPoint, topicField } from "./editor.js";

/** What is picked stays picked through a search, or on another page of the list. */
export function picker({ name, changes }) {
  const picked = new Map();
  const rows = new WeakMap();
  const bar = h("div.picked", { role: "group", "aria-label": "Selected points", hidden: true });
  const view = h("div.picking");
  const boxes = () => [...view.querySelectorAll("td .pick")];
  let anchor = null;

  function set(some, isPicked) {
    for (const point of some.map((box) => rows.get(box))) {
      if (isPicked) picked.set(point.id, point);
      else picked.delete(point.id);
    }
    show();
  }

  /** With Shift, it takes every row from the one last clicked. */
  function box(point) {
    function onclick(event) {
      const all = boxes();
      const ends = [all.indexOf(input), all.indexOf(event.shiftKey && all.includes(anchor) ? anchor : input)];
      anchor = input;
      set(all.slice(Math.min(...ends), Math.max(...ends) + 1), input.checked);
    }
    const checked = picked.has(point.id);
    if (checked) picked.set(point.id, point); // it may have been dropped or edited since
    const input = h("input.pick", { type: "checkbox", checked, onclick, "aria-label": `Select ${point.id}` });
    rows.set(input, point);
    return h("label", { onclick: (event) => event.stopPropagation() }, input, point.id);
  }

  function clear() {
    picked.clear();
    show();
  }

  async function change(action, to) {
    await changes.many(action, [...picked.keys()], to);
    clear();
  }

  /** A small form, whose buttons are each named after an action. */
  function ask(title, fields, value, actions) {
    const trouble = h("div");
    const submit = oneAtATime((action) =>
      attempt(trouble, () => change(action, value(form)).then(() => dialog.close())),
    );
    function onsubmit(event) {
      event.preventDefault();
      submit(event.submitter.value);
    }
    const buttons = Object.entries(actions).map(([action, label], at) =>
      h(at ? "button" : "button.primary", { value: action }, label),
    );
    const form = h("form.stack.close", { onsubmit }, fields, trouble, h("div.actions", buttons));
    const dialog = openDialog(`${title} ${count(picked.size, "point")}`, form);
    dialog.classList.add("small");
    form.querySelector("input").focus();
  }

  function tag() {
    const input = h("input", { type: "text", dir: "auto", maxlength: 200, required: true });
    const view = field("Tags", input, "Put commas between several.");
    ask("Tag", view, () => input.value, { tag: "Add the tag", untag: "Take it off" });
  }

  async function move() {
    const askHere = whileHere(ask);
    const topic = await topicField(name, null, "Pick one, or type a new one");
    askHere("Move", topic.view, topic.value, { move: "Move" });
  }

  function merge() {
    const option = ({ id, view }, at) =>
      h(
        "label.check",
        h("input", { type: "radio", name: "into", value: id, checked: !at }),
        h("span", { dir: "auto" }, `${id} · `, inline(view.point, name), h("div.help", inline(view.answer, name))),
      );
    const legend = h("legend", "Which one stays? Your answers to the others will count toward it.");
    const view = h("fieldset.stack.close", legend, [...picked.values()].map(option));
    ask("Merge", view, (form) => form.elements.into.value, { merge: "Merge" });
  }

  function show() {
    for (const one of boxes()) one.checked = picked.has(rows.get(one).id);
    const hadFocus = bar.contains(document.activeElement);
    const areDropped = [...picked.values()].every((point) => point.status.includes("retired"));
    const action = (label, key, work) => keyed("", label, key, () => changes.attempt(work));
    if (picked.size) changes.clear();
    fill(
      bar,
      h("strong", { role: "status" }, `${picked.size} selected`),
      areDropped ? action("Bring back", "b", () => change("bring-back")) : action("Drop", "d", () => change("drop")),
      action("Tag", "t", tag),
      action("Move", "m", move),
      picked.size > 1 && action("Merge", "g", merge),
      button(".quiet", "Clear", clear),
    ).hidden = !picked.size;
    if (hadFocus || document.activeElement === document.body) boxes()[0]?.focus({ preventScroll: true });
  }

  async function showLast() {
    const last = await get(ofSubject(name, "/change"));
    changes.tell({ ...last, said: last.change ? `Last change: ${last.said}` : "There is no change to undo." });
  }

  const tools = h(
    "div.actions.list-tools",
    keyed("", "Add a point", "a", () => changes.attempt(() => addPoint(name, changes.save))),
    button(".quiet", "Select all", () => set(boxes(), true), { title: "All on this page of the list" }),
    button(".quiet", "Last change", () => changes.attempt(showLast)),
  );
  return { box, around: (list) => fill(view, tools, list, bar) };
}
