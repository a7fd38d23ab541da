// A point's sources: the passage with its pictures, or for a PDF the page's own picture.

import { folderQuestions } from "./agreement.js";
import { get, ofSubject } from "./api.js";
import { button, fill, h } from "./dom.js";
import { passageButton } from "./editing/passage.js";
import { coverPicture, figureLoader } from "./pictures/editor.js";
import { enlargeable } from "./pictures/viewer.js";
import { rich } from "./rich.js";
import { capital } from "./words.js";

/** It stays hidden if there is nothing to show. With `save`, a passage can be made a point. */
export function sourcesOf(subject, point, save) {
  const pane = h("section.sources", { hidden: true, "aria-label": `Source of ${point}` });
  const show = (...parts) => (fill(pane, parts).hidden = false);
  const isUnread = ({ trouble, passage }) => trouble && passage.length === 0;
  const load = () =>
    get(ofSubject(subject, "/sources"), { point }).then(
      ({ sources }) =>
        sources.length > 0 &&
        show(chooser(subject, sources, save && { beside: point, save }), sources.some(isUnread) && folderQuestions(subject, load)),
      (error) => show(h("p.muted", `The source can't be shown. ${error.message}`)),
    );
  load();
  return pane;
}

function chooser(subject, sources, adding) {
  const body = h("div.source");
  const tabs = sources.map((source) =>
    button(".chip", source.place, () => choose(source), { title: source.file }),
  );
  function choose(source) {
    tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", sources[at] === source));
    const file = h(
      "p.help",
      { title: source.file },
      source.file.split("/").at(-1),
      tabs.length === 1 && `, ${source.place}`,
    );
    fill(
      body,
      file,
      source.trouble && h("p.notice.warning", `${capital(source.trouble)}.`),
      content(subject, source, adding),
    );
  }
  choose(
    sources.find((source) => source.page) ??
      sources.find((source) => source.passage.length || source.pictures.length) ??
      sources[0],
  );
  return [h("div.chips", h("p.eyebrow", "Source"), tabs.length > 1 && tabs), body];
}

function content(subject, { source, page, pictures, passage }, adding) {
  const drawn = rich(passage, subject);
  const text = [drawn, adding && passage.length > 0 && passageButton(subject, drawn, { source, ...adding })];
  const words = page && pictures.length ? h("details", h("summary", "The page's text"), text) : text;
  const news = h("p.good", { role: "status", hidden: true });
  const saved = ({ point }) => (fill(news, `Your covers are now point ${point}.`).hidden = false);
  function absent(error) {
    words.open = true;
    return h("p.muted", error.message);
  }
  function shown(picture) {
    const cover = (viewer) =>
      button("", "Cover its labels", () => (viewer.close(), coverPicture(subject, picture, saved)));
    return enlargeable(h("img", { alt: picture.name }), figureLoader(subject, picture), absent, cover);
  }
  return page ? [pictures.map(shown), news, words] : [words, pictures.map(shown), news];
}
