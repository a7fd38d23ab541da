// The exam: how far off it is, how ready the learner will be, and what is left of today's plan.

import { get, ofSubject } from "../api.js";
import { attempt, fill, h } from "../dom.js";
import { offered, subjectLink } from "../links.js";
import { count, dayName, inDays, percent, planInWords } from "../words.js";

/** Nothing, if no exam is ahead. `heading` is for a page that has other subjects too. */
export function readinessCard({ name, plan }, heading) {
  if (!plan) return null;
  const { label, href } = offered(name, "plan");
  return h(
    "section.card",
    { "aria-label": heading ? `Exam plan: ${heading}` : "Exam plan" },
    heading && h("h2", { dir: "auto" }, heading),
    h(
      "div.spread",
      h("p", planInWords(plan)),
      plan.due + plan.new > 0 && h("a.button", { href }, label),
    ),
    exam({ name, plan }),
  );
}

export function exam({ name, plan }, ...more) {
  const ready = h("div.readiness", h("div.meter"), h("p.muted", "Working out your readiness …"));
  attempt(ready, async () => {
    const {
      recall_now: now,
      recall_planned: planned,
      questions_a_day: pace,
      coverage,
      caveat,
    } = await get(ofSubject(name, "/readiness"));
    fill(
      ready,
      h("div.meter", h("span.soft", { "--share": planned }), h("span", { "--share": now })),
      h(
        "p.muted",
        h("strong", percent(now)),
        " recall on the day if you stopped now, ",
        h("strong", percent(planned)),
        ` with the plan of about ${count(pace, "question")} a day.`,
      ),
      h("p.muted", h("a", { href: subjectLink(name) }, "Covered"), `: ${coverage.words}. ${caveat}`),
    );
  });
  const date = dayName(plan.exam, { weekday: "short", day: "numeric", month: "short" });
  return h(
    "div.exam",
    h("p.spread", h("strong", `Exam ${inDays(plan.days_left)}`), h("span.muted", date)),
    more,
    ready,
  );
}
