// Teach-back: explain without notes, answer questions on it, and tick what you really missed.

import { get, ofSubject, post } from "../api.js";
import { attempt, button, field, fill, focusIn, h } from "../dom.js";
import { subjectLink, teachLink } from "../links.js";
import { rich } from "../rich.js";
import { dayName } from "../words.js";

export async function teach({ name, query }) {
  const what = query.get("what") ?? "";
  const draftKey = `weakspot-teach ${name} ${what}`;
  const stage = h("div.stack");
  const status = h("div", { role: "status" });
  const begin = () => post(ofSubject(name, "/lessons"), { what });
  const resume = (id) =>
    get(`/lessons/${id}`).catch((error) => (error.code === "no-lesson" ? begin() : Promise.reject(error)));
  let lesson = await (history.state?.lesson ? resume(history.state.lesson) : begin());

  async function act(verb, body) {
    stage.inert = true;
    fill(status, verb === "say" && h("p.muted.late", "Your words are being read …"));
    await attempt(status, async () => {
      lesson = await post(`/lessons/${lesson.id}/${verb}`, { step: lesson.step, ...body });
      localStorage.removeItem(draftKey);
      fill(status);
      show();
    });
    stage.inert = false;
    focusIn(stage);
  }

  function show() {
    history.replaceState({ lesson: lesson.id }, "", teachLink(name, { what }));
    const said = (words) => h("p.said", { dir: "auto" }, words);
    fill(
      stage,
      lesson.topic
        ? h("p.question", { dir: "auto" }, lesson.topic)
        : h("div.question", rich(lesson.cue, name)),
      lesson.explanation && said(lesson.explanation),
      lesson.dialogue.map((turn) => [rich(turn.question, name), said(turn.words || "No answer.")]),
      lesson.notes.map((note) => h("p.notice", note)),
      { explain, question, tick, done }[lesson.stage](),
    );
  }

  function form(label, rows, action, extra) {
    const oninput = () => localStorage.setItem(draftKey, box.value);
    const onkeydown = (event) =>
      event.key === "Enter" && (event.ctrlKey || event.metaKey) && box.form.requestSubmit();
    const box = h(
      "textarea",
      { rows, dir: "auto", oninput, onkeydown, "data-focus": true },
      localStorage.getItem(draftKey),
    );
    const onsubmit = (event) => {
      event.preventDefault();
      act("say", { words: box.value, ...extra });
    };
    return h("form.stack.close", { onsubmit }, field(label, box), h("div", h("button.primary", action)));
  }

  const explain = () =>
    form("Explain this as you would to a friend, without notes", 8, "That is my explanation");

  const sentence = ({ cue, text, place }) =>
    h("div.sentence", rich(cue, name), rich(text, name), place && h("p.help", place));

  function question() {
    const { text, material } = lesson.question;
    const asked = h("div.asked", rich(text, name));
    if (!material) return [asked, form("Your answer", 3, "Answer")];
    const rulings = h(
      "div.actions",
      button("", "The material is right", () => act("say", { ruling: "right" }), { "data-focus": true }),
      button("", "I meant the same", () => act("say", { ruling: "same" })),
      button("", "The material is wrong", () => {
        const correction = form("What is right? It goes into the tracker", 2, "Correct it", {
          ruling: "wrong",
        });
        focusIn(fill(correcting, correction));
      }),
    );
    const correcting = h("div");
    return [
      asked,
      h("div.card", h("p.eyebrow", "The material says"), sentence(material)),
      rulings,
      correcting,
    ];
  }

  function tick() {
    if (!lesson.ticks.length)
      return outcome(h("p", "Your words covered every sentence. Nothing was marked."));
    const onsubmit = (event) => {
      event.preventDefault();
      act("count", { labels: new FormData(event.target).getAll("label") });
    };
    const box = (one, at) =>
      h("input", {
        type: "checkbox",
        name: "label",
        value: one.label,
        checked: one.ticked,
        "data-focus": !at,
      });
    return h(
      "form.card",
      { onsubmit },
      h(
        "div",
        h("h2", "You may have missed these"),
        h("p.muted", "Tick those that you really did. Each becomes a weak spot."),
      ),
      lesson.ticks.map((one, at) => h("label.check", box(one, at), sentence(one))),
      h("div", h("button.primary", "Finish")),
    );
  }

  function done() {
    const line = ({ point, retest, saved, reason }) =>
      h(
        "p",
        h("strong", point),
        retest ? ` is a weak spot, to be re-tested on ${dayName(retest)}.` : ` is ${saved}. ${reason}`,
      );
    return outcome(lesson.receipts.length ? lesson.receipts.map(line) : h("p", "Nothing was marked."));
  }

  const outcome = (lines) =>
    h(
      "div.card",
      lines,
      h("div", h("a.button.primary", { href: subjectLink(name), "data-focus": true }, "Back to the subject")),
    );

  show();
  const heading = h("div.spread", h("h1", "Teach-back"), h("a", { href: subjectLink(name) }, name));
  return { title: "Teach-back", view: h("div.narrow.stack", heading, stage, status) };
}
