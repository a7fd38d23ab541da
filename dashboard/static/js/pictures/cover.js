// One cover in the editor: its box on the picture, and its line in the list.

import { button, h } from "../dom.js";

export const SMALLEST = 0.01; // of the picture's side
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.01;

export const between = (least, value, most) => Math.min(Math.max(value, least), most);

export function moved([left, top, right, bottom], across, down) {
  const [x, y] = [between(-left, across, 1 - right), between(-top, down, 1 - bottom)];
  return [left + x, top + y, right + x, bottom + y];
}

export function stretched([left, top, right, bottom], across, down) {
  return [left, top, between(left + SMALLEST, right + across, 1), between(top + SMALLEST, bottom + down, 1)];
}

/** `data` is as the server has it, and is changed in place. */
export function coverView(data, { choose, remove, renumber }) {
  const [number, listed] = [h("span.cover-number"), h("strong")];
  const outline = data.outline?.map(([x, y]) => `${100 * x}% ${100 * y}%`).join();
  const box = h(
    "div.cover",
    { tabindex: 0, role: "group", "aria-describedby": "cover-keys", onfocus: () => choose(cover), onkeydown },
    h("span.cover-fill", { "--outline": outline ? `polygon(${outline})` : null }),
    number,
    h("span.cover-corner"),
  );
  const label = h("input", {
    type: "text",
    dir: "auto",
    maxlength: 200,
    placeholder: "What it hides",
    value: data.label,
    disabled: !data.is_asked,
    oninput: () => (data.label = label.value),
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && box.focus(),
  });
  const asked = h("input", { type: "checkbox", checked: data.is_asked, onchange: toggleAsked });
  const removal = button(".quiet", "✕", () => remove(cover));
  const line = h("li", { onfocusin: () => choose(cover) }, listed, label, h("label.check", asked, "Ask"), removal);

  function toggleAsked() {
    data.is_asked = asked.checked;
    label.disabled = !asked.checked;
    renumber();
  }

  function onkeydown(event) {
    const step = ARROWS[event.key]?.map((sign) => sign * KEY_STEP);
    if (step) place((event.shiftKey ? stretched : moved)(data.box, ...step));
    else if (event.key === "Delete" || event.key === "Backspace") remove(cover);
    else if (event.key === "Enter") (data.is_asked ? label : asked).focus();
    else return;
    event.preventDefault();
    if (step) box.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function place(edges) {
    const [left, top, right, bottom] = (data.box = edges);
    box.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
  }

  function show(count) {
    const name = data.is_asked ? `cover ${count}` : "a cover that is not asked";
    number.textContent = listed.textContent = data.is_asked ? count : "";
    box.classList.toggle("unasked", !data.is_asked);
    box.ariaLabel = name;
    label.ariaLabel = `Label under ${name}`;
    removal.ariaLabel = `Remove ${name}`;
  }

  const cover = { data, box, line, label, place, show };
  place(data.box);
  return cover;
}
