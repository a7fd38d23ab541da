// A question as every screen of a session shows it.

import { h } from "../dom.js";
import { inline, rich } from "../rich.js";

export function questionView({ point, title, label, text, exercise }, subject) {
  return h(
    "div.posed",
    h("h2.eyebrow", h("strong", title), h("span", { dir: "auto" }, label), h("span.point-id", point)),
    h(
      exercise ? "div.question.long" : "div.question",
      { id: "question" },
      exercise && h("h3", exercise.title),
      rich(text, subject),
    ),
  );
}

/** An exercise's steps that have an answer. */
export function stepsView({ asks, answers }, subject) {
  const step = (answer, at) => h("li", h("span", inline(asks[at], subject)), h("strong.typed", answer));
  return answers.length > 0 && h("ol.steps", answers.map(step));
}

/** With `choose`, each is a button. */
export function choicesView(choices, subject, choose) {
  const choice = ({ letter, text }) => {
    const parts = [h("span.letter", { dir: "ltr" }, letter), h("span", inline(text, subject))];
    return h(
      "li",
      { dir: "auto" },
      choose ? h("button", { type: "button", onclick: () => choose(letter) }, parts) : parts,
    );
  };
  return choices.length > 0 && h(choose ? "ul.choices" : "ul.choices.past", choices.map(choice));
}
