// Making a point of what is selected in a source, or of the whole passage if nothing is.

import { ofSubject, post } from "../api.js";
import { attempt, button, fill, h } from "../dom.js";
import { whileHere } from "../visit.js";
import { addPoint } from "./editor.js";

const BLOCKS = "p, li, tr, div, pre, br";

/**
 * `source` is the passage's place, as in a Source cell. `save` and `beside` are as `addPoint` takes them.
 * `whole` is the label while nothing is selected. What is marked `data-unquoted` is never taken.
 */
export function passageButton(subject, passage, { source, beside, save, whole = "Make a point of this passage" }) {
  const trouble = h("div");
  const make = () =>
    attempt(fill(trouble), async () => {
      const pieces = [...piecesIn(passage, selectedIn(passage))];
      const add = whileHere(addPoint);
      const { answer } = await post(ofSubject(subject, "/selection"), { pieces });
      await add(subject, save, { beside, answer, source });
    });
  // A press would otherwise end the selection before the click is heard.
  const control = button(".quiet", "", make, { onpointerdown: (event) => event.preventDefault() });
  const view = h("div.from-passage", control, trouble);
  function label() {
    const hasSelection = view.classList.toggle("has-selection", Boolean(selectedIn(passage)));
    control.textContent = hasSelection ? "Make a point of the selected words" : whole;
  }
  document.addEventListener("selectionchange", function follow() {
    if (!control.isConnected) document.removeEventListener("selectionchange", follow);
    label();
  });
  label();
  return view;
}

function selectedIn(passage) {
  const selection = getSelection();
  const range = selection.isCollapsed ? null : selection.getRangeAt(0);
  return range?.intersectsNode(passage) ? range : null;
}

/** A formula that the selection touches is taken whole. */
function* piecesIn(node, range) {
  if ((range && !range.intersectsNode(node)) || node.hasAttribute?.("data-unquoted")) return;
  if (node.nodeType === Node.TEXT_NODE) {
    const start = node === range?.startContainer ? range.startOffset : 0;
    const text = node.data.slice(start, node === range?.endContainer ? range.endOffset : undefined);
    yield [node.parentElement.closest("code, pre") ? "code" : "text", text];
  } else if (node.dataset?.latex) {
    yield ["maths", node.dataset.latex];
  } else {
    const isBlock = node.matches(BLOCKS);
    if (isBlock) yield ["break", ""];
    for (const child of node.childNodes) yield* piecesIn(child, range);
    if (isBlock) yield ["break", ""];
    else if (node.matches("td, th") && node.nextSibling) yield ["text", " | "];
  }
}
