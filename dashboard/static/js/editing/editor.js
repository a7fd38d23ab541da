// The dialog in which a point is edited or added, with a preview of each side as it will be asked.

import { get, ofSubject, post } from "../api.js";
import { attempt, button, field, fill, h, oneAtATime, openDialog, problem } from "../dom.js";
import { rich } from "../rich.js";
import { whileHere } from "../visit.js";

const LONGEST_SIDE = 50_000;
const PAUSE_MS = 150;
const HELP = "Write maths between $ signs, and code between ` signs or fences. Ctrl+Enter saves.";

// What was typed in a dialog that closed unsaved is there when it is next opened in this browser.
const unsaved = {
  get: (key) => JSON.parse(localStorage.getItem(`weakspot-editing ${key}`)),
  set: (key, value) => localStorage.setItem(`weakspot-editing ${key}`, JSON.stringify(value)),
  forget: (key) => localStorage.removeItem(`weakspot-editing ${key}`),
};

/** `save(route, body)` makes the change. In a session, `asked` is the token of the question on the screen. */
export async function editPoint(subject, point, save, asked) {
  const load = () => get(ofSubject(subject, "/edit"), { point, asked });
  const key = `${subject} ${point}`;
  const open = whileHere(openForm);
  // A draft keeps the version that it began from, so it can't overwrite what has been written since.
  const draft = unsaved.get(key);
  const { hides_key: hidesKey, ...stored } = await load();
  let base = draft?.base ?? stored;
  const sides = sidesOf(subject, draft ?? base, keep);
  const changed = () => Object.entries(sides.texts()).filter(([side, text]) => text !== base[side]);

  function keep() {
    if (changed().length) unsaved.set(key, { ...sides.texts(), base });
    else unsaved.forget(key);
  }

  async function submit() {
    if (!changed().length) return;
    await save("/edit", { point, version: base.version, ...Object.fromEntries(changed()) });
  }

  /** A side that the learner has not touched takes the newer words. */
  async function showNewer(error) {
    const [mine, newer] = [Object.fromEntries(changed()), await load()];
    const theirs = Object.entries({ question: "question", answer: "key" })
      .filter(([side]) => newer[side] !== base[side] && (side === "question" || !hidesKey || "answer" in mine))
      .map(([side, title]) => h("p", `Its ${title} is now: `, h("q", { dir: "auto" }, newer[side])));
    base = newer;
    sides.setTexts({ ...newer, ...mine });
    return problem(`${error.message}.`, theirs, h("p", "Save again to keep your words, or discard them."));
  }

  const folded = h("details", h("summary", "Show the key, to edit it"), sides.answer);
  open(`Edit ${point}`, key, [sides.question, hidesKey ? folded : sides.answer], submit, showNewer);
}

/** It goes under the topic of the point `beside`. With a `source`, its `answer` is a passage from there. */
export async function addPoint(subject, save, { beside, answer = "", source } = {}) {
  const key = `${subject} new ${source ?? ""} ${answer}`;
  const draft = unsaved.get(key);
  const open = whileHere(openForm);
  const topic = await topicField(subject, beside);
  const sides = sidesOf(subject, draft ?? { question: "", answer }, () => unsaved.set(key, sides.texts()));
  const submit = () => save("/add", { ...sides.texts(), topic: topic.value(), source });
  const title = source ? "Make a point of this passage" : "Add a point";
  open(title, key, [sides.question, sides.answer, topic.view], submit);
}

/** A topic to pick, or a new one to type. */
export async function topicField(subject, point, placeholder = "Own cards") {
  const { topics, topic } = await get(ofSubject(subject, "/topics"), { point });
  const input = h("input", { type: "text", list: "topics", dir: "auto", maxlength: 200, value: topic, placeholder });
  const known = h("datalist", { id: "topics" }, topics.map((value) => h("option", { value })));
  return { view: [field("Topic", input), known], value: () => input.value };
}

function sidesOf(subject, given, onChange) {
  const [boxes, previews, views] = [{}, {}, {}];
  const texts = () => ({ question: boxes.question.value, answer: boxes.answer.value });
  let timer;
  let latest = 0;

  async function showPreviews() {
    const asked = ++latest;
    const drawn = await post(ofSubject(subject, "/preview"), texts()).catch(() => null);
    if (!drawn || asked !== latest) return;
    // Plain words look the same in their box, so they get no preview.
    for (const [side, place] of Object.entries(previews)) {
      const view = rich(drawn[side], subject);
      const isPlain = !view.querySelector(":not(p, br)");
      fill(place, h("span.eyebrow", "Preview"), view).hidden = isPlain;
    }
  }

  function oninput() {
    onChange();
    clearTimeout(timer);
    timer = setTimeout(showPreviews, PAUSE_MS);
  }

  for (const [side, label] of Object.entries({ question: "Question", answer: "Key" })) {
    boxes[side] = h("textarea", { rows: 3, dir: "auto", maxlength: LONGEST_SIDE, oninput }, given[side]);
    previews[side] = h("div.preview", { hidden: true });
    boxes[side].ariaLabel = label;
    views[side] = h("div.stack.close", field(label, boxes[side]), previews[side]);
  }
  function setTexts(given) {
    for (const [side, box] of Object.entries(boxes)) box.value = given[side];
    oninput();
  }
  showPreviews();
  return { ...views, texts, setTexts };
}

function openForm(title, key, fields, submit, whenStale) {
  const trouble = h("div");
  const earlier = unsaved.get(key) && h("p.notice", "You typed this earlier, and it is not saved yet.");

  function finish() {
    unsaved.forget(key);
    dialog.close();
  }

  const save = oneAtATime(async () => {
    await attempt(trouble, () =>
      submit().then(finish, async (error) => {
        if (error.code !== "row-changed" || !whenStale) throw error;
        fill(trouble, await whenStale(error));
      }),
    );
    trouble.scrollIntoView({ block: "nearest" });
  });

  function onsubmit(event) {
    event.preventDefault();
    save();
  }

  function onkeydown(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) onsubmit(event);
  }

  const actions = h("div.actions", h("button.primary", "Save"), button(".quiet", "Discard", finish));
  const parts = [earlier, fields, h("p.help", HELP), trouble, actions];
  const form = h("form.editor.stack.close", { onsubmit, onkeydown }, parts);
  const dialog = openDialog(title, form);
  const first = form.querySelector("textarea");
  first.focus();
  first.selectionStart = first.value.length;
}
