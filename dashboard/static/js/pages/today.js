// Today: one button for the most urgent session, and then every subject.

import { get, post } from "../api.js";
import { attempt, button, figure, h, problem, refill } from "../dom.js";
import { keyHint } from "../keys.js";
import { examLink, go, offered, studyLink, subjectLink } from "../links.js";
import { offerToMend } from "../mending.js";
import { deletedSubjects } from "../subject/manage.js";
import { exam } from "../subject/readiness.js";
import { whileHere } from "../visit.js";
import { count, dayName, inDays, number, planInWords, reasonFor } from "../words.js";

export async function today({ query }) {
  const view = h("div.stack");
  let shown;
  async function refresh() {
    const [day, { names }] = await Promise.all([get("/today"), get("/deleted")]);
    if (shown === (shown = JSON.stringify([day, names]))) return;
    const deleted = deletedSubjects(names, query.has("deleted"));
    refill(view, day.subjects.length ? withSubjects(day) : welcome(day), deleted);
  }
  await refresh();
  return { title: "Today", view, refresh };
}

function withSubjects(day) {
  const date =
    day.week.length && dayName(day.week.at(-1).day, { weekday: "long", day: "numeric", month: "long" });
  return [
    h("div.spread", h("div", h("h1", "Today"), date ? h("p.muted", date) : null), streak(day)),
    nextUp(day),
    h("div.spread", h("h2", "Subjects"), h("a.button", { href: "#/new" }, "New subject")),
    h("ul.subjects", day.subjects.map(card)),
  ];
}

function streak({ streak_days: days, week }) {
  const dots = week.map((day) =>
    h(
      day.answers ? "li.studied" : "li",
      { title: `${dayName(day.day)}: ${count(day.answers, "answer")}` },
      dayName(day.day, { weekday: "narrow" }),
    ),
  );
  const done = week.at(-1)?.answers;
  const detail = done
    ? `${count(done, "answer")} today`
    : `One answer ${days ? "today keeps it" : "begins one"}`;
  const words = h(
    "p",
    h("strong", days ? `${number(days)}-day streak` : "No streak yet"),
    h("span.muted", detail),
  );
  return h("div.streak", words, h("ol", { "aria-hidden": "true" }, dots));
}

function startOf(subject) {
  if (subject.open) return { label: "Go on studying", href: studyLink(subject.name) };
  return subject.offer && offered(subject.name, subject.offer);
}

function nextUp({ subjects, next_up: name }) {
  const first = subjects.find((one) => one.name === name);
  if (!first) {
    const days = Math.min(...subjects.map((one) => one.next_in_days ?? Infinity));
    const next = days < Infinity ? `The next re-test is ${days ? inDays(days) : "later today"}.` : "";
    return h("section.next.done", h("div", h("h2", "Nothing to study now"), h("p", next)));
  }
  const { label, href } = startOf(first);
  if (first.is_plan_done) {
    const rest = `The exam in ${first.title} is ${inDays(first.plan.days_left)}. The rest can wait.`;
    return h(
      "section.next.done",
      h("div", h("h2", "Today's plan is done"), h("p", { dir: "auto" }, rest)),
      h("a.button", { href }, "Study ahead"),
    );
  }
  return h(
    "section.next",
    h("div", h("p.eyebrow", "Next up"), h("h2", { dir: "auto" }, first.title), h("p", reason(first))),
    h("a.button.primary.large", { href, "data-key": "Enter" }, label, keyHint("Enter")),
  );
}

function reason({ open, offer, plan, due, new: unseen }) {
  if (open) return "A session is open, just where you left it.";
  if (offer !== "study") return reasonFor(offer, plan, due);
  const waiting = [due && `${count(due, "re-test")} due`, unseen && count(unseen, "new point")];
  return `${waiting.filter(Boolean).join(", ")}.`;
}

function card(subject) {
  const title = h("h3", { dir: "auto" }, h("a", { href: subjectLink(subject.name) }, subject.title));
  const offer = offerToMend(subject.name, subject.mending);
  if (subject.problem) return h("li.card", title, offer ?? problem(subject.problem));
  const start = startOf(subject);
  const action = subject.open ? "Go on" : subject.offer === "review" ? "Review" : "Study";
  return h(
    "li.card",
    h(
      "div.spread",
      title,
      start && h("a.button", { href: start.href, "aria-label": `${action}: ${subject.title}` }, action),
    ),
    offer,
    h(
      "div.figures",
      figure(subject.due, "due now"),
      figure(subject.coming, "in the next week"),
      figure(subject.new, "new"),
      subject.blocked > 0 && figure(subject.blocked, "waiting on other points"),
    ),
    subject.queued > 0 &&
      h("p.notice.warning", `${count(subject.queued, "answer")} queued, and not in the tracker yet.`),
    subject.plan
      ? exam(subject, h("p", planInWords(subject.plan)))
      : h("p.exam", h("a.muted", { href: examLink(subject.name) }, "Set an exam date, for a daily plan")),
  );
}

function welcome({ home }) {
  const trouble = h("div");
  const study = whileHere(({ name }) => go(studyLink(name)));
  const tryExample = () => attempt(trouble, () => post("/example").then(study));
  return h(
    "section.welcome.stack",
    h("h1", "Find what you don't know yet"),
    h(
      "p.lead",
      "Weakspot turns your notes, slides and decks into questions, and brings back the ones you miss.",
    ),
    h(
      "div.pair",
      h(
        "div.card",
        h("h2", "Add your own files"),
        h("p.muted", "Notes, PDFs, slides, lecture captions, an Anki deck or a spreadsheet."),
        h("a.button.primary", { href: "#/new" }, "Add files"),
      ),
      h(
        "div.card",
        h("h2", "Or look around first"),
        h("p.muted", "A short bookkeeping course, with its notes and some worked exercises."),
        button("", "Try the example", tryExample),
      ),
    ),
    trouble,
    h("p.muted", "Each subject is one Markdown file in ", h("code", home), "."),
  );
}
