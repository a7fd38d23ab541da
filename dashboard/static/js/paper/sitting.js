// Sitting a paper: every question on one page, under a clock. Each answer is saved as it is typed.

import { ofSubject, post } from "../api.js";
import { attempt, button, fill, h, openDialog } from "../dom.js";
import { inline } from "../rich.js";
import { hasLeft } from "../visit.js";
import { pageButton, printed, scene } from "./printed.js";

const SAVE_AFTER_MS = 300;
const RETRY_MS = 3000;

export function sitting(name, paper, signal, handIn) {
  // What the server does not have yet is kept in the browser, so that a reload or a lost server loses none.
  const draftKey = `weakspot-paper ${paper.sitting}`;
  const unsent = JSON.parse(localStorage.getItem(draftKey)) ?? {};
  const clock = h("strong.clock", { role: "timer" });
  const status = h("div", { role: "status" });
  const timeIsUp = h("div", { role: "status" });
  let ends = Date.now() + paper.seconds_left * 1000;
  let saving = Promise.resolve();
  let timer;

  function tick() {
    const left = Math.round((ends - Date.now()) / 1000);
    const seconds = Math.abs(left);
    const shown = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.textContent = `${shown} ${left < 0 ? "over" : "left"}`;
    clock.classList.toggle("over", left <= 0);
    if (left <= 0 && !timeIsUp.firstChild)
      fill(timeIsUp, h("p.notice.warning", "The time is up. An answer that you give now is noted as late."));
  }

  async function send() {
    const answers = { ...unsent };
    const saved = await post(ofSubject(name, "/papers/answers"), { sitting: paper.sitting, answers });
    for (const label in answers) if (unsent[label] === answers[label]) delete unsent[label];
    if (Object.keys(unsent).length) localStorage.setItem(draftKey, JSON.stringify(unsent));
    else localStorage.removeItem(draftKey);
    ends = Date.now() + saved.seconds_left * 1000;
    fill(status);
    return saved;
  }

  const save = () => (saving = saving.then(send, send));

  function saveSoon(delay = SAVE_AFTER_MS) {
    const tryAgain = (error) => {
      if (error.code === "unreachable" && !signal.aborted) saveSoon(RETRY_MS);
      throw error;
    };
    clearTimeout(timer);
    timer = setTimeout(() => attempt(status, () => save().catch(tryAgain)), delay);
  }

  function keep(label, words) {
    unsent[label] = words;
    localStorage.setItem(draftKey, JSON.stringify(unsent));
    saveSoon();
  }

  function controls({ label, choices, takes_several: takesSeveral, words: saved }) {
    const words = unsent[label] ?? saved;
    const named = { "aria-label": `Your answer to ${label}` };
    // An answer that was given in words in a chat is shown as it was given.
    if (!choices.length || !/^(?:[a-h](?:, ?[a-h])*)?$/i.test(words)) {
      const oninput = (event) => keep(label, event.target.value);
      const box = h(
        "textarea",
        { ...named, rows: 3, dir: "auto", maxlength: paper.longest_answer, oninput },
        words,
      );
      return [choices.map(({ letter, text }) => h("p", `${letter}. `, inline(text, name))), box];
    }
    const onchange = () =>
      keep(label, [...group.querySelectorAll(":checked")].map((box) => box.value).join(", "));
    const type = takesSeveral ? "checkbox" : "radio";
    const choice = ({ letter, text }) =>
      h(
        "label.check",
        h("input", { type, name: label, value: letter, checked: words.toUpperCase().includes(letter) }),
        h("span", h("strong", `${letter}. `), inline(text, name)),
      );
    const group = h("div.paper-choices", { ...named, role: "group", onchange }, choices.map(choice));
    return group;
  }

  const card = (question) => [
    scene(name, question),
    h(
      "section.card",
      h(
        "div.spread",
        h("h2.eyebrow", `Question ${question.label}`, h("span", question.worth)),
        pageButton(name, question.asked),
      ),
      printed(name, question.asked),
      controls(question),
    ),
  ];

  const confirm = () =>
    attempt(status, async () => {
      clearTimeout(timer);
      const { unanswered } = await save();
      if (hasLeft(signal)) return;
      const yes = button(".primary", "Hand it in", () => (dialog.close(), handIn()));
      const body = h(
        "div.stack.close",
        h("p", `${unanswered} You can't change an answer afterwards.`),
        h("div", yes),
      );
      const dialog = openDialog("Hand in the paper?", body);
      dialog.classList.add("small");
    });

  const ticking = setInterval(tick, 500);
  signal.addEventListener("abort", () => clearInterval(ticking));
  tick();
  if (Object.keys(unsent).length) saveSoon();
  return [
    h(
      "p.muted",
      paper.facts.map((fact) => [inline(fact, name), " "]),
    ),
    h("div.paper-bar", h("div.spread", clock, button(".primary", "Hand in", confirm)), timeIsUp, status),
    paper.questions.map(card),
  ];
}
