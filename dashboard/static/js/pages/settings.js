// Settings: each subject's exam and scheduler, the model, and the look of this browser's pages.

import { get, ofSubject, send } from "../api.js";
import { attempt, field, fill, h, leftOut, problem, select } from "../dom.js";
import { readinessCard } from "../subject/readiness.js";
import { setTheme, theme } from "../theme.js";
import { modelSettings } from "./model.js";

const THEMES = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];

export async function settings({ query }) {
  const { subjects, schedulers, unreadable, model, file, problem: trouble } = await get("/settings");
  const modelView = modelSettings(model, file);
  modelView.querySelector("select").toggleAttribute("data-focus", query.has("model"));
  const view = h(
    "div.narrow.stack",
    h("h1", "Settings"),
    leftOut(unreadable),
    subjects.length > 0 &&
      h(
        "section.card",
        h("h2", "Exams and schedulers"),
        h(
          "p.muted",
          "With an exam date you get a plan for each day. FSRS suits most people, and a new scheduler changes no date that is set already.",
        ),
        subjects.map((one) => subjectForm(one, schedulers, one.name === query.get("exam"))),
      ),
    trouble && problem(trouble),
    modelView,
    h(
      "section.card",
      h("h2", "Appearance"),
      field("Theme", select({ onchange: (event) => setTheme(event.target.value) }, THEMES, theme())),
    ),
  );
  return { title: "Settings", view };
}

/** Each choice is saved as it is made, so that leaving the page loses none. */
function subjectForm(subject, schedulers, takesFocus) {
  const status = h("div.status", { role: "status" });
  const outlook = h("div");
  // A year is 2, then 20, then 202 while it is typed, and `min` keeps those from being sent.
  const limits = { min: "2000-01-01", max: "2999-12-31" };
  const exam = h("input", { type: "date", value: subject.exam, ...limits, "data-focus": takesFocus });
  const scheduler = select({}, Object.entries(schedulers), subject.scheduler);
  let saving = Promise.resolve();

  /** One after another, so that the last choice is the one that stays. */
  function save(changes) {
    const work = async () => {
      await send("PATCH", ofSubject(subject.name, "/settings"), changes);
      if (exam.validity.valid) fill(status, h("p.good", "Saved.")); // or half a date would look saved
      fill(outlook, readinessCard(await get(ofSubject(subject.name))));
    };
    saving = saving.then(() => attempt(status, work));
  }

  exam.onchange = () =>
    exam.validity.valid ? save({ exam: exam.value }) : fill(status, h("p.muted", "Finish the date to save it."));
  scheduler.onchange = () => save({ scheduler: scheduler.value });
  const form = h(
    "form.subject-settings",
    { onsubmit: (event) => event.preventDefault(), "aria-label": subject.title },
    h("h3", { dir: "auto" }, subject.title),
    field("Exam date", exam),
    field("Scheduler", scheduler),
    status,
  );
  return [form, outlook];
}
