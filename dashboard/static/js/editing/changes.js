// Making a change to points, telling of it, and offering to undo it.

import { ofSubject, post } from "../api.js";
import { attempt, button, fill, h } from "../dom.js";
import { keyed } from "../keys.js";

/**
 * `around(call, route)` makes the call, brings the page up to date, and gives what the call gave.
 * `save` throws if the change is refused, and `attempt` says why in the notice.
 */
export function changer(subject, around) {
  const view = h("div.changed", { role: "status" });
  const call = (route, body) => around(() => post(ofSubject(subject, route), body), route);
  const clear = () => fill(view);

  function tell({ said, doubt, change }) {
    const undo = () => attempt(view, () => save("/undo", { change }));
    const words = h("p", { dir: "auto" }, said, doubt && ` ${doubt}`);
    const undoButton = change && keyed(".link", "Undo this", "z", undo, { whileTyping: true });
    const dismiss = button(".quiet.dismiss", "×", clear, { "aria-label": "Dismiss" });
    fill(view, h("div.notice", words, undoButton, dismiss));
  }

  async function save(route, body) {
    tell(await call(route, body));
  }

  const many = (action, points, to) => save("/change", { action, points, to });
  return { view, save, many, tell, clear, attempt: (work) => attempt(view, work) };
}
