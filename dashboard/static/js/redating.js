// The offer to mend dates that a wrong clock has left in the future.

import { ofSubject, post } from "./api.js";
import { attempt, button, fill, h } from "./dom.js";

/** `words` say what is wrong. `mended` is called afterwards. */
export function redatingOffer(subject, words, mended) {
  const outcome = h("div");
  const mend = () =>
    attempt(outcome, async () => {
      const { said } = await post(ofSubject(subject, "/redate"));
      fill(view, h("p", said)).classList.remove("warning");
      await mended?.();
    });
  const view = h("div.notice.warning", h("p", words), outcome, button("", "Move them back to today", mend));
  return view;
}
