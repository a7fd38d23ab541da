// A subject as a whole: its name, and deleting it.

import { get, ofSubject, post, send } from "../api.js";
import { attempt, button, field, h, onceButton, openDialog } from "../dom.js";
import { go, subjectLink } from "../links.js";
import { count } from "../words.js";

export const manageTab = (context) => ({
  view: h("div.narrow.start.stack", renaming(context), deleting(context)),
});

function renaming({ name }) {
  const trouble = h("div");
  const input = h("input", { type: "text", value: name, maxlength: 60, required: true, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(trouble, async () => {
      const renamed = await post(ofSubject(name, "/rename"), { name: input.value });
      go(subjectLink(renamed.name, "manage"));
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
        await send("DELETE", ofSubject(name));
        go("#/?deleted=1");
      });
    const dialog = openDialog(
      `Delete ${subject().title}?`,
      h("p", `This takes away ${count(subject().points, "point")}, with your progress and uploads.`),
      trouble,
      h(
        "div.actions",
        onceButton(".primary", "Delete it", remove),
        onceButton("", "Keep it", () => dialog.close()),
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
export async function deletedSubjects(isOpen) {
  const { names } = await get("/deleted");
  const trouble = h("div");
  const bringBack = (name) =>
    attempt(trouble, async () => go(subjectLink((await post(ofSubject(name, "/bring-back"))).name)));
  const row = (name) =>
    h(
      "div.spread",
      h("span", { dir: "auto" }, name),
      onceButton("", "Bring back", () => bringBack(name), { "aria-label": `Bring back ${name}` }),
    );
  return (
    names.length > 0 &&
    h("details", { open: isOpen }, h("summary", "Deleted subjects"), h("div.card", names.map(row), trouble))
  );
}
