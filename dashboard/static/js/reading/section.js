// One section of a file: its passages, each marked by its points, and what can be done with it.

import { button, h } from "../dom.js";
import { passageButton } from "../editing/passage.js";
import { studyLink } from "../links.js";
import { figureLoader } from "../pictures/editor.js";
import { enlargeable, openPicture } from "../pictures/viewer.js";
import { inline, rich } from "../rich.js";
import { masteryView } from "../subject/point.js";
import { capital } from "../words.js";

const BLOCKS = ["code", "maths", "table"];
const UNQUOTED = ["heading", "picture", "withheld"];

export function sectionView(section, { title, leads_to_points: leads }, { name, file, save, open, leave, waysOut }) {
  const { number, place, source, topic, tally, unread, pages } = section;
  const viewOf = (passage) => passageView(passage, name, leads && open);
  const [passages, folded] = [section.passages.map(viewOf), section.folded.map(viewOf)];
  // The file's title is over the page already.
  const repeatsTitle = number === 1 && passages[0]?.matches(".is-heading") && passages[0].textContent === title;
  const body = h("div.passages", passages.slice(repeatsTitle ? 1 : 0));
  const lacking = unread && h("p.help", { "data-unquoted": true }, unread);
  const summary = h("summary", { "data-unquoted": true }, "The page's text");
  body.append(folded.length ? h("details", summary, folded, lacking) : lacking);
  const ask = { href: studyLink(name, { topic, file, section: number }), onclick: () => leave(number) };
  const hasText = [...section.passages, ...section.folded].some((one) => !UNQUOTED.includes(one.kind));
  const page = (one) => button(".link", `See page ${one.place}`, () => openPicture(one.name, figureLoader(name, one)));
  return h(
    "section",
    { "data-section": number, tabindex: -1, "aria-label": section.title },
    h("p.place", h("span", capital(place)), h("span", capital(tally)), pages.map(page)),
    body,
    h(
      "div.actions.after",
      section.passages.every((one) => one.kind === "withheld") && waysOut(),
      topic && h("a.button.ask", ask, "Ask me on this section"),
      hasText && passageButton(name, body, { source, save, whole: "Make a point" }),
    ),
  );
}

function passageView({ kind, depth, marker, nodes, picture, level, points }, name, open) {
  const isListed = depth > 0 && kind !== "heading";
  const words = { dir: "auto", "data-marker": isListed && marker && (marker === "-" ? "•" : `${marker}.`) };
  const content = picture
    ? pictureView(name, picture)
    : BLOCKS.includes(kind)
      ? rich(nodes, name)
      : h(kind === "heading" ? (depth > 2 ? "h3" : "h2") : "p.rich", inline(nodes, name));
  return h(
    `div.passage.is-${kind}${isListed ? ".listed" : ""}`,
    { "data-level": level, "--depth": isListed ? depth : null },
    h("div.words", { ...words, "data-unquoted": UNQUOTED.includes(kind) }, content),
    points.length > 0 && h("div.its-points", { "data-unquoted": true }, points.map((one) => markView(one, open))),
  );
}

function markView(point, open) {
  const label = [h("span", { "aria-hidden": "true" }, masteryView(point)), `${point.id} ${point.mastery}`];
  return open ? button(".mark", label, () => open(point.id)) : h("span.mark", label);
}

/** It is fetched when it nears the screen, since a PDF's page takes a moment to draw. */
function pictureView(name, picture) {
  const load = figureLoader(name, picture);
  const image = h("img", { alt: picture.name });
  const isNear = new Promise((resolve) => {
    const watcher = new IntersectionObserver(
      (entries) => entries.some((one) => one.isIntersecting) && resolve(watcher.disconnect()),
      { rootMargin: "800px" },
    );
    watcher.observe(image);
  });
  const absent = (error) => h("span.absent", { title: error.message }, `${picture.name} can't be shown`);
  return enlargeable(image, (into) => (into === image ? isNear.then(() => load(into)) : load(into)), absent);
}
