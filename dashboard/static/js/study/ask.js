// The open question, and the box for its answer.

import { h } from "../dom.js";
import { keyHint, keyed } from "../keys.js";
import { inline, lines } from "../rich.js";
import { choicesView, questionView, stepsView } from "./question.js";

const LONGEST_ANSWER = 50_000;
// There, focus raises a keyboard, which is in the way of a learner who answers in their head.
const IS_TOUCH = matchMedia("(pointer: coarse)").matches;

export function askScreen(session) {
  const { name, reply, act, drafts } = session;
  const { question } = reply;
  const { exercise, choices, hint, actions } = reply.view.question;
  const dontKnow = () => act("answer", { words: "", result: "missed" });
  function submit(words) {
    session.likesTyping = box.value !== "";
    return act("answer", { words });
  }

  const box = h(
    "textarea.answer",
    {
      rows: choices.length || exercise ? 1 : 3,
      dir: "auto",
      maxlength: LONGEST_ANSWER,
      placeholder: placeholder(reply.view.question, session.isMock),
      "aria-label": "Your answer",
      "aria-describedby": exercise ? "step" : "question",
      // A browser's corrections would do the learner's spelling for them, and some send it away to be checked.
      spellcheck: "false",
      autocapitalize: "off",
      autocorrect: "off",
      enterkeyhint: "send",
      "data-focus": !IS_TOUCH || session.likesTyping,
      oninput() {
        drafts.keep(question, box.value);
        showAction();
      },
      onkeydown(event) {
        if (event.key !== "Enter" || event.shiftKey || event.altKey || event.isComposing) return;
        event.preventDefault();
        submit(box.value);
      },
    },
    drafts.textFor(question, reply.draft),
  );
  box.selectionStart = box.value.length;

  const action = h("span");
  const whenBlank = session.isMock ? "Leave it blank" : "Show the key";
  const showAction = () => (action.textContent = box.value.trim() || exercise ? "Answer" : whenBlank);
  showAction();
  const quiet = (label, key, onclick) => keyed(".quiet", label, key, onclick, { whileTyping: true });

  return [
    questionView(reply.view.question, name),
    exercise && [stepsView(exercise, name), openStep(exercise, name)],
    choicesView(choices, name, submit),
    hint &&
      h(
        "p.notice.warning",
        h("strong", "Hint: "),
        inline(hint, name),
        h("span.help", "A right answer now counts as weak."),
      ),
    session.doubt.length > 0 && h("div.notice.warning", { role: "alert" }, lines(session.doubt, name)),
    box,
    h(
      "div.actions",
      h(
        "button.primary",
        { type: "button", onclick: () => submit(box.value), "data-key": "Enter" },
        action,
        keyHint("Enter"),
      ),
      quiet("Don't know", "n", dontKnow),
      h("span.gap-between"),
      actions.includes("hint") && quiet("Hint", "h", () => act("hint")),
      reply.view.may_adjust && [
        quiet("Easier", "e", () => act("adjust", { level: "easier" })),
        quiet("Harder", "r", () => act("adjust", { level: "harder" })),
      ],
      quiet("Skip", "s", () => act("skip")),
      actions.includes("void") && quiet("Unfair question", "v", () => act("void")),
      quiet("Undo", "u", () => act("undo")),
    ),
  ];
}

function placeholder({ exercise, choices, lines_asked_for: wanted }, isMock) {
  if (exercise) return exercise.wants_entry ? "Such as Dr Bank 100; Cr Sales 100" : "A figure, or a sum";
  if (choices.length) return "Or type its letter";
  const how = isMock ? "Type your answer. The keys come at the end" : "Type your answer, or say it to yourself";
  return wanted ? `“${wanted} points” means ${wanted} things to say. ${how}` : how;
}

function openStep({ asks, steps }, subject) {
  return h(
    "p.step",
    { id: "step" },
    h("span.eyebrow", `Step ${asks.length} of ${steps}`),
    h("span", inline(asks.at(-1), subject)),
  );
}
