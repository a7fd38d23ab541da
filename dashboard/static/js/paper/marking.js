// Marking a paper that is handed in: the model does what it can, and the learner marks the rest, one at a time.

import { ofSubject, post } from "../api.js";
import { button, field, fill, focusIn, h, problem } from "../dom.js";
import { go, paperLink } from "../links.js";
import { inline } from "../rich.js";
import { hasLeft } from "../visit.js";
import { count } from "../words.js";
import { answerAndKey, listedChoices, printed, scene } from "./printed.js";

export function marking(name, sitting, signal) {
  const stage = h("div.stack");
  const status = h("div", { role: "status" });
  const call = (body) => post(ofSubject(name, "/papers/marking"), { sitting, ...body });

  async function advance(body) {
    stage.inert = true;
    fill(status, h("p.muted.late", "Marking …"));
    try {
      let step = await call(body);
      while (step.stage === "model" && !hasLeft(signal)) {
        fill(status, h("p.muted", `The model is at work: ${count(step.left, "task")} to go.`));
        step = await call();
      }
      if (hasLeft(signal)) return;
      if (step.report) return go(paperLink(name, { report: step.report }));
      fill(status, step.model_failure && problem(`The model could not go on: ${step.model_failure}`));
      fill(stage, toMark(step.to_mark, step.left));
      scrollTo(0, 0);
    } catch (error) {
      fill(
        status,
        problem(
          error.message,
          button("", "Try again", () => advance(body)),
        ),
      );
    }
    stage.inert = false;
    focusIn(stage);
  }

  function toMark(question, left) {
    const { label, marks, suggestion } = question;
    const range = { type: "number", min: 0, max: marks, step: "any", required: true };
    const box = h("input", { ...range, value: suggestion?.marks, "data-focus": true });
    const onsubmit = (event) => {
      event.preventDefault();
      advance({ marks: { [label]: box.valueAsNumber } });
    };
    const help = suggestion && `The model suggests ${suggestion.marks}. ${suggestion.note}`;
    return [
      h("p.muted", `${count(left, "answer")} left for you to mark.`),
      scene(name, question),
      h(
        "form.card",
        { onsubmit },
        h("h2.eyebrow", `Question ${label}`, h("span", question.worth)),
        printed(name, question.asked),
        listedChoices(name, question),
        answerAndKey(name, question),
        question.criteria.length > 0 &&
          h(
            "ul.reasons",
            question.criteria.map((one) => h("li", inline(one, name))),
          ),
        field(`Your marks, from 0 to ${marks}`, box, help),
        h("div", h("button.primary", "Save the marks")),
      ),
    ];
  }

  advance({ hand_in: true });
  return [status, stage];
}
