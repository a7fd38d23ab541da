// A subject: how much of its course it covers, and then a tab for each kind of list.

import { folderQuestions } from "../agreement.js";
import { get, newest, ofSubject, post } from "../api.js";
import { attempt, button, fill, h, problem, refill } from "../dom.js";
import { changer } from "../editing/changes.js";
import { examLink, readLink, studyLink, subjectLink } from "../links.js";
import { offerToMend } from "../mending.js";
import { picturesTab } from "../pictures/gallery.js";
import { redatingOffer } from "../redating.js";
import { count, inDays, number } from "../words.js";
import { buildTab } from "./build.js";
import { coverageCard } from "./coverage.js";
import { filesTab } from "./files.js";
import { manageTab } from "./manage.js";
import { papersTab } from "./papers.js";
import { pointsTab, weakSpotsTab } from "./points.js";
import { proposalsTab } from "./proposals.js";
import { readinessCard } from "./readiness.js";
import { chooseSession } from "./sessions.js";
import { unverifiedTab } from "./unverified.js";

// Each takes `{name, query, signal, subject(), changed(), changes}`, and gives `{view, refresh}`.
const TABS = {
  points: ["Points", pointsTab, (subject) => subject.points],
  weak: ["Weak spots", weakSpotsTab, (subject) => subject.weak_spots],
  unverified: ["Unverified", unverifiedTab, (subject) => subject.states.unverified],
  proposals: ["Proposals", proposalsTab, (subject) => subject.proposals],
  pictures: ["Pictures", picturesTab, () => 0],
  papers: ["Papers", papersTab, () => 0],
  files: ["Files", filesTab, () => 0],
  build: ["Build", buildTab, () => 0],
  manage: ["Manage", manageTab, () => 0],
};

export async function subject({ name, tab = "points", query, signal }) {
  if (!Object.hasOwn(TABS, tab)) throw new Error("There is no page at this address.");
  const cameByTab = Boolean(document.activeElement.closest(".tabs"));
  const [top, outlook, nav] = [h("div.stack"), h("div"), h("div")];
  const load = newest(() => get(ofSubject(name)));
  let shown, planShown;
  let data = await load();

  function showTop() {
    // A control that is replaced between the press and the release gets no click.
    if (shown === (shown = JSON.stringify(data))) return;
    refill(top, heading(data), troubles(data, refresh));
    // Working out readiness takes seconds in a large subject, so not every edit asks for it.
    if (planShown !== (planShown = JSON.stringify(data.plan))) refill(outlook, readinessCard(data));
    refill(nav, tabs(data, tab, cameByTab));
  }

  async function refresh() {
    data = await load();
    await panel.refresh?.();
    showTop();
    coverage.load();
  }

  const changes = changer(name, async (call) => {
    const made = await call();
    await refresh().catch(() => {}); // the change is made, and must not look as if it had failed
    return made;
  });
  const panel = await TABS[tab][1]({ name, query, signal, subject: () => data, changed: refresh, changes });
  const coverage = coverageCard(name);
  showTop();
  coverage.load();
  const view = h(
    "div.stack",
    top,
    folderQuestions(name, refresh),
    outlook,
    coverage.view,
    nav,
    panel.view,
    changes.view,
  );
  return { title: data.title, view, refresh, keepsScroll: cameByTab };
}

function heading(data) {
  const { due = 0, new: unseen = 0, blocked = 0 } = data.states;
  const facts = [`${number(due)} due`, `${number(unseen)} new`, blocked && `${number(blocked)} waiting on other points`];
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
      h("a.button", { href: readLink(data.name) }, "Read"),
      button("", "Other sessions", () => chooseSession(data)),
      h("a.button.primary", { href: studyLink(data.name) }, "Study"),
    ),
  );
}

function troubles({ name, problems, queued, future, mending }, refresh) {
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
    offerToMend(name, mending),
    problems.length > 0 && problem(problems.join("\n")),
    future && redatingOffer(name, future, refresh),
    queued > 0 &&
      h(
        "div.notice.warning",
        h("p", `${count(queued, "answer")} queued: safe on disk, and not in the tracker yet.`),
        outcome,
        button("", "Save now", retry),
      ),
  ];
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
