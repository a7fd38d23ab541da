// After a miss: what went wrong, the section that explains it, and a model's own words on asking.

import { ofSubject, post } from "../api.js";
import { fill, h, problem, side } from "../dom.js";
import { keyed } from "../keys.js";
import { inline, rich } from "../rich.js";

/** Beside a marked answer, where no screen of its own is to follow. */
export function foldedLesson({ name, lesson }) {
  if (!lesson || lesson.can_explain) return null;
  return h("details.folded", h("summary", "Read more of this section"), rich(lesson.section, name));
}

export function lessonScreen({ name, reply, lesson, act, next }) {
  const added = h("div.stack.close", { "aria-live": "polite" });
  const status = h("div", { role: "status" });
  let isWriting = false;

  async function ask(how) {
    if (isWriting) return;
    isWriting = true;
    fill(status, h("p.waiting", "The model is writing …"));
    try {
      const { label, text } = await post(ofSubject(name, "/turn/explain"), { how, question: reply.view.marked.token });
      added.append(h("div.compared", side("", label, null, rich(text, name))));
      fill(status);
      added.lastElementChild.scrollIntoView({ block: "nearest" });
    } catch ({ message }) {
      fill(status, problem(message));
    }
    isWriting = false;
  }

  return h(
    "section.stack.close",
    { "aria-label": "The lesson", tabindex: -1, "data-focus": true },
    h("div.posed", h("h2.eyebrow", h("strong", "Before you go on")), h("div.question.long", rich(lesson.question, name))),
    lesson.mistake.length > 0 && h("p.notice", h("strong", "What went wrong: "), inline(lesson.mistake, name)),
    h(
      "div.compared",
      lesson.source
        ? side(".key", "Your course says", lesson.place, rich(lesson.section, name))
        : side(".key", "Key", null, rich(lesson.key, name)),
    ),
    added,
    status,
    h(
      "div.actions",
      keyed(".primary", "Go on", "Enter", next),
      lesson.can_explain && [
        keyed("", "Explain it another way", "e", () => ask("explanation")),
        keyed("", "Give an example", "g", () => ask("example")),
      ],
      keyed(".quiet", "Undo", "u", () => act("undo", { last_mark: true })),
    ),
  );
}
