// The question whether a folder outside the tracker's own may be read.

import { get, newest, ofSubject, post } from "./api.js";
import { attempt, button, fill, h } from "./dom.js";

/** It stays hidden if no folder is waiting. `agreed` is called after each yes. */
export function folderQuestions(subject, agreed) {
  const view = h("div.stack", { hidden: true });
  const waiting = newest(() => get(ofSubject(subject, "/folders")));

  function question({ folder, words }) {
    const outcome = h("div");
    const allow = () =>
      attempt(outcome, async () => {
        await post(ofSubject(subject, "/folders"), { folder });
        await Promise.all([load(), agreed()]);
      });
    return h("div.notice.warning", h("p", words), outcome, button("", "Allow it to be read", allow));
  }

  async function load() {
    const { folders } = await waiting();
    fill(view, folders.map(question)).hidden = folders.length === 0;
  }

  load().catch(() => {}); // the page itself says what is wrong with the subject
  return view;
}
