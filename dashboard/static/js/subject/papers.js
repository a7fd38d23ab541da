// The Papers tab: choose or upload a past paper, go back to the open one, and find the reports.

import { get, ofSubject, post, upload, withQuery } from "../api.js";
import { attempt, button, field, fill, h, openDialog, select } from "../dom.js";
import { go, paperLink, subjectLink } from "../links.js";
import { inline } from "../rich.js";
import { whileHere } from "../visit.js";
import { newBatch } from "./upload.js";

const UPLOAD = "/"; // which is no file's name

export async function papersTab({ name }) {
  const { open, files, reports } = await get(ofSubject(name, "/papers"));
  const row = ({ number, title, score }) =>
    h("li.spread", h("a", { href: paperLink(name, { report: number }) }, inline(title, name)), score);
  const earlier = h("section.card", h("h2", "Reports"), h("ul.stack.close", reports.map(row).reverse()));
  const top = open ? openPaper(name, open) : chooser(name, files);
  return { view: h("div.narrow.start.stack", top, reports.length > 0 && earlier) };
}

function openPaper(name, { name: title, sitting, is_handed_in: isHandedIn }) {
  function confirm() {
    const status = h("div");
    const abandon = () =>
      attempt(status, async () => {
        const goOn = whileHere(go);
        await post(ofSubject(name, "/papers/abandon"), { sitting });
        goOn(subjectLink(name, "papers"));
      });
    const warning = h("p", "Your answers are thrown away, and there is no report.");
    const body = h("div.stack.close", warning, h("div", button("", "Abandon it", abandon)), status);
    openDialog("Abandon the paper?", body).classList.add("small");
  }
  return h(
    "section.card",
    h("h2", title),
    h("p.muted", isHandedIn ? "It is handed in, and waits for its marks." : "The clock is running."),
    h(
      "div.actions",
      h("a.button.primary", { href: paperLink(name) }, "Go on"),
      button(".quiet", "Abandon", confirm),
    ),
  );
}

/** A list of files, with a file input that is shown when "Upload" is chosen. */
function fileChoice(label, options) {
  const input = h("input", { type: "file", "aria-label": `${label} to upload` });
  const list = select({ onchange: () => show() }, [...options, [UPLOAD, "Upload a file …"]]);
  const show = () => (input.hidden = !(input.required = list.value === UPLOAD));
  show();
  return {
    view: h("div.stack.close", field(label, list), input),
    list,
    choose: (value) => ((list.value = value), show()),
    async named(batch) {
      if (list.value !== UPLOAD) return list.value;
      const [file] = input.files;
      await upload(withQuery(`/uploads/${batch}`, { file: file.name }), file, () => {});
      return file.name;
    },
  };
}

function chooser(name, files) {
  const options = (some) => some.map((file) => [file.name, file.name]);
  const likely = files.filter((file) => file.is_paper).sort((a, b) => Boolean(b.key) - Boolean(a.key));
  const paper = fileChoice("Paper", options(likely));
  const key = fileChoice("Mark scheme", [["", "None, or in the paper"], ...options(files)]);
  const minutes = h("input", { type: "number", min: 1, step: 1 });
  const status = h("div", { role: "status" });
  const matchKey = () => key.choose(files.find((file) => file.name === paper.list.value)?.key ?? "");
  paper.list.addEventListener("change", matchKey);
  matchKey();

  async function onsubmit(event) {
    event.preventDefault();
    form.inert = true;
    fill(status, h("p.muted", "The paper is being read …"));
    await attempt(status, async () => {
      const goOn = whileHere(go);
      const batch = newBatch();
      const chosen = { file: await paper.named(batch), key: await key.named(batch) };
      await post(ofSubject(name, "/papers"), { ...chosen, batch, minutes: minutes.valueAsNumber || null });
      goOn(paperLink(name));
    });
    form.inert = false;
  }

  const form = h(
    "form.card",
    { onsubmit },
    h("h2", "Sit a past paper"),
    h("div.fields", paper.view, key.view),
    field("Minutes", minutes, "Leave it empty for the paper's own time, or else a minute and a half a mark."),
    h("div", h("button.primary", "Start the clock")),
    status,
  );
  return form;
}
