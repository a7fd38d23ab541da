// The offer to join a tracker's copies, or to restore it.

import { h } from "./dom.js";
import { mendLink } from "./links.js";

export function offerToMend(name, mending) {
  if (!mending) return null;
  const isDamaged = mending.way === "restore";
  return h(
    isDamaged ? "div.notice.error" : "div.notice.warning",
    { role: isDamaged && "alert" },
    h("p", mending.words),
    h("a.button", { href: mendLink(name) }, isDamaged ? "Restore" : "Join"),
  );
}
