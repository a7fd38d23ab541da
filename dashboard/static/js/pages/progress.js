// Progress: activity, retention, the load ahead, and mastery by topic.

import { get, newest, withQuery } from "../api.js";
import { columns, legend, shares } from "../charts.js";
import { attempt, button, figure, fill, h, leftOut, select } from "../dom.js";
import { go, subjectLink } from "../links.js";
import { inline } from "../rich.js";
import { readinessCard } from "../subject/readiness.js";
import { count, dayName, duration, number, percent } from "../words.js";

const TOPICS_AT_FIRST = 16;

export async function progress({ query }) {
  const chosen = query.get("subject") ?? "";
  const [body, exams] = [h("div.stack"), h("div.pair")];
  const loadToday = newest(() => get("/today"));
  let shown;
  async function refresh() {
    const data = await get("/progress", { subject: chosen });
    attempt(exams, async () => showExams(exams, chosen, await loadToday())); // the charts don't wait for it
    if (shown === (shown = JSON.stringify(data))) return data;
    fill(
      body,
      leftOut(data.unreadable),
      data.totals
        ? charts(data, chosen, exams)
        : h("p.empty", "Your progress will be here once you have a subject."),
    );
    return data;
  }
  const { subjects } = await refresh();
  const onchange = (event) => go(withQuery("#/progress", { subject: event.target.value }));
  const options = [["", "All subjects"], ...subjects.map((one) => [one.name, one.title])];
  const wasChoosing = document.activeElement.matches("select");
  const chooser = select({ "aria-label": "Subject", onchange, "data-focus": wasChoosing }, options, chosen);
  const view = h("div.stack", h("div.spread", h("h1", "Progress"), subjects.length > 1 && chooser), body);
  return { title: "Progress", view, refresh };
}

function showExams(place, chosen, { subjects }) {
  const ahead = subjects.filter((one) => one.plan && (!chosen || one.name === chosen));
  ahead.sort((one, other) => one.plan.days_left - other.plan.days_left);
  fill(place, ahead.map((one) => readinessCard(one, one.title)));
}

function charts(data, chosen, exams) {
  const { totals } = data;
  return [
    h(
      "div.card.figures",
      figure(`${number(totals.seen)} of ${number(totals.points)}`, "points seen"),
      figure(totals.retests ? percent(totals.retention) : "–", "retention"),
      figure(totals.weak_spots, totals.weak_spots === 1 ? "weak spot" : "weak spots"),
      figure(count(totals.streak_days, "day"), "streak"),
      figure(duration(totals.seconds), "studied"),
    ),
    exams,
    activity(data.activity),
    h("div.pair", retention(data.retention), load(data.load)),
    mastery(data, chosen),
    data.missed_again.length > 0 && troubles(data.missed_again),
  ];
}

const section = (title, detail, ...body) =>
  h("section.card", h("div", h("h2", title), h("p.muted", detail)), body);

function activity(days) {
  const bars = days.map(({ day, right, not_right: other }) => ({
    name: dayName(day),
    parts: [right, other],
    words: `${count(right + other, "answer")}, ${right} right`,
  }));
  const tones = ["accent", "warm"];
  return section(
    "Activity",
    "Answers on each day of the last four weeks",
    columns(bars, { tones, empty: "No answers yet." }),
    legend(["right", "weak or missed"], tones),
  );
}

function retention(weeks) {
  const bars = weeks.map(({ first_day: day, retests, recalled }) => ({
    name: dayName(day),
    parts: [retests && (100 * recalled) / retests],
    label: retests ? percent(recalled / retests) : "",
    words: retests
      ? `${recalled} of ${count(retests, "re-test")} recalled in the week from then`
      : "no re-tests",
  }));
  const chart = columns(bars, { top: 100, unit: "%", empty: "No re-tests yet." });
  return section("Retention", "Re-tests that you did not miss, week by week", chart);
}

function load(days) {
  const bars = days.map(({ day, due }, ahead) => ({
    name: ahead ? dayName(day) : "Today",
    parts: [due],
    words: `${count(due, "re-test")} due`,
  }));
  return section(
    "The load ahead",
    "Re-tests due in the next four weeks",
    columns(bars, { empty: "Nothing is due yet." }),
  );
}

function mastery({ mastery: topics, levels, subjects }, chosen) {
  const tones = levels.map((_, level) => `level-${level}`);
  const titles = new Map(subjects.map((one) => [one.name, one.title]));
  const list = h("div.mastery");
  const namesakes = Map.groupBy(topics, (one) => `${one.subject}/${one.topics.at(-1)}`);
  const nameOf = (subject, path) =>
    path.slice(namesakes.get(`${subject}/${path.at(-1)}`).length > 1 ? -2 : -1).join(" › ") || "No topic";
  const row = ({ subject, topics: path, levels: counts }) => [
    h(
      "a",
      { href: subjectLink(subject, "points", { topic: path.at(-1) }), dir: "auto" },
      nameOf(subject, path),
    ),
    shares(counts, levels, tones),
    h("span.muted", number(counts.reduce((sum, one) => sum + one))),
  ];
  function show(most) {
    const isBegun = ([, own]) => own.some((one) => one.levels.slice(1).some(Boolean));
    const groups = [...Map.groupBy(topics, (one) => one.subject)].sort((a, b) => isBegun(b) - isBegun(a));
    const each = Math.max(Math.ceil(most / groups.length), 4);
    const isCut = groups.some(([, own]) => own.length > each);
    fill(
      list,
      groups.map(([name, own]) => [
        !chosen && groups.length > 1 && h("h3", titles.get(name)),
        own.slice(0, each).map(row),
      ]),
      isCut && button(".quiet", `Show all ${count(topics.length, "topic")}`, () => show(Infinity)),
    );
  }
  show(TOPICS_AT_FIRST);
  return section(
    "Mastery by topic",
    "A point moves up a step each time that you get it right",
    legend(levels.toReversed(), tones.toReversed()),
    list,
  );
}

function troubles(points) {
  const row = (one) =>
    h(
      "li",
      h(
        "a",
        { href: subjectLink(one.subject, "points", { search: one.id }), dir: "auto" },
        inline(one.view, one.subject),
      ),
      h("span.muted", ` · missed ${one.misses} times`),
    );
  return section(
    "Missed again and again",
    "Worth reading up on, or a teach-back",
    h("ul.troubles", points.map(row)),
  );
}
