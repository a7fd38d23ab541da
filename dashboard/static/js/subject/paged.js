// A list that holds one page at a time, so that it is as quick with ten thousand rows as with ten.

import { newest } from "../api.js";
import { button, fill, h } from "../dom.js";
import { number } from "../words.js";

/** `fetchPage(offset)` gives `{total, page_size}` and whatever `render` needs. */
export function paged(fetchPage, render, emptyView) {
  const view = h("div.stack.close", { tabindex: -1 });
  const fetchNewest = newest(async (from) => [from, await fetchPage(from)]);
  let offset = 0;
  let wanted = 0; // a refresh that overtakes the turn of a page must not take it back
  let shown = "";

  async function load(asked = wanted) {
    const [from, page] = await fetchNewest((wanted = asked));
    if (from && from >= page.total) return load(Math.max(from - page.page_size, 0));
    offset = from;
    if (shown === (shown = JSON.stringify([offset, page]))) return;
    const hadFocus = view.contains(document.activeElement);
    fill(view, page.total ? [render(page), pager(page)] : h("div.empty", { role: "status" }, emptyView()));
    if (hadFocus) view.focus({ preventScroll: true });
  }

  function pager({ total, page_size: size }) {
    const turn = (by) => () => load(offset + by * size).then(() => view.scrollIntoView());
    const range = `${number(offset + 1)}–${number(Math.min(offset + size, total))} of ${number(total)}`;
    return (
      total > size &&
      h(
        "div.spread",
        h("p.muted", range),
        h(
          "div.actions",
          button("", "Previous", turn(-1), { disabled: !offset }),
          button("", "Next", turn(1), { disabled: offset + size >= total }),
        ),
      )
    );
  }

  return { view, load };
}
