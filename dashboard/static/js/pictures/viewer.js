// A picture on a page, which opens at the size of the window.

import { attempt, button, fill, h, openDialog } from "../dom.js";
import { zoomFrame } from "./zoom.js";

/** A dialog that fills the window, and its body. */
export function openScreen(title) {
  const body = h("div.screen-body", h("p.muted.late", "Loading …"));
  const dialog = openDialog(title, body);
  dialog.classList.add("screen");
  return { dialog, body };
}

/** `load(image)` fills an image element. `actions` are shown beside the zoom's own buttons. */
export function openPicture(title, load, actions = () => null) {
  const { dialog, body } = openScreen(title);
  const image = h("img", { alt: title, draggable: "false" });
  attempt(body, async () => {
    await load(image);
    const { frame, controls, toggle } = zoomFrame(h("div.sheet", image), image);
    frame.addEventListener("dblclick", toggle);
    fill(body, frame, h("div.actions", controls, actions(dialog)));
    frame.focus();
  });
}

/** A button that shows the picture, and enlarges it. If it can't be loaded, `absent(error)` takes its place. */
export function enlargeable(image, load, absent, actions) {
  const view = button(".picture", image, () => openPicture(image.alt, load, actions), {
    "aria-label": `Enlarge: ${image.alt}`,
    // A click leaves the focus where it was, so that Enter still answers or saves afterwards.
    onmousedown: (event) => event.preventDefault(),
  });
  load(image).catch((error) => view.replaceWith(absent(error)));
  return view;
}
