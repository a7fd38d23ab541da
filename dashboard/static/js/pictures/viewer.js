// A picture on a page, which opens at the size of the window.

import { attempt, button, fill, h, openDialog } from "../dom.js";
import { zoomFrame } from "./zoom.js";

const SMALL_PX = 240; // a sign or a formula within a line is narrower
const coversOn = new WeakMap(); // a promise of them, for each picture's button

const isAStrip = (image) => image.naturalWidth > 3 * image.naturalHeight;

/** A dialog that fills the window, and its body. */
export function openScreen(title) {
  const body = h("div.screen-body", h("p.muted.late", "Loading …"));
  const dialog = openDialog(title, body);
  dialog.classList.add("screen");
  return { dialog, body };
}

/** `load(image)` fills an image element. `actions` are shown beside the zoom's own buttons.
 * It opens with `part` in sight, and with `marks` laid over it. */
export function openPicture(title, load, actions = () => null, part = [0, 0, 0, 0], marks = []) {
  const { dialog, body } = openScreen(title);
  const image = h("img", { alt: title, draggable: "false" });
  attempt(body, async () => {
    await load(image);
    const { frame, controls, fillFrame, toggle } = zoomFrame(h("div.sheet", image, marks), image);
    frame.addEventListener("dblclick", toggle);
    fill(body, frame, h("div.actions", controls, actions(dialog)));
    fillFrame(part);
    frame.focus();
  });
}

/** A button that shows the picture, and enlarges it. If it can't be loaded, `absent(error)` takes its place. */
export function enlargeable(image, load, absent, actions) {
  /** It opens on its covers, or else at the spot that was pressed, or from the keyboard at its start. */
  async function open({ detail, x, y }) {
    const { left, top, width, height } = image.getBoundingClientRect();
    const spot = detail ? [(x - left) / width, (y - top) / height] : [0, 0];
    const covers = await coversOn.get(view);
    if (!view.isConnected) return;
    const marks = [...view.querySelectorAll(".was-covered")].map((mark) => mark.cloneNode(true));
    openPicture(image.alt, load, actions, covers.length ? around(covers) : [...spot, ...spot], marks);
  }
  const view = button(".picture", image, open, {
    "aria-label": `Enlarge: ${image.alt}`,
    // A click leaves the focus where it was, so that Enter still answers or saves afterwards.
    onmousedown: (event) => event.preventDefault(),
  });
  function loaded(covers) {
    if (isAStrip(image)) letScroll(view);
    view.classList.toggle("enlarges", image.naturalWidth >= SMALL_PX);
    return covers ?? [];
  }
  coversOn.set(
    view,
    load(image).then(loaded, (error) => (view.replaceWith(absent(error)), [])),
  );
  return view;
}

/** Number the labels on a key's uncovered picture, so that it can stand without the covered one. */
export async function numberLabels(covered, uncovered) {
  const [covers] = await Promise.all([coversOn.get(covered), coversOn.get(uncovered)]);
  if (!covers?.length || !uncovered?.isConnected) return;
  coversOn.set(uncovered, covers);
  uncovered.append(h("span.numbered", uncovered.querySelector("img"), covers.map(outlineOf)));
}

function outlineOf([number, [left, top, right, bottom]]) {
  const mark = h("span.was-covered", { "data-number": number });
  mark.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${share * 100}%`).join(" ");
  mark.classList.toggle("leftmost", left < 0.04);
  return mark;
}

const around = (covers) =>
  [Math.min, Math.min, Math.max, Math.max].map((most, edge) => most(...covers.map(([, box]) => box[edge])));

/** A few lines cut from a page would be too small to read at a phone's width. */
function letScroll(view) {
  const strip = h("span.scrolls.strip");
  view.replaceWith(strip);
  strip.append(view);
}
