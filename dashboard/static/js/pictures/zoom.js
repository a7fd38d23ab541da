// A frame in which a picture is enlarged and moved about: by buttons, keys, the wheel or fingers.

import { h } from "../dom.js";
import { keyed } from "../keys.js";

const STEP = 1.5;
const CLOSEST = 8;
const PART_OF_FRAME = 0.85; // the rest shows what the covers point to
const READABLE_PX = 900; // the width at which a slide's small labels, or a page's print, can be read

/**
 * `sheet` holds the loaded `image`, and whatever is laid over it. One pointer drags the picture, unless
 * `grab(event)` gives a gesture of its own, as `{move(event), end(), cancel()}`. Two fingers always pinch.
 */
export function zoomFrame(sheet, image, grab = () => null) {
  const frame = h("div.zoom-frame", { tabindex: 0, role: "group", "aria-label": "The picture" }, sheet);
  const pointers = new Map();
  let scale = 1; // at 1 the whole picture fits the frame
  let gesture = null;

  const widthAtFullHeight = () => (frame.offsetHeight * image.naturalWidth) / image.naturalHeight;
  const fitting = () => Math.min(frame.offsetWidth, widthAtFullHeight());
  const resize = () => (sheet.style.width = `${Math.floor(fitting() * scale)}px`);

  /** Fill the frame both ways, as far as reading needs, with all of a part in sight. Its edges are shares. */
  function fillFrame([left, top, right, bottom]) {
    const filling = Math.max(frame.offsetWidth, widthAtFullHeight());
    const showing = Math.min(frame.offsetWidth / (right - left), widthAtFullHeight() / (bottom - top));
    zoomTo(Math.min(filling, READABLE_PX, showing * PART_OF_FRAME) / fitting());
    frame.scrollTo(
      ((left + right) / 2) * frame.scrollWidth - frame.clientWidth / 2,
      ((top + bottom) / 2) * frame.scrollHeight - frame.clientHeight / 2,
    );
  }

  /** The spot under `x` and `y` stays there. */
  function zoomTo(wanted, { x, y } = middleOf(frame.getBoundingClientRect())) {
    const before = sheet.getBoundingClientRect();
    scale = Math.min(Math.max(wanted, 1), CLOSEST);
    resize();
    const after = sheet.getBoundingClientRect();
    const growth = after.width / before.width;
    frame.scrollBy(after.left + (x - before.left) * growth - x, after.top + (y - before.top) * growth - y);
  }

  function onMove(event) {
    if (!pointers.has(event.pointerId)) return;
    const before = spreadOf(pointers);
    pointers.set(event.pointerId, event);
    if (gesture) return gesture.move(event);
    const after = spreadOf(pointers);
    frame.scrollBy(before.x - after.x, before.y - after.y);
    if (before.apart && after.apart) zoomTo((scale * after.apart) / before.apart, after);
  }

  function letGo(how) {
    gesture?.[how]();
    gesture = null;
  }

  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    if (pointers.size === 1) gesture = grab(event);
    else letGo("cancel");
  });
  frame.addEventListener("pointermove", onMove);
  frame.addEventListener("pointerup", (event) => pointers.delete(event.pointerId) && letGo("end"));
  frame.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && letGo("cancel"));
  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // a pinch on a touchpad comes with Control too
    event.preventDefault();
    zoomTo(scale * STEP ** Math.max(Math.min(-event.deltaY / 40, 1), -1), event);
  });
  new ResizeObserver(() => requestAnimationFrame(resize)).observe(frame);

  const controls = [
    keyed(".zoom", "−", "-", () => zoomTo(scale / STEP), { "aria-label": "Zoom out", "data-repeats": true }),
    keyed(".zoom", "+", "+ =", () => zoomTo(scale * STEP), { "aria-label": "Zoom in", "data-repeats": true }),
    keyed("", "Fit", "0", () => zoomTo(1)),
  ];
  return { frame, controls, fillFrame, toggle: (spot) => zoomTo(scale > 1 ? 1 : STEP * 2, spot) };
}

const middleOf = (box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 });

/** The middle of the first two pointers, and how far apart they are. */
function spreadOf(pointers) {
  const [one, other = one] = pointers.values();
  const apart = Math.hypot(one.x - other.x, one.y - other.y);
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, apart };
}
