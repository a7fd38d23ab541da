// Draw, move, resize and remove the covers on a picture. The server makes the point from them.

import { get, loadPicture, ofSubject, send } from "../api.js";
import { attempt, button, field, fill, h } from "../dom.js";
import { keyed } from "../keys.js";
import { SMALLEST, between, coverView, moved, stretched } from "./cover.js";
import { openScreen } from "./viewer.js";
import { zoomFrame } from "./zoom.js";

const SHORTEST_DRAG = 8; // pixels: less is a tap

const isADrag = (start, end) => Math.hypot(end.x - start.x, end.y - start.y) >= SHORTEST_DRAG;

export const figureLoader = (subject, { file, place, figure }, small) => (image) =>
  loadPicture(image, ofSubject(subject, "/figure"), { file, place, figure, small });

/** Make a point of one of the course's pictures. `saved` is given the change, with its `point`. */
export function coverPicture(subject, picture, saved) {
  const { file, place, figure } = picture;
  const save = (drawing) => send("POST", ofSubject(subject, "/covers"), { file, place, figure, ...drawing });
  openEditor("Cover the labels", figureLoader(subject, picture), { covers: [], title: "" }, save, saved);
}

/** A button that mends a point's covers. It stays hidden if the point has none. */
export function mendButton(subject, point, saved) {
  const view = button(".mend", "Mend the covers", null, { hidden: true });
  get(ofSubject(subject, "/covers"), { point }).then(
    ({ picture, version, ...drawing }) => {
      const load = (image) => loadPicture(image, ofSubject(subject, "/picture"), { file: picture });
      const save = (mended) => send("PUT", ofSubject(subject, "/covers"), { point, version, ...mended });
      view.hidden = drawing.covers.length === 0;
      view.onclick = () => openEditor(`Covers of ${point}`, load, structuredClone(drawing), save, saved);
    },
    () => {}, // the page that holds it says what is wrong
  );
  return view;
}

function openEditor(heading, load, drawing, save, saved) {
  const { dialog, body } = openScreen(heading);
  const image = h("img", { alt: "The uncovered picture", draggable: "false" });
  const [sheet, list, trouble] = [h("div.sheet.drawing", image), h("ol.cover-list"), h("div")];
  const title = h("input", { type: "text", dir: "auto", maxlength: 200, value: drawing.title });
  const { frame, controls } = zoomFrame(sheet, image, grab);
  const covers = [];
  const drawn = () => ({ title: title.value, covers: covers.map((cover) => cover.data) });

  function add(data) {
    const cover = coverView({ label: "", is_asked: true, ...data }, { choose, remove, renumber });
    covers.push(cover);
    sheet.append(cover.box);
    list.append(cover.line);
    renumber();
    return cover;
  }

  function remove(cover) {
    covers.splice(covers.indexOf(cover), 1);
    cover.box.remove();
    cover.line.remove();
    renumber();
    frame.focus();
  }

  function renumber() {
    let count = 0;
    for (const cover of covers) cover.show(cover.data.is_asked && ++count);
  }

  function choose(chosen) {
    for (const cover of covers) {
      for (const part of [cover.box, cover.line]) part.classList.toggle("chosen", cover === chosen);
    }
    chosen.line.scrollIntoView({ block: "nearest" });
  }

  function spotOf({ x, y }) {
    const { left, top, width, height } = sheet.getBoundingClientRect();
    return [between(0, (x - left) / width, 1), between(0, (y - top) / height, 1)];
  }

  function addInView() {
    const view = frame.getBoundingClientRect();
    const [x, y] = [view.left + view.width / 2, view.top + view.height / 2];
    add({ box: [...spotOf({ x: x - 40, y: y - 14 }), ...spotOf({ x: x + 40, y: y + 14 })] }).box.focus();
  }

  function grab(start) {
    const held = covers.find((cover) => cover.box.contains(start.target));
    if (!held) return sheet.contains(start.target) ? drawFrom(start) : null;
    const [before, change] = [held.data.box, start.target.matches(".cover-corner") ? stretched : moved];
    const { width, height } = sheet.getBoundingClientRect();
    let hasBegun = false; // a tap that only chooses a cover must not uncover a letter
    function move({ x, y }) {
      hasBegun ||= isADrag(start, { x, y });
      if (hasBegun) held.place(change(before, (x - start.x) / width, (y - start.y) / height));
    }
    choose(held);
    return {
      move,
      end: () => held.box.focus({ preventScroll: true }),
      cancel: () => held.place(before),
    };
  }

  function drawFrom(start) {
    const [left, top] = spotOf(start);
    let cover = null;
    function move(event) {
      if (!cover && !isADrag(start, event)) return;
      const [x, y] = spotOf(event);
      const box = [Math.min(left, x), Math.min(top, y), Math.max(left, x), Math.max(top, y)];
      (cover ??= add({ box })).place(box);
    }
    function end() {
      const [left, top, right, bottom] = cover.data.box;
      if (Math.min(right - left, bottom - top) < SMALLEST / 2) remove(cover);
      else cover.box.focus({ preventScroll: true });
    }
    return { move, end: () => cover && end(), cancel: () => cover && remove(cover) };
  }

  const saving = button(".primary", "Save", async () => {
    saving.disabled = true;
    await attempt(trouble, async () => {
      const change = await save(drawn());
      dialog.close();
      await saved(change);
    });
    saving.disabled = false;
  });

  drawing.covers.forEach(add);
  const opened = JSON.stringify(drawn());
  const isUnsaved = () => dialog.isConnected && JSON.stringify(drawn()) !== opened;
  dialog.addEventListener("cancel", (event) => {
    if (isUnsaved() && !confirm("Leave without saving these covers?")) event.preventDefault();
  });
  const onUnload = (event) => isUnsaved() && event.preventDefault();
  addEventListener("beforeunload", onUnload);
  dialog.addEventListener("close", () => removeEventListener("beforeunload", onUnload));
  attempt(body, async () => {
    await load(image);
    const tools = h("div.actions", controls, keyed("", "Add a cover", "a", addInView));
    const panel = h("div.cover-panel.stack.close", list, help(), field("Title, if you want one", title));
    fill(body, frame, h("div.cover-side", tools, panel, trouble, saving)).classList.add("editing");
    frame.focus();
  });
}

const help = () =>
  h(
    "p.help",
    "Drag over a label to cover it. Drag a cover to move it, or its corner to resize it. ",
    h("span.for-fingers", "Two fingers zoom and move the picture. "),
    h(
      "span.for-keys",
      { id: "cover-keys" },
      "Arrows move a cover, and with Shift resize it. Enter names it, and Delete removes it. ",
    ),
    "A cover with no name is checked against the picture.",
  );
