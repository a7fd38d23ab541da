// A file's contents. They are one stop for the Tab key, however long, and the arrow keys move within them.

import { h, refill } from "../dom.js";
import { capital } from "../words.js";

const WIDE = matchMedia("(width >= 60rem)");
const ARROWS = { ArrowDown: "nextSibling", ArrowUp: "previousSibling" };

/** `linkTo(number)` gives a section's address, and `show(number)` goes to it. */
export function contentsView(linkTo, show) {
  const list = h("ol", { onkeydown });
  const view = h("details.contents", { open: WIDE.matches }, h("summary", "Contents"), list);

  function onkeydown(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    event.target.closest("li")?.[ARROWS[event.key]]?.firstChild.focus();
  }

  function entry({ number, title, place, is_continued: isContinued, tally, levels }) {
    const onclick = (event) => (event.preventDefault(), show(number));
    const link = { href: linkTo(number), onclick, title: capital(tally), tabindex: -1, dir: "auto" };
    const label = [h("span", isContinued ? capital(place) : title), levelsView(levels)];
    return h(isContinued ? "li.continued" : "li", h("a", link, label));
  }

  function mark(number) {
    const [before, link] = [list.querySelector("[aria-current]"), list.children[number - 1]?.firstChild];
    if (before) Object.assign(before, { ariaCurrent: null, tabIndex: -1 });
    if (link) Object.assign(link, { ariaCurrent: "location", tabIndex: 0 });
    if (link && WIDE.matches) list.scrollTop = link.offsetTop - list.clientHeight / 3;
  }

  const draw = (contents) => refill(list, contents.map(entry));
  return { view, draw, mark, foldIfNarrow: () => (view.open &&= WIDE.matches) };
}

/** A bar of the shares of points at each level. The words beside it say the same. */
export function levelsView(levels) {
  const parts = levels.map(([level, points]) => h(`span.level-${level}`, { "--points": points }));
  return parts.length > 0 && h("span.levels", { "aria-hidden": "true" }, parts);
}
