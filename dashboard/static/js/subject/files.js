// Adding files, and the list of those that a subject has.

import { get, newest, ofSubject, post } from "../api.js";
import { attempt, button, fill, h, openDialog } from "../dom.js";
import { readLink } from "../links.js";
import { count } from "../words.js";
import { uploader } from "./upload.js";

const KINDS = { course: "Course file", decks: "Cards", papers: "Past paper" };

export async function filesTab({ name, signal, changed }) {
  const adding = uploader(() => name, signal, name);
  const [list, outcome] = [h("div"), h("div", { role: "status" })];

  function replacing(file) {
    const onchange = () => {
      const [chosen] = input.files;
      input.value = "";
      fill(outcome);
      attempt(outcome, async () => {
        await adding.replaceFile(`${file.kind}/${file.name}`, chosen);
        await changed();
      });
    };
    const input = h("input", { type: "file", accept: file.ending, hidden: true, onchange });
    return [
      button(".quiet", "Replace", () => input.click(), { "aria-label": `Replace ${file.name}` }),
      input,
    ];
  }

  const bringBack = (file) =>
    attempt(outcome, async () => {
      fill(outcome, h("p", (await post(ofSubject(name, "/files/bring-back"), { file })).said));
      await changed();
    });

  function askToRemove({ name: file, kind, only_source_of: own }) {
    const remove = (drop) => {
      dialog.close();
      attempt(outcome, async () => {
        const done = await post(ofSubject(name, "/files/remove"), { kind, file, drop });
        const dropped = done.dropped ? `, and dropped ${count(done.dropped, "point")}` : "";
        const undo = button(".link", "Bring it back", () => bringBack(`${kind}/${file}`));
        fill(outcome, h("p", `Removed ${file}${dropped}. A copy is kept in ${done.kept_in}. `, undo));
        await changed();
      });
    };
    const dialog = openDialog(
      `Remove ${file}?`,
      own > 0 &&
        h("p", `It is the only source of ${count(own, "point")}. A dropped point can be brought back.`),
      h(
        "div.actions",
        button(".primary", own ? "Remove, and keep the points" : "Remove it", () => remove(false)),
        own > 0 && button("", "Remove, and drop the points", () => remove(true)),
      ),
    );
  }

  const row = (file) =>
    h(
      "div.spread",
      h(
        "div",
        h("p", { dir: "auto" }, file.name),
        h("p.muted", KINDS[file.kind] ?? "Read from its own folder", " · ", count(file.points, "point")),
      ),
      h(
        "div.actions",
        file.read_as &&
          h("a.button.quiet", { href: readLink(name, { file: file.read_as }), "aria-label": `Read ${file.name}` }, "Read"),
        file.kind && [
          file.is_replaceable && replacing(file),
          button(".quiet", "Remove", () => askToRemove(file), { "aria-label": `Remove ${file.name}` }),
        ],
      ),
    );

  const load = newest(() => get(ofSubject(name, "/files")));
  let shown;
  async function refresh() {
    const { files } = await load();
    // Drawing it afresh would forget a file that is being chosen.
    if (shown === (shown = JSON.stringify(files))) return;
    fill(list, files.length > 0 && h("section.card.files", h("h2", "This subject's files"), files.map(row)));
  }

  await attempt(list, refresh);
  adding.addEventListener("added", () => attempt(outcome, refresh));
  return { view: h("div.narrow.start.stack", adding, outcome, list), refresh };
}
