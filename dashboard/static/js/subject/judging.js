// Unverified points and a model's proposals, each beside what it is to be judged against.

import { get, ofSubject, post } from "../api.js";
import { attempt, button, fill, h, side } from "../dom.js";
import { paged } from "./paged.js";
import { rich } from "../rich.js";
import { sourcesOf } from "../sources.js";

const KINDS = {
  point: ["A new point", "Proposed"],
  inferred: ["Inferred, and not read in the material", "Proposed", "Reasoned from"],
  link: ["A prerequisite", "This point", "Would wait on"],
  match: ["Written words for a spoken claim", "Written", "Said"],
};

/** `render(page, decide)` is handed the maker of a button that saves a decision. */
function judging({ name, changed }, route, render, empty) {
  const status = h("div.decided", { role: "status" });
  const decide = (selector, label, path, body, said) =>
    button(selector, label, () =>
      attempt(status, async () => {
        await post(ofSubject(name, path), body);
        fill(status, h("p.notice", said));
        await changed();
      }),
    );
  const list = paged(
    (offset) => get(ofSubject(name, route), { offset }),
    (page) => render(page, decide),
    empty,
  );
  return list.load().then(() => ({ view: [list.view, status], refresh: list.load }));
}

export function unverifiedTab(context) {
  const { name } = context;
  const card = ({ id, said, said_at: saidAt, written, written_at: writtenAt, conflict }, decide) =>
    h(
      "li.card",
      h(
        "div.pair",
        side("", `${id} · Said`, saidAt, rich(said, name)),
        side(
          "",
          "Written",
          writtenAt,
          written ? rich(written, name) : h("p.muted", "Nothing written comes close."),
        ),
      ),
      conflict && h("p.notice.warning", `Take care: ${conflict}.`),
      h(
        "div.actions",
        written &&
          decide("", "They agree", "/verify", { point: id }, `${id} is verified, in the written words.`),
        decide(".quiet", "Drop it", "/retire", { point: id, retired: true }, `${id} is dropped.`),
      ),
    );
  const intro =
    "Captions mishear, and lecturers misspeak. These are not asked until something written agrees.";
  return judging(
    context,
    "/unverified",
    ({ points }, decide) => [
      h("p.muted", intro),
      h(
        "ul.stack.close",
        points.map((one) => card(one, decide)),
      ),
    ],
    () => "No point is unverified.",
  );
}

export function proposalsTab(context) {
  const { name } = context;
  const statement = (title, { id, point, answer, place }) =>
    side("", `${id} · ${title}`, place, h("div.sentence", rich(point, name), rich(answer, name)));
  const card = ({ kind, need, point, beside }, decide) => {
    const [heading, own, other] = KINDS[kind];
    const what = need ? `The link from ${point.id} to ${need}` : point.id;
    const body = (confirmed) => ({ point: point.id, need, confirmed });
    return h(
      "li.card",
      h("h2.kind", heading),
      h(
        "div.pair",
        statement(own, point),
        beside.length
          ? h(
              "div.stack.close",
              beside.map((one) => statement(other, one)),
            )
          : sourcesOf(name, point.id),
      ),
      h(
        "div.actions",
        decide("", "Confirm", "/proposals", body(true), `${what} is confirmed.`),
        decide(".quiet", "Drop", "/proposals", body(false), `${what} is dropped.`),
      ),
    );
  };
  return judging(
    context,
    "/proposals",
    ({ proposals }, decide) => [
      h("p.muted", "A model suggested these. None has any effect until you confirm it."),
      h(
        "ul.stack.close",
        proposals.map((one) => card(one, decide)),
      ),
    ],
    () => "Nothing is proposed. With a model set, adding files brings proposals for points and links.",
  );
}
