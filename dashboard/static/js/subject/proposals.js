// A model's proposals, with one confirmation for a lecture or for them all.

import { get, newest, ofSubject, post } from "../api.js";
import { attempt, button, fill, h, problem } from "../dom.js";
import { studyLink, subjectLink } from "../links.js";
import { hasLeft } from "../visit.js";
import { count, number } from "../words.js";
import { pairCard, pointRow } from "./proposal.js";

const INTRO = "None of these is asked until you confirm it. Those left out are dropped.";

export async function proposalsTab({ name, signal, changed }) {
  const status = h("div.confirmed", { role: "status", tabindex: -1 });
  const view = h("div.stack.close");
  const leftOut = new Set();
  const fetchNewest = newest(async (number) => [number, await get(ofSubject(name, "/lectures"), { number })]);
  let [wanted, isBusy] = [0, false];
  let [page, opened] = [null, {}];

  async function load() {
    const [asked, fresh] = await fetchNewest(wanted);
    if (asked === wanted) wanted = fresh.open;
    if (JSON.stringify(fresh) === JSON.stringify(page)) return;
    page = fresh;
    const focused = view.contains(document.activeElement) && document.activeElement;
    const listed = page.lectures.map(lecture);
    fill(view, listed.length ? [overAll(), h("ol.stack.close", listed)] : empty(name));
    if (focused) focused.focus({ preventScroll: true });
    countLeftOut();
  }

  /** `work` saves something, and gives what is to be said of it. */
  async function save(work) {
    if (isBusy) return;
    isBusy = view.ariaBusy = true;
    const said = await work().then(
      (parts) => h("div.notice.spread", parts),
      (error) => problem(error.message),
    );
    await changed().catch(() => {}); // the page's own watch says what is wrong with a tracker
    fill(status, said); // only now, or its Undo would be on the screen before it works
    isBusy = view.ariaBusy = false;
  }

  function confirm(points, trust) {
    const body = { points, leaving_out: points.filter((id) => leftOut.has(id)), trusting_captions: trust };
    const from = wanted;
    const undo = () =>
      save(async () => {
        const { words } = await post(ofSubject(name, "/confirmation/undo"));
        wanted = from;
        return h("p", words);
      }).then(showStatus);
    return save(async () => {
      const { words } = await post(ofSubject(name, "/confirmation"), body);
      const study = h("a.button", { href: studyLink(name) }, "Study now");
      return [h("p", words), h("div.actions", button("", "Undo", undo), study)];
    }).then(showStatus);
  }

  // The focus leaves the buttons, so that a second Enter confirms nothing more.
  function showStatus() {
    if (hasLeft(signal)) return;
    status.focus({ preventScroll: true });
    document.querySelector(".tabs")?.scrollIntoView({ block: "start" });
  }

  const decide = (body, said) =>
    save(async () => (await post(ofSubject(name, "/proposals"), body), h("p", said)));

  function controls(selector, label, lectures) {
    const points = lectures.flatMap((one) => one.points);
    const spoken = lectures.reduce((sum, one) => sum + one.from_captions, 0);
    const trust = h("input", { type: "checkbox" });
    const where = lectures.length > 1 ? " in all lectures" : "";
    const help = `Ask the ${count(spoken, "point")} that nothing written bears out. Captions can mishear.`;
    return [
      spoken > 0 && h("label.check", trust, h("span", `Trust the captions${where}`, h("span.help", help))),
      h(
        "div.actions",
        h("span.muted", { "data-counts": points.join(" ") }),
        button(selector, label, () => confirm(points, trust.checked)),
      ),
    ];
  }

  function countLeftOut() {
    for (const tally of view.querySelectorAll("[data-counts]")) {
      const total = tally.dataset.counts.split(" ").filter((id) => leftOut.has(id)).length;
      tally.textContent = total ? `${number(total)} left out` : "";
    }
  }

  function leaveOut(id, isLeftOut) {
    if (isLeftOut) leftOut.add(id);
    else leftOut.delete(id);
    countLeftOut();
  }

  const overAll = () =>
    h(
      "div.confirm",
      h("p.muted", INTRO),
      page.lectures.length > 1 && controls("", "Confirm all", page.lectures),
    );

  function lecture(one) {
    const title = [h("span.title", { dir: "auto" }, one.title), " ", h("span.help", one.words)];
    if (one.number !== page.open) {
      const open = () => attempt(status, () => openLecture(one.number));
      return h("li.card.lecture", h("h2", button("", title, open, { "aria-expanded": "false" })));
    }
    // Kept while a build adds to other lectures, so that its open sources and its tick stay as they are.
    const content = JSON.stringify([one, page.proposals]);
    if (opened.content !== content) opened = { content, view: inFull(one, title) };
    return opened.view;
  }

  async function openLecture(number) {
    wanted = number;
    await load();
    opened.view.focus({ preventScroll: true });
    opened.view.scrollIntoView({ block: "start" });
  }

  function inFull(one, title) {
    const points = page.proposals.filter(({ beside }) => !beside.length);
    const pairs = page.proposals.filter(({ beside }) => beside.length);
    const row = (one) => pointRow(name, one, leftOut.has(one.point.id), leaveOut);
    return h(
      "li.card.lecture.open",
      { tabindex: -1 },
      h("h2", title),
      points.length > 0 && h("ol.proposed", points.map(row)),
      pairs.length > 0 && [
        h("p.muted", "These are confirmed with the lecture, unless you judge them one at a time first."),
        h(
          "ul.stack.close",
          pairs.map((pair) => pairCard(name, pair, decide)),
        ),
      ],
      h("div.confirm", controls(".primary", "Confirm this lecture", [one])),
    );
  }

  await load();
  return { view: [status, view], refresh: load };
}

const empty = (name) =>
  h("p.empty", "Nothing is proposed. ", h("a", { href: subjectLink(name, "build") }, "Build with a model"));
