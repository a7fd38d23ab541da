// The answer beside the key and the source: to be marked by the learner, or marked already and open to appeal.

import { h, side } from "../dom.js";
import { keyed } from "../keys.js";
import { mendButton } from "../pictures/editor.js";
import { numberLabels } from "../pictures/viewer.js";
import { inline, rich } from "../rich.js";
import { sourcesOf } from "../sources.js";
import { SIGNS, capital } from "../words.js";
import { foldedLesson } from "./lesson.js";
import { choicesView, questionView, stepsView } from "./question.js";
import { foundLines, tickBoxes } from "./ticks.js";

const LONGEST_BESIDE = 160; // a longer key reads better under the answer
const LABELS = { void: "Don't count" };

export function judgeScreen(session) {
  const { reply, act } = session;
  const { comparison, question } = reply.view;
  if (comparison.ticks) return tickScreen(session);
  const { suggested } = comparison;
  const note = noteBox();
  const mark = (result) => act("mark", { result, note: note.value() });
  return layout(session, reply.question.point, question, comparison, [
    h(
      "p.prompt",
      suggested ? ["The model suggests ", h("strong", suggested), ". Do you agree?"] : "How did you do?",
    ),
    markButtons(mark, suggested),
    h(
      "div.actions",
      suggested && keyed(".primary", "Agree", "Enter", () => mark(suggested)),
      note.view,
      otherActions(question, act),
    ),
  ]);
}

/** Digits tick here, so a direct mark goes by its letter. */
function tickScreen(session) {
  const { name, reply, act } = session;
  const { comparison, question } = reply.view;
  const note = noteBox();
  const mark = (given) => act("mark", { ...given, note: note.value() });
  const saves = h("span", { "aria-live": "polite" });
  const showResult = () => {
    const isUntouched = boxes.findings.every((finding) => finding === "missing");
    saves.textContent = isUntouched ? "I had none" : `Save as ${boxes.result()}`;
    save.classList.toggle("primary", !isUntouched);
  };
  const save = keyed("", saves, "Enter", () => mark({ findings: boxes.findings }));
  const boxes = tickBoxes(comparison.ticks, name, showResult);
  showResult();
  const prompt = h(
    "p.prompt",
    comparison.suggested
      ? "The model ticked these. Do you agree?"
      : `Tick ${comparison.ticks.first.includes("met") ? "any others" : "the lines"} that you had.`,
  );
  const controls = [
    h(
      "div.ticking",
      h("div.saving", save, keyed("", "Tick all", "a", boxes.toggleAll)),
      markButtons((result) => mark({ result }), null, { hasDigits: false }),
    ),
    h("div.actions", note.view, otherActions(question, act)),
  ];
  return layout(session, reply.question.point, question, comparison, controls, { boxes: [prompt, boxes.view] });
}

export function revealScreen(session) {
  const { reply, act, next } = session;
  const { marked } = reply.view;
  const note = noteBox();
  const overrule = (result) => act("overrule", { result, note: note.value(), question: marked.token });
  const goOn = () => (note.value() ? overrule(reply.result) : next());
  const controls = [
    h("p.prompt", "Marked ", h("strong", reply.result), ". Another mark overrules that."),
    markButtons(overrule, reply.result),
    h(
      "div.actions",
      keyed(".primary", "Go on", "Enter", goOn),
      note.view,
      keyed(".quiet", LABELS.void, "v", () => act("void", { last: true, question: marked.token }), {
        title: "Throw out an unfair question, with no mark",
      }),
      keyed(".quiet", "Undo", "u", () => act("undo", { last_mark: true })),
    ),
  ];
  return layout(session, marked.point, marked.question, marked.comparison, controls, { more: foldedLesson(session) });
}

function otherActions({ actions }, act) {
  return [...actions, "undo"].map((verb) => keyed(".quiet", LABELS[verb] ?? capital(verb), verb[0], () => act(verb)));
}

function layout({ name: subject, save, follow }, point, question, comparison, controls, { boxes, more } = {}) {
  const { has_passage: hasPassage, ticks } = comparison;
  const posed = questionView(question, subject);
  const keyView = question.exercise
    ? worked(question.exercise, comparison, subject)
    : compared(comparison, subject, boxes);
  const uncovered = keyView[0] && keyView[0].querySelector('.picture:has(img[alt="Uncovered picture"])');
  numberLabels(posed.querySelector(".picture"), uncovered);
  return [
    posed,
    choicesView(question.choices, subject),
    h(
      "div.marking",
      h(
        "div.stack.close",
        keyView,
        hasPassage && ticks && foldedSources(subject, point, save),
        more,
        posed.querySelector(".picture") && mendButton(subject, point, follow),
        h("div.controls", controls),
      ),
      // Its place is kept while it loads, so that the marks do not move under the pointer.
      hasPassage && !ticks && h("div.aside", sourcesOf(subject, point, save)),
    ),
  ];
}

/** A recall point's key is its passage, which would otherwise stand on the screen twice. */
function foldedSources(subject, point, save) {
  const ontoggle = () => view.children.length === 1 && view.append(sourcesOf(subject, point, save));
  const view = h("details.folded", { ontoggle }, h("summary", "See it in the source"));
  return view;
}

const focused = { tabindex: -1, role: "group", "aria-label": "Your answer and the key", "data-focus": true };

function compared({ words, key, key_title: keyTitle, place, why, note, ticks }, subject, boxes) {
  const keyView = boxes ?? (ticks?.findings.length ? foundLines(ticks, subject) : rich(key, subject));
  const isShort =
    !ticks && keyView.textContent.length < LONGEST_BESIDE && !keyView.querySelector(".scrolls, img");
  return [
    h(
      words.length && isShort ? "div.compared.beside" : "div.compared",
      focused,
      words.length > 0 && side("", "You", null, rich(words, subject)),
      side(".key", keyTitle, place, key.length ? keyView : h("p.muted", "The tracker has no answer for it.")),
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
  const line = ({ finding, text }) => h(finding ? `li.${finding}` : "li", inline(text, subject, { mayEnlarge: true }));
  return why.length > 0 && h("ul.reasons", { "aria-label": "Reasons for the mark" }, why.map(line));
}

function markButtons(choose, chosen, { hasDigits = true } = {}) {
  const one = (result, at) =>
    keyed(
      `.result.${result}${result === chosen ? ".chosen" : ""}`,
      [h("span", { "aria-hidden": "true" }, SIGNS[result]), capital(result)],
      hasDigits ? `${at + 1} ${result[0]}` : result[0],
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
