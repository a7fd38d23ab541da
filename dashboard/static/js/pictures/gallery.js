// The course's pictures and PDF pages, from which the learner picks one to cover.

import { get, ofSubject } from "../api.js";
import { attempt, button, fill, h, select } from "../dom.js";
import { paged } from "../subject/paged.js";
import { openPoint } from "../subject/point.js";
import { hasLeft } from "../visit.js";
import { coverPicture, figureLoader } from "./editor.js";

export async function picturesTab(context) {
  const { name, signal, changes } = context;
  const [chooser, trouble] = [h("div"), h("div")];
  let file = "";

  async function fetchPage(offset) {
    const page = await get(ofSubject(name, "/figures"), { file, offset });
    const files = Object.entries(page.files).map(([one, count]) => [one, `${one} (${count})`]);
    if (!chooser.firstChild && files.length > 1) {
      fill(chooser, select({ "aria-label": "File", onchange }, [["", "Every file"], ...files]));
    }
    return page;
  }

  function onchange({ target }) {
    file = target.value;
    attempt(trouble, () => list.load(0));
  }

  async function saved(change) {
    await changes.follow(change);
    if (!hasLeft(signal)) openPoint(context, change.point);
  }

  function tile(picture) {
    const image = h("img", { alt: "" });
    figureLoader(name, picture, true)(image).catch((error) => image.replaceWith(h("span.absent", error.message)));
    const parts = [image, h("span.help", picture.name)];
    return h("li", button(".tile", parts, () => coverPicture(name, picture, saved)));
  }

  const list = paged(
    fetchPage,
    ({ pictures }) => h("ul.gallery", pictures.map(tile)),
    () => "This course has no pictures or PDF pages.",
  );
  await list.load();
  const lead = h("p.muted", "Choose a picture and cover its labels, to make a point that asks for them.");
  return { view: h("div.stack.close", h("div.spread", lead, chooser), trouble, list.view) };
}
