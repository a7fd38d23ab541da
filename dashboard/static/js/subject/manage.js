// A subject as a whole: exporting it, its name, and deleting it.

import { download, ofSubject, post, send } from "../api.js";
import { attempt, button, field, fill, h, openDialog } from "../dom.js";
import { go, subjectLink } from "../links.js";
import { whileHere } from "../visit.js";
import { count } from "../words.js";

export const manageTab = (context) => ({
  view: h("div.narrow.start.stack", exporting(context), renaming(context), deleting(context)),
});

/** By the address and not the visit: a poll that finds the tracker gone shows an error here, which is a new visit. */
function goFromHere() {
  const here = location.hash;
  return (address) => location.hash === here && go(address);
}

function exporting({ name }) {
  const outcome = h("div", { role: "status" });
  const save = (kind) =>
    attempt(outcome, async () => {
      const headers = await download(ofSubject(name, "/export"), { kind }, `${name}.${kind}`);
      const { rows, left_out: leftOut } = JSON.parse(headers.get("Weakspot-Export"));
      fill(
        outcome,
        h("p", `Exported ${count(rows, "point")} to ${name}.${kind}.`),
        Object.entries(leftOut).map(([cause, total]) => h("p.muted", `Left out (${total}): ${cause}.`)),
      );
    });
  return h(
    "section.card",
    h("h2", "Export"),
    h("p.muted", "Your progress goes too. In Anki, a later export updates the notes of an earlier one."),
    h(
      "div.actions",
      button("", "Anki deck", () => save("apkg")),
      button("", "Spreadsheet", () => save("csv")),
    ),
    outcome,
  );
}

function renaming({ name }) {
  const trouble = h("div");
  const input = h("input", { type: "text", value: name, maxlength: 60, required: true, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(trouble, async () => {
      const goOn = goFromHere();
      const renamed = await post(ofSubject(name, "/rename"), { name: input.value });
      goOn(subjectLink(renamed.name, "manage"));
    });
  };
  return h(
    "form.card",
    { onsubmit },
    h("h2", "Rename"),
    field("Name", input, "Its progress, cards, pictures and uploads go along."),
    h("div.actions", h("button", "Rename")),
    trouble,
  );
}

function deleting({ name, subject }) {
  function ask() {
    const trouble = h("div");
    const remove = () =>
      attempt(trouble, async () => {
        const goOn = goFromHere();
        await send("DELETE", ofSubject(name));
        goOn("#/?deleted=1");
      });
    const dialog = openDialog(
      `Delete ${subject().title}?`,
      h("p", `This takes away ${count(subject().points, "point")}, with your progress and uploads.`),
      trouble,
      h(
        "div.actions",
        button(".primary", "Delete it", remove),
        button("", "Keep it", () => dialog.close()),
      ),
    );
  }
  return h(
    "section.card",
    h("h2", "Delete"),
    h("p.muted", "You can bring a deleted subject back from the foot of Today."),
    h("div.actions", button("", "Delete this subject", ask)),
  );
}

/** The subjects that can be brought back, or nothing if there are none. */
export function deletedSubjects(names, isOpen) {
  const trouble = h("div");
  const open = whileHere(({ name }) => go(subjectLink(name)));
  const bringBack = (name) => attempt(trouble, () => post(ofSubject(name, "/bring-back")).then(open));
  const row = (name) =>
    h(
      "div.spread",
      h("span", { dir: "auto" }, name),
      button("", "Bring back", () => bringBack(name), { "aria-label": `Bring back ${name}` }),
    );
  return (
    names.length > 0 &&
    h(
      "details.folded",
      { open: isOpen },
      h("summary", "Deleted subjects"),
      h("div.card", names.map(row), trouble),
    )
  );
}
