// Unverified points, each beside the written words that come closest.

import { get, ofSubject, post } from "../api.js";
import { button, h, side } from "../dom.js";
import { rich } from "../rich.js";
import { paged } from "./paged.js";

const INTRO = "Captions mishear, and lecturers misspeak. These are not asked until something written agrees.";

export async function unverifiedTab({ name, changed, changes }) {
  const decide = (selector, label, work) => button(selector, label, () => changes.attempt(work));
  async function trust(id) {
    await post(ofSubject(name, "/confirmation"), { points: [id], trusting_captions: true });
    await changed();
    changes.tell({ said: `${id} will be asked.` });
  }
  const card = ({ id, said, said_at: saidAt, written, written_at: writtenAt, conflict, ...point }) =>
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
      point.would_ask && wouldAsk(point.would_ask, name),
      h(
        "div.actions",
        written && decide("", "They agree", () => changes.save("/verify", { point: id })),
        point.can_be_trusted && decide("", "Trust the captions", () => trust(id)),
        decide(".quiet", "Drop it", () => changes.many("drop", [id])),
      ),
    );
  const list = paged(
    (offset) => get(ofSubject(name, "/unverified"), { offset }),
    ({ points }) => [h("p.muted", INTRO), h("ul.stack.close", points.map(card))],
    () => "No point is unverified.",
  );
  await list.load();
  return { view: list.view, refresh: list.load };
}

function wouldAsk({ question, answer, joins }, subject) {
  const title = joins ? `If they agree, it joins ${joins}, which asks` : "If they agree, it will ask";
  return h("div.preview.would-ask", h("h3.eyebrow", title), rich(question, subject), h("div.muted", rich(answer, subject)));
}
