// Coverage: the share of sections that have a point and, folded away, the lectures and the gaps.

import { get, ofSubject } from "../api.js";
import { fill, h, problem } from "../dom.js";
import { readLink } from "../links.js";
import { inline } from "../rich.js";
import { capital, number } from "../words.js";
import { stepButtons } from "./steps.js";

const GAPS_AT_FIRST = 5;

// Drawn at once on the next tab, so that the tabs don't move under the pointer while it is worked out again.
let last = {};

export function coverageCard(name) {
  const view = h("section.card.coverage", { "aria-label": "Coverage" });
  let [isLoading, isStale, shown] = [false, false, ""];

  function draw(found) {
    if (shown === (shown = JSON.stringify(found))) return;
    const opened = [...view.querySelectorAll("details[open]")].map((one) => one.dataset.fold);
    fill(view, contents(name, found));
    for (const one of view.querySelectorAll("details")) one.open ||= opened.includes(one.dataset.fold);
  }

  /** One request at a time, since a build changes the tracker faster than a large course is read. */
  async function load() {
    isStale = isLoading;
    if (isLoading) return;
    isLoading = true;
    try {
      last = { name, found: await get(ofSubject(name, "/coverage")) };
      draw(last.found);
    } catch (error) {
      shown = "";
      fill(view, headline(""), problem(error.message));
    }
    isLoading = false;
    if (isStale) load();
  }

  if (last.name === name) draw(last.found);
  else fill(view, headline("Working it out …"));
  return { view, load };
}

const headline = (words) =>
  h("p", h("strong", { role: "heading", "aria-level": 2 }, "Coverage"), " ", h("span.muted", words));

const meter = ({ covered, sections }) => h("div.meter", h("span", { "--share": covered / sections }));

const fold = (title, total, body, open = false) =>
  h("details", { "data-fold": title, open }, h("summary", title, h("span.count", number(total))), body);

function contents(name, { share, lectures, causes, own_lines: own, left_out: leftOut, to_read: toRead }) {
  const byCause = ({ heading, groups }) =>
    fold(
      heading,
      groups.flatMap((one) => one.gaps).length,
      groups.map((one) => group(name, one, toRead)),
    );
  const ownLines = bullets(own.map((line) => inline(line, name)));
  return [
    headline(capital(share.words)),
    share.sections > 0 && meter(share),
    h(
      "div.folds",
      lectures.length > 1 && fold("By lecture", lectures.length, h("ol.lectures", lectures.map(lecture))),
      causes.map(byCause),
      own.length > 0 && fold("Noted in the tracker", own.length, ownLines, own.length <= GAPS_AT_FIRST),
    ),
    leftOut && h("p.help", leftOut),
  ];
}

function bullets(items) {
  return h(
    "ul",
    items.map((item) => h("li", { dir: "auto" }, item)),
  );
}

function lecture({ title, ...share }) {
  const figures = h("span.muted", `${number(share.covered)} of ${number(share.sections)}`);
  return h("li", h("span", { dir: "auto" }, title), figures, meter(share));
}

function group(name, { gaps: said, next }, toRead) {
  const gaps = said.map((gap) => [gap, toRead[gap] && [" ", h("a", { href: readLink(name, toRead[gap]) }, "Read it")]]);
  const rest = gaps.slice(GAPS_AT_FIRST);
  return h(
    "div.gaps",
    h(
      "div",
      bullets(gaps.slice(0, GAPS_AT_FIRST)),
      rest.length > 0 &&
        h("details", { "data-fold": rest[0][0] }, h("summary", `${number(rest.length)} more`), bullets(rest)),
    ),
    h("div.remedy", h("p", next.words), h("div.actions", stepButtons(name, next))),
  );
}
