// Under a question, the keys that edit its point, drop it and add another.

import { fill, h } from "../dom.js";
import { keyed } from "../keys.js";
import { whileHere } from "../visit.js";
import { changer } from "./changes.js";
import { addPoint, editPoint } from "./editor.js";

/** `whileBusy(work)` keeps the session from acting, or from taking the change for one made elsewhere. */
export function pointTools(session, whileBusy) {
  const { name } = session;
  const view = h("div.point-tools", { role: "group", "aria-label": "This point" });
  let isLookingBack = false;

  const changes = changer(name, async (call, route) => {
    const closeDialog = whileHere(() => document.querySelector("dialog[open]")?.close());
    const made = await whileBusy(call);
    if (route === "/add") return made;
    closeDialog(); // or it would keep the focus from the new screen
    await session.act("refresh", { last_mark: isLookingBack });
    return made;
  });

  /** `looksBack` is for the screens that show the question just marked. */
  function show(looksBack) {
    const { question, view: drawn } = session.reply;
    const { point, token } = (looksBack ? drawn.marked : question) ?? {};
    isLookingBack = looksBack;
    const tool = (label, letter, title, work) =>
      keyed(".quiet", label, letter, () => session.isBusy() || changes.attempt(work), { whileTyping: true, title });
    fill(
      view,
      point && [
        tool("Edit", "i", "Reword it, or correct its key", () => editPoint(name, point, changes.save, token)),
        tool("Drop", "o", "Never ask it again. This gives no mark", () => changes.many("drop", [point])),
        tool("Add a point", "a", null, () => addPoint(name, changes.save, { beside: point })),
      ],
    );
  }

  const { save, follow, tell, clear } = changes;
  return { view, show, notice: changes.view, save, follow, tell, clear };
}
