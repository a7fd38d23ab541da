// One proposal: a point as a row of its lecture, or a link or a match beside what it is judged against.

import { button, h, side } from "../dom.js";
import { rich } from "../rich.js";
import { sourcesOf } from "../sources.js";
import { weightView } from "./point.js";

const LABELS = { inferred: "inferred", unverified: "captions alone", exercise: "exercise" };
const PAIRS = {
  inferred: ["Inferred, and not read in the material", "Proposed", "Reasoned from"],
  link: ["A prerequisite", "This point", "Would wait on"],
  match: ["Written words for a spoken claim", "Written", "Said"],
};

export function pointRow(name, { point, exercise }, isLeftOut, leaveOut) {
  const { id, place, status } = point;
  const box = h("input", {
    type: "checkbox",
    checked: isLeftOut,
    "aria-label": `Leave out ${id}`,
    onchange: () => leaveOut(id, box.checked),
  });
  // Fetched only when it is opened, since a lecture can have a hundred points.
  const ontoggle = () => source.children.length === 1 && source.append(sourcesOf(name, id));
  const source = h("details", { ontoggle }, h("summary", { title: place }, "Source"));
  const labels = Object.keys(LABELS).filter((one) => status.includes(one));
  return h(
    "li",
    h("div.cue", exercise ? exercise.title : rich(point.point, name)),
    h("div.key", exercise ? workedThrough(name, exercise) : rich(point.answer, name)),
    h(
      "div.about",
      h("label.check", box, "Leave out"),
      h("span.id", id),
      weightView(point),
      labels.map((one) => h("span.badge.unverified", LABELS[one])),
      place && source,
    ),
  );
}

/** An exercise with the course's own figures, and then its question with fresh ones. */
function workedThrough(name, { question, steps, fresh }) {
  const step = ({ ask, working, printed }) =>
    h("li", rich(ask, name), rich(working, name), h("p.printed", printed));
  return h(
    "div.worked-example",
    rich(question, name),
    h("ol", steps.map(step)),
    h("details", h("summary", "With fresh figures"), rich(fresh, name)),
  );
}

/** `decide(body, said)` saves a decision. */
export function pairCard(name, { kind, need, point, beside }, decide) {
  const [heading, own, other] = PAIRS[kind];
  const statement = (title, { id, point: cue, answer, place }) =>
    side("", `${id} · ${title}`, place, h("div.sentence", rich(cue, name), rich(answer, name)));
  const what = need ? `The link from ${point.id} to ${need}` : point.id;
  const choice = (selector, label, confirmed, done) =>
    button(selector, label, () => decide({ point: point.id, need, confirmed }, `${what} is ${done}.`));
  return h(
    "li.card",
    h("h3.kind", heading),
    h(
      "div.pair",
      statement(own, point),
      h(
        "div.stack.close",
        beside.map((one) => statement(other, one)),
      ),
    ),
    h("div.actions", choice("", "Confirm", true, "confirmed"), choice(".quiet", "Drop", false, "dropped")),
  );
}
