// Joining two devices' work, or restoring a damaged tracker: what it would do, any choices, and what it did.

import { get, ofSubject, post } from "../api.js";
import { attempt, button, fill, focusIn, h, oneAtATime } from "../dom.js";
import { studyLink, subjectLink } from "../links.js";
import { hasLeft } from "../visit.js";

export async function mend({ name, signal }) {
  const [body, trouble] = [h("div.stack"), h("div")];
  const { mending, may_undo: mayUndo } = await get(ofSubject(name, "/mending"));
  const title = `${mending?.way === "restore" ? "Restore" : "Join"} ${name}`;
  const choices = {};
  const tryTo = oneAtATime((work) => attempt(fill(trouble), work));
  const toSubject = (selector = "") => h(`a.button${selector}`, { href: subjectLink(name) }, "Open the subject");
  const notNow = () => h("a.button", { href: "#/" }, "Not now");
  const undoButton = (label) => button("", label, () => tryTo(undo));

  function show(lead, ...rest) {
    if (hasLeft(signal)) return;
    fill(body, h("p", { role: "status", tabindex: -1, "data-focus": true }, lead), rest);
    scrollTo(0, 0);
    focusIn(body);
  }

  async function preview(news) {
    const joining = await post(ofSubject(name, "/sync"), { dry_run: true });
    if (joining.is_needed) return ask(joining, news);
    show(joining.headline, h("div.actions", toSubject(".primary"), mayUndo && undoButton("Undo the last join")));
  }

  function ask({ headline, findings, disputes }, news) {
    const onsubmit = (event) => {
      event.preventDefault();
      Object.assign(choices, ...[...new FormData(event.target)].map(([code, one]) => ({ [code]: Number(one) })));
      tryTo(join);
    };
    const actions = h("div.actions", h("button.primary", "Join"), notNow());
    const form = h("form.stack", { onsubmit }, disputes.map(dispute), actions);
    show(news ? `${news} ${headline}` : headline, listed(findings), form);
  }

  async function join() {
    const joined = await post(ofSubject(name, "/sync"), { choices });
    if (joined.disputes.length) return ask(joined); // a file has changed, or a third copy differs too
    const study = h("a.button.primary", { href: studyLink(name) }, "Study");
    const actions = h("div.actions", study, toSubject(), joined.saved && undoButton("Undo"));
    show(joined.headline, listed(joined.findings), actions);
  }

  async function undo() {
    const { said } = await post(ofSubject(name, "/sync/undo"));
    for (const code of Object.keys(choices)) delete choices[code];
    await preview(said);
  }

  async function restore() {
    const [first, ...rest] = (await post(ofSubject(name, "/restore"))).said;
    show(first, listed(rest), h("div.actions", toSubject(".primary")));
  }

  if (mending?.way === "restore") {
    const restoring = button(".primary", "Restore", () => tryTo(restore));
    const what = "Restoring puts back the last good copy, with the answers since. The damaged file is kept.";
    show(mending.words, h("p", what), h("div.actions", restoring, notNow()));
  } else await tryTo(preview);
  return { title, view: h("section.mending.stack", h("h1", { dir: "auto" }, title), body, trouble) };
}

const listed = (lines) => lines.length > 0 && h("ul.card", lines.map((line) => h("li", { dir: "auto" }, line)));

/** Neither value is chosen beforehand. Each is shown as it was typed, with the words that differ marked. */
function dispute({ code, question, values, origins }) {
  const option = (pieces, at) =>
    h(
      "label.side.check",
      h("input", { type: "radio", name: code, value: at + 1, required: true }),
      h(
        "span",
        { dir: "auto" },
        pieces.length ? pieces.map(([text, differs]) => (differs ? h("mark", text) : text)) : h("em.muted", "Empty"),
        origins[at] ? h("span.help", origins[at]) : null,
      ),
    );
  return h("fieldset", h("legend", `${question} Which do you want to keep?`), h("div.pair", values.map(option)));
}
