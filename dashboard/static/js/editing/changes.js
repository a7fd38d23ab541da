// Making a change to points, telling of it, and offering to undo it.

import { ofSubject, post } from "../api.js";
import { button, fill, h, oneAtATime, problem } from "../dom.js";
import { keyed } from "../keys.js";

/**
 * `around(call, route)` makes the call, brings the page up to date, and gives what the call gave.
 * `save` throws if the change is refused, and `attempt` says why in the notice.
 */
export function changer(subject, around) {
  const view = h("div.changed", { role: "status" });
  const clear = () => fill(view);
  const dismiss = () => button(".quiet.dismiss", "×", clear, { "aria-label": "Dismiss" });
  const tryTo = oneAtATime(async (work) => {
    try {
      await work();
    } catch (error) {
      fill(view, problem(error.message, dismiss()));
    }
  });

  function tell({ said, doubt, change }) {
    const undo = () => tryTo(() => save("/undo", { change }));
    const words = h("p", { dir: "auto" }, said, doubt && ` ${doubt}`);
    const undoButton = change && keyed(".link", "Undo this", "z", undo, { whileTyping: true });
    fill(view, h("div.notice", words, undoButton, dismiss()));
  }

  async function save(route, body) {
    tell(await around(() => post(ofSubject(subject, route), body), route));
  }

  /** For a change that has been made by another route. */
  const follow = async (made) => tell(await around(async () => made));

  const many = (action, points, to) => save("/change", { action, points, to });
  return { view, save, follow, many, tell, clear, attempt: tryTo };
}
