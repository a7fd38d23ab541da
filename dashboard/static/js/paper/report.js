// A paper's or a mock's report: the marks by topic, what to revise, and each answer beside its key.

import { h } from "../dom.js";
import { subjectLink } from "../links.js";
import { inline } from "../rich.js";
import { SIGNS } from "../words.js";
import { answerAndKey, listedChoices, printed, scene } from "./printed.js";

export function report(name, { score, facts, topics, revise, questions }) {
  const listed = (selector, lines) =>
    h(
      selector,
      lines.map((line) => h("li", inline(line, name))),
    );
  const topic = ({ name: title, words, earned, out_of: outOf }) =>
    h(
      "li",
      h("div.spread", h("span", inline(title, name)), h("span.muted", words)),
      h("progress", { value: earned, max: outOf || 1, "aria-hidden": "true" }),
    );
  const marked = (question) => [
    scene(name, question),
    h(
      "section.card",
      h(
        "h2.eyebrow",
        question.result &&
          h(`b.result.${question.result}`, { "aria-hidden": "true" }, SIGNS[question.result]),
        `Question ${question.label}`,
        h("span", question.outcome),
      ),
      printed(name, question.asked),
      listedChoices(name, question),
      answerAndKey(name, question),
      question.note && h("p.typed", question.note),
      question.tie.length > 0 && h("p.help", inline(question.tie, name)),
    ),
  ];
  const weakSpots = h("div", h("a", { href: subjectLink(name, "weak") }, "See the weak spots"));
  return [
    h("section.card", h("div.figure", h("strong", score)), listed("ul.muted", facts)),
    topics.length > 0 && h("section.card", h("h2", "By topic"), h("ul.stack.close", topics.map(topic))),
    revise.length > 0 &&
      h("section.card", h("h2", "What to revise"), listed("ul.reasons", revise), weakSpots),
    questions.map(marked),
  ];
}
