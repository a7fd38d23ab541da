// A subject: what its material lacks, and then a tab for each kind of list.

import { get, ofSubject, post } from "../api.js";
import { attempt, button, fill, h, problem, refill } from "../dom.js";
import { examLink, studyLink, subjectLink } from "../links.js";
import { inline } from "../rich.js";
import { count, inDays, number } from "../words.js";
import { proposalsTab, unverifiedTab } from "./judging.js";
import { pointsTab, weakSpotsTab } from "./points.js";
import { chooseSession } from "./sessions.js";
import { uploader } from "./upload.js";

// On a phone, more would push the tabs' lists off the screen.
const GAPS_AT_FIRST = matchMedia("(width < 44rem)").matches ? 1 : 3;

const filesTab = ({ name, signal }) => ({
  view: h(
    "div.narrow.start",
    uploader(() => name, signal, name),
  ),
});

// Each takes `{name, query, signal, subject(), changed()}`, and gives `{view, refresh}`.
const TABS = {
  points: ["Points", pointsTab, (subject) => subject.points],
  weak: ["Weak spots", weakSpotsTab, (subject) => subject.weak_spots],
  unverified: ["Unverified", unverifiedTab, (subject) => subject.states.unverified],
  proposals: ["Proposals", proposalsTab, (subject) => subject.proposals],
  files: ["Add files", filesTab, () => 0],
};

export async function subject({ name, tab = "points", query, signal }) {
  if (!Object.hasOwn(TABS, tab)) throw new Error("There is no page at this address.");
  const cameByTab = Boolean(document.activeElement.closest(".tabs"));
  const top = h("div.stack");
  let data = await get(ofSubject(name));

  function showTop() {
    const isOpen = top.querySelector("details")?.open;
    refill(top, heading(data), troubles(data, refresh), coverage(data, isOpen), tabs(data, tab, cameByTab));
  }

  async function refresh() {
    [data] = await Promise.all([get(ofSubject(name)), panel.refresh?.()]);
    showTop();
  }

  const panel = await TABS[tab][1]({ name, query, signal, subject: () => data, changed: refresh });
  showTop();
  return { title: data.title, view: h("div.stack", top, panel.view), refresh, keepsScroll: cameByTab };
}

function heading(data) {
  const { due = 0, new: unseen = 0, blocked = 0 } = data.states;
  const facts = [`${number(due)} due`, `${number(unseen)} new`, blocked && `${number(blocked)} blocked`];
  const exam = h(
    "a",
    { href: examLink(data.name) },
    data.plan ? `exam ${inDays(data.plan.days_left)}` : "set an exam date",
  );
  return h(
    "div.spread",
    h(
      "div",
      h("h1", { dir: "auto", title: data.path }, data.title),
      h("p.muted", facts.filter(Boolean).join(" · "), " · ", exam),
    ),
    h(
      "div.actions",
      button("", "Other sessions", () => chooseSession(data)),
      h("a.button.primary", { href: studyLink(data.name) }, "Study"),
    ),
  );
}

function troubles({ name, problems, queued }, refresh) {
  const outcome = h("div");
  const retry = () =>
    attempt(outcome, async () => {
      const held = (await post(ofSubject(name, "/replay"))).answers.find(
        (answer) => answer.saved === "queued",
      );
      if (held) fill(outcome, h("p", held.reason));
      else await refresh();
    });
  return [
    problems.length > 0 && problem(problems.join("\n")),
    queued > 0 &&
      h(
        "div.notice.warning",
        h("p", `${count(queued, "answer")} queued: safe on disk, and not in the tracker yet.`),
        outcome,
        button("", "Save now", retry),
      ),
  ];
}

function coverage({ name, coverage: gaps }, isOpen) {
  const list = (items) =>
    h(
      "ul",
      items.map((gap) => h("li", inline(gap, name))),
    );
  const rest = gaps.slice(GAPS_AT_FIRST);
  return h(
    "section.card.coverage",
    h(
      "p",
      h("strong", { role: "heading", "aria-level": 2 }, "Coverage"),
      h(
        "span.muted",
        gaps.length ? "What you will not be asked, and why" : "No gaps are known in this material.",
      ),
    ),
    gaps.length > 0 && list(gaps.slice(0, GAPS_AT_FIRST)),
    rest.length > 0 && h("details", { open: isOpen }, h("summary", `${rest.length} more`), list(rest)),
  );
}

function tabs(data, chosen, takesFocus) {
  const link = ([tab, [label, , countIn]]) =>
    h(
      "a",
      {
        href: subjectLink(data.name, tab),
        "aria-current": tab === chosen && "page",
        "data-focus": tab === chosen && takesFocus,
      },
      label,
      countIn(data) > 0 && h("span.count", number(countIn(data))),
    );
  return h("nav.tabs", { "aria-label": "This subject" }, Object.entries(TABS).map(link));
}
