// The answer beside the key and the source: to be marked by the learner, or marked already and open to appeal.

import { h, side } from "../dom.js";
import { keyed } from "../keys.js";
import { inline, rich } from "../rich.js";
import { sourcesOf } from "../sources.js";
import { SIGNS, capital } from "../words.js";
import { choicesView, questionView, stepsView } from "./question.js";

const LONGEST_BESIDE = 160; // a longer key reads better under the answer

export function judgeScreen({ name, reply, act }) {
  const { comparison, question } = reply.view;
  const { suggested } = comparison;
  const note = noteBox();
  const mark = (result) => act("mark", { result, note: note.value() });
  return layout(name, reply.question.point, question, comparison, [
    h(
      "p.prompt",
      suggested ? ["The model suggests ", h("strong", suggested), ". Do you agree?"] : "How did you do?",
    ),
    markButtons(mark, suggested),
    h(
      "div.actions",
      suggested && keyed(".primary", "Agree", "Enter", () => mark(suggested)),
      note.view,
      keyed(".quiet", "Skip", "s", () => act("skip")),
      reply.question.written && keyed(".quiet", "Void", "v", () => act("void")),
      keyed(".quiet", "Undo", "u", () => act("undo")),
    ),
  ]);
}

export function revealScreen({ name, reply, act, next }) {
  const { marked } = reply.view;
  const note = noteBox();
  const overrule = (result) => act("overrule", { result, note: note.value(), question: marked.token });
  const goOn = () => (note.value() ? overrule(reply.result) : next());
  return layout(name, marked.point, marked.question, marked.comparison, [
    h("p.prompt", "Marked ", h("strong", reply.result), ". Another mark overrules that."),
    markButtons((result) => (result === reply.result ? goOn() : overrule(result)), reply.result),
    h(
      "div.actions",
      keyed(".primary", "Go on", "Enter", goOn),
      note.view,
      keyed(".quiet", "Void", "v", () => act("void", { last: true, question: marked.token }), {
        title: "Throw out an unfair question, with no mark",
      }),
      keyed(".quiet", "Undo", "u", () => act("undo")),
    ),
  ]);
}

function layout(subject, point, question, comparison, controls) {
  return [
    questionView(question, subject),
    choicesView(question.choices, subject),
    h(
      "div.marking",
      h(
        "div.stack.close",
        question.exercise ? worked(question.exercise, comparison, subject) : compared(comparison, subject),
        h("div.controls", controls),
      ),
      // Its place is kept while it loads, so that the marks do not move under the pointer.
      comparison.has_passage && h("div.aside", sourcesOf(subject, point)),
    ),
  ];
}

const focused = { tabindex: -1, role: "group", "aria-label": "Your answer and the key", "data-focus": true };

function compared({ words, key, place, why, note }, subject) {
  const keyView = rich(key, subject);
  const isShort = keyView.textContent.length < LONGEST_BESIDE && !keyView.querySelector(".scrolls, img");
  return [
    h(
      words.length && isShort ? "div.compared.beside" : "div.compared",
      focused,
      words.length > 0 && side("", "You", null, rich(words, subject)),
      side(".key", "Key", place, key.length ? keyView : h("p.muted", "The tracker has no answer for it.")),
    ),
    reasons(why, subject),
    note.length > 0 && h("p.notice", h("strong", "Your note: "), inline(note, subject)),
  ];
}

function worked(exercise, { key, why }, subject) {
  return [
    why.length ? reasons(why, subject) : stepsView(exercise, subject),
    h("div.compared", focused, side(".key", "The worked answer", null, rich(key, subject))),
  ];
}

function reasons(why, subject) {
  const line = ({ finding, text }) => h(finding ? `li.${finding}` : "li", inline(text, subject));
  return why.length > 0 && h("ul.reasons", { "aria-label": "Reasons for the mark" }, why.map(line));
}

function markButtons(choose, chosen) {
  const one = (result, at) =>
    keyed(
      `.result.${result}${result === chosen ? ".chosen" : ""}`,
      [h("span", { "aria-hidden": "true" }, SIGNS[result]), capital(result)],
      `${at + 1} ${result[0]}`,
      () => choose(result),
    );
  return h("div.marks", Object.keys(SIGNS).map(one));
}

function noteBox() {
  const onkeydown = (event) => event.key === "Enter" && !event.isComposing && input.blur();
  const input = h("input", { type: "text", dir: "auto", maxlength: 2000, "aria-label": "Note", onkeydown });
  input.placeholder = "What went wrong? Kept with a weak spot";
  const view = h(
    "span.note",
    keyed(".quiet", "Add a note", "n", () => (view.replaceChildren(input), input.focus())),
  );
  input.dataset.key = "n";
  return { view, value: () => input.value.trim() || null };
}
