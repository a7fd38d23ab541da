// Charts from plain elements, so that they fit any width and their text stays its size.

import { h } from "./dom.js";
import { number } from "./words.js";

const AXIS_LABELS = 4;

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** A round figure at or above the value, whose half is whole too. */
function roundTop(value) {
  const step = 2 * 10 ** Math.max(Math.floor(Math.log10(value / 2)), 0);
  return Math.ceil(value / step) * step;
}

/** Each bar is `{name, parts, words, label}`. Its parts are stacked, in the order of `tones`. */
export function columns(bars, { tones = ["accent"], top, unit = "", empty }) {
  const tallest = Math.max(...bars.map((bar) => sum(bar.parts)));
  if (!tallest && !bars.some((bar) => bar.label)) return h("p.chart.empty", empty);
  top ??= roundTop(tallest);
  const every = Math.ceil(bars.length / AXIS_LABELS);
  const column = ({ name, parts, words, label }, at) =>
    h(
      "li",
      { "data-words": `${name}: ${words}` },
      h("span.unseen", `${name}: ${words}`),
      parts.map((part, index) => part > 0 && h(`span.bar.${tones[index]}`, { "--share": part / top })),
      label && h("span.value", { "aria-hidden": "true" }, label),
      at % every === 0 && h("span.tick", { "aria-hidden": "true" }, name),
    );
  const scale = [top, top / 2, 0].map((value) => h("span", number(value) + unit));
  return h("div.chart", h("div.scale", { "aria-hidden": "true" }, scale), h("ol", bars.map(column)));
}

/** One bar, divided in proportion to the counts. */
export function shares(counts, names, tones) {
  const words = counts.flatMap((value, at) => (value ? `${value} ${names[at]}` : [])).join(", ");
  const parts = counts.map((value, at) => value > 0 && h(`span.${tones[at]}`, { "--share": value }));
  return h("div.shares", { role: "img", "aria-label": words, title: words }, parts);
}

export function legend(names, tones) {
  return h(
    "ul.legend",
    names.map((name, at) => h("li", h(`span.${tones[at]}`), name)),
  );
}
