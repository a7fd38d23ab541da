// A picture on a page, which opens at the size of the window.

import { attempt, button, fill, h, openDialog } from "../dom.js";
import { zoomFrame } from "./zoom.js";

const isAStrip = (image) => image.naturalWidth > 3 * image.naturalHeight;

/** A dialog that fills the window, and its body. */
export function openScreen(title) {
  const body = h("div.screen-body", h("p.muted.late", "Loading …"));
  const dialog = openDialog(title, body);
  dialog.classList.add("screen");
  return { dialog, body };
}

/** `load(image)` fills an image element. `actions` are shown beside the zoom's own buttons. */
export function openPicture(title, load, actions = () => null, spot = [0, 0]) {
  const { dialog, body } = openScreen(title);
  const image = h("img", { alt: title, draggable: "false" });
  attempt(body, async () => {
    await load(image);
    const { frame, controls, fillFrame, toggle } = zoomFrame(h("div.sheet", image), image);
    frame.addEventListener("dblclick", toggle);
    fill(body, frame, h("div.actions", controls, actions(dialog)));
    fillFrame(spot);
    frame.focus();
  });
}

/** A button that shows the picture, and enlarges it. If it can't be loaded, `absent(error)` takes its place. */
export function enlargeable(image, load, absent, actions) {
  /** It opens at the spot that was pressed, or from the keyboard at its start. */
  function open({ detail, x, y }) {
    const { left, top, width, height } = image.getBoundingClientRect();
    openPicture(image.alt, load, actions, detail ? [(x - left) / width, (y - top) / height] : undefined);
  }
  const view = button(".picture", image, open, {
    "aria-label": `Enlarge: ${image.alt}`,
    // A click leaves the focus where it was, so that Enter still answers or saves afterwards.
    onmousedown: (event) => event.preventDefault(),
  });
  load(image).then(
    () => isAStrip(image) && letScroll(view),
    (error) => view.replaceWith(absent(error)),
  );
  return view;
}

/** A few lines cut from a page would be too small to read at a phone's width. */
function letScroll(view) {
  const strip = h("span.scrolls.strip");
  view.replaceWith(strip);
  strip.append(view);
}
