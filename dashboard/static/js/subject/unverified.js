// Unverified points, each beside the written words that come closest.

import { get, ofSubject, post } from "../api.js";
import { attempt, fill, h, onceButton, side } from "../dom.js";
import { rich } from "../rich.js";
import { paged } from "./paged.js";

const INTRO = "Captions mishear, and lecturers misspeak. These are not asked until something written agrees.";

export async function unverifiedTab({ name, changed }) {
  const status = h("div.decided", { role: "status" });
  const decide = (selector, label, path, body, said) =>
    onceButton(selector, label, () =>
      attempt(status, async () => {
        await post(ofSubject(name, path), body);
        fill(status, h("p.notice", said));
        await changed();
      }),
    );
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
      h(
        "div.actions",
        written &&
          decide("", "They agree", "/verify", { point: id }, `${id} is verified, in the written words.`),
        point.can_be_trusted &&
          decide(
            "",
            "Trust the captions",
            "/confirmation",
            { points: [id], trusting_captions: true },
            `${id} will be asked.`,
          ),
        decide(".quiet", "Drop it", "/retire", { point: id, retired: true }, `${id} is dropped.`),
      ),
    );
  const list = paged(
    (offset) => get(ofSubject(name, "/unverified"), { offset }),
    ({ points }) => [h("p.muted", INTRO), h("ul.stack.close", points.map(card))],
    () => "No point is unverified.",
  );
  await list.load();
  return { view: [list.view, status], refresh: list.load };
}
