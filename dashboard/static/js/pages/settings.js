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

function subjectForm(subject, schedulers, takesFocus) {
  const status = h("div.status", { role: "status" });
  const outlook = h("div");
  const exam = h("input", { type: "date", value: subject.exam, max: "2999-12-31", "data-focus": takesFocus });
  const scheduler = select({}, Object.entries(schedulers), subject.scheduler);
  const save = h("button.primary", { hidden: true }, "Save");
  const oninput = () => {
    save.hidden = false;
    fill(status, h("p.muted", "Not saved yet."));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    // Only what has changed, since an exam that is past would be refused.
    const changes = {
      exam: exam.value === (subject.exam ?? "") ? null : exam.value,
      scheduler: scheduler.value === subject.scheduler ? null : scheduler.value,
    };
    attempt(status, async () => {
      Object.assign(subject, await send("PATCH", ofSubject(subject.name, "/settings"), changes));
      fill(status, h("p.good", "Saved."));
      fill(outlook, readinessCard(await get(ofSubject(subject.name))));
    });
  };
  const form = h(
    "form.subject-settings",
    { onsubmit, oninput, "aria-label": subject.title },
    h("h3", { dir: "auto" }, subject.title),
    field("Exam date", exam),
    field("Scheduler", scheduler),
    save,
    status,
  );
  return [form, outlook];
}
