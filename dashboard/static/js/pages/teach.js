// Teach-back: explain without notes, answer questions on it, and tick what you really missed.

import { get, ofSubject, post } from "../api.js";
import { attempt, button, field, fill, focusIn, h } from "../dom.js";
import { keyHint } from "../keys.js";
import { go, subjectLink, teachLink } from "../links.js";
import { lines, rich } from "../rich.js";
import { hasLeft, rewriteAddress } from "../visit.js";

const RULINGS = { right: "The material is right", same: "I meant the same", wrong: "The material is wrong" };

export async function teach({ name, query, signal }) {
  const route = ofSubject(name, "/lesson");
  // By what is asked, so that half-written words are still there when it is asked another day.
  const draftKey = () =>
    `weakspot-teach ${JSON.stringify([name, teachBack.about, teachBack.query, teachBack.material])}`;
  const stage = h("div.stack");
  const status = h("div", { role: "status" });
  const about = query.get("about");
  let teachBack = await (about === null ? get(route) : post(route, { about, resume: true }));
  // Without its topic in the address, a reload resumes the teach-back and does not begin it again.
  rewriteAddress(signal, teachLink(name));

  async function step(body) {
    stage.inert = true;
    fill(status, h("p.muted.late", "Your words are being read …"));
    await attempt(status, async () => {
      const sent = { question: teachBack.token, skip_empty_tick: true, ...body };
      const sentDraft = draftKey();
      let notice = null;
      try {
        teachBack = await post(`${route}/step`, sent);
      } catch (error) {
        if (!error.hasMovedOn) throw error;
        teachBack = await get(route);
        notice = Object.keys(body).length > 0 && movedOn(body.words);
      }
      localStorage.removeItem(sentDraft);
      if (hasLeft(signal)) return;
      // The server keeps no teach-back that is over, so a reload leads to the subject.
      if (!teachBack.stage) rewriteAddress(signal, subjectLink(name));
      fill(status, notice);
      show();
    });
    stage.inert = false;
    focusIn(stage);
    (status.firstElementChild ?? stage.lastElementChild).scrollIntoView({ block: "nearest" });
  }

  function show() {
    const said = (words) => h("p.said", { dir: "auto" }, words);
    fill(
      stage,
      h("div.question", rich(teachBack.about, name)),
      teachBack.explanation && said(teachBack.explanation),
      teachBack.dialogue.map((turn) => [rich(turn.question, name), said(turn.words || "No answer.")]),
      teachBack.news.length > 0 && h("div.notice", lines(teachBack.news, name)),
      teachBack.query && h("div.asked", rich(teachBack.query, name)),
      teachBack.material && h("div.card", h("p.eyebrow", "The material says"), sentence(teachBack.material)),
      controls[teachBack.stage ?? "done"](),
    );
  }

  function form(label, rows, action) {
    const oninput = () => localStorage.setItem(draftKey(), box.value);
    const onkeydown = (event) =>
      event.key === "Enter" && (event.ctrlKey || event.metaKey) && box.form.requestSubmit();
    const properties = { rows, dir: "auto", oninput, onkeydown, "data-focus": true };
    const box = h("textarea", properties, localStorage.getItem(draftKey()));
    const onsubmit = (event) => {
      event.preventDefault();
      step({ words: box.value });
    };
    const send = h("button.primary", action, keyHint("Ctrl+Enter"));
    return h("form.stack.close", { onsubmit }, field(label, box), h("div", send));
  }

  function sentence({ cue, text, place }) {
    return h("div.sentence", rich(cue, name), rich(text, name), place && h("p.help", place));
  }

  function tick() {
    const onsubmit = (event) => {
      event.preventDefault();
      step({ missed: new FormData(event.target).getAll("missed").map(Number) });
    };
    const box = ({ ticked }, at) =>
      h("input", { type: "checkbox", name: "missed", value: at + 1, checked: ticked, "data-focus": !at });
    const help = h("p.muted", "Tick those that you missed or got wrong. Each becomes a weak spot.");
    return h(
      "form.card",
      { onsubmit },
      h("div", h("h2", "Compare your words with what the material says"), help),
      teachBack.ticks.map((one, at) => h("label.check", box(one, at), sentence(one))),
      h("div", h("button.primary", { "data-focus": true }, "Finish")),
    );
  }

  const ruling = ([value, label]) =>
    button("", label, () => step({ ruling: value }), { "data-focus": true });
  const controls = {
    explain: () => form("Explain this as you would to a friend, without notes", 8, "That is my explanation"),
    question: () =>
      h(
        "div",
        button(".primary", "Go on", () => step({}), { "data-focus": true }),
      ),
    answer: () => form("Your answer", 3, "Answer"),
    rule: () => h("div.actions", Object.entries(RULINGS).map(ruling)),
    correct: () => form("What is right? It goes into the tracker", 2, "Correct it"),
    tick,
    done: () =>
      h(
        "div",
        button(".primary", "Back to the subject", () => go(subjectLink(name)), { "data-focus": true }),
      ),
  };

  show();
  const back = button(".link", name, () => go(subjectLink(name)));
  const heading = h("div.spread", h("h1", "Teach-back"), back);
  return { title: "Teach-back", view: h("div.narrow.stack", heading, stage, status) };
}

function movedOn(words) {
  return h(
    "div.notice.warning",
    h("p", "This teach-back has moved on elsewhere, so this is where it stands now."),
    words && h("p", "These words were not stored: ", h("q", { dir: "auto" }, words)),
  );
}
