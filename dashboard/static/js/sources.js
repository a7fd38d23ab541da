// A point's sources: the passage, or for a PDF the page's own picture.

import { folderQuestions } from "./agreement.js";
import { get, loadPicture, ofSubject } from "./api.js";
import { button, fill, h } from "./dom.js";
import { rich } from "./rich.js";
import { capital } from "./words.js";

/** It stays hidden if there is nothing to show. */
export function sourcesOf(subject, point) {
  const pane = h("section.sources", { hidden: true, "aria-label": `Source of ${point}` });
  const show = (...parts) => (fill(pane, parts).hidden = false);
  const isUnread = ({ trouble, passage }) => trouble && passage.length === 0;
  const load = () =>
    get(ofSubject(subject, "/sources"), { point }).then(
      ({ sources }) =>
        sources.length > 0 &&
        show(chooser(subject, sources), sources.some(isUnread) && folderQuestions(subject, load)),
      (error) => show(h("p.muted", `The source can't be shown. ${error.message}`)),
    );
  load();
  return pane;
}

function chooser(subject, sources) {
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
      content(subject, source),
    );
  }
  choose(
    sources.find((source) => source.page) ?? sources.find((source) => source.passage.length) ?? sources[0],
  );
  return [h("div.chips", h("p.eyebrow", "Source"), tabs.length > 1 && tabs), body];
}

function content(subject, { file, page, place, passage }) {
  const text = rich(passage, subject);
  if (!page) return text;
  const image = h("img", { alt: `${file}, ${place}` });
  const zoom = (event) => {
    const isLarge = event.currentTarget.classList.toggle("enlarged");
    event.currentTarget.setAttribute("aria-pressed", isLarge);
  };
  const onkeydown = (event) => event.key === "Escape" && frame.matches(".enlarged") && frame.click();
  const onblur = () => frame.matches(".enlarged") && frame.click();
  const frame = button(".page", image, zoom, {
    onkeydown,
    onblur,
    "aria-label": `Enlarge ${place}`,
    "aria-pressed": "false",
  });
  const words = h("details", h("summary", "The page's text"), text);
  loadPicture(image, ofSubject(subject, "/page"), { file, page }).catch((error) => {
    frame.replaceWith(h("p.muted", error.message));
    words.open = true;
  });
  return [frame, words];
}
