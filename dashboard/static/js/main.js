// Show the page that the address names, and tell it when a tracker changes on disk.

import { get, ofSubject, takeToken } from "./api.js";
import { listenForBack } from "./back.js";
import { ignoreSecondClicks } from "./clicks.js";
import { button, fill, focusIn, h, oneAtATime, problem } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { offerToMend } from "./mending.js";
import { mend } from "./pages/mend.js";
import { newSubject } from "./pages/new.js";
import { progress } from "./pages/progress.js";
import { settings } from "./pages/settings.js";
import { teach } from "./pages/teach.js";
import { today } from "./pages/today.js";
import { paper } from "./paper/page.js";
import { reading } from "./reading/page.js";
import { study } from "./study/page.js";
import { subject } from "./subject/page.js";
import { setTheme } from "./theme.js";
import { beginVisit, hasLeft, whileHere } from "./visit.js";

// Each takes `{name, tab, query, signal}`, and gives `{title, view, refresh}`. `signal` aborts when it is left.
const PAGES = { "": today, mend, new: newSubject, paper, progress, read: reading, settings, study, subject, teach };
const POLL_MS = 1500;

const main = document.querySelector("main");
let poll = null;
let version = null;

async function show() {
  takeToken();
  const signal = beginVisit();
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [page, name = "", tab] = path.split("/");
  let shown;
  poll = null;
  main.setAttribute("aria-busy", "true");
  try {
    if (!Object.hasOwn(PAGES, page)) throw new Error("There is no page at this address.");
    // Before the page's own data, so that an edit between the two is noticed.
    version ??= (await get("/version")).version;
    if (hasLeft(signal)) return;
    shown = await PAGES[page]({
      name: decodeURIComponent(name),
      tab,
      query: new URLSearchParams(query),
      signal,
    });
  } catch (error) {
    shown = (await mendable(name)) ?? failed(error);
  }
  if (hasLeft(signal)) return;
  poll = oneAtATime(() => watch(shown, signal));
  document.title = `${shown.title} · Weakspot`;
  document.body.dataset.page = shown.hasFailed ? "" : page;
  for (const link of document.querySelectorAll(".site nav a")) {
    link.ariaCurrent = link.hash === `#/${page}` ? "page" : null;
  }
  fill(main, shown.view).removeAttribute("aria-busy");
  if (!shown.keepsScroll) scrollTo(0, 0);
  focusIn(main, main);
  if (document.activeElement.matches("input, select"))
    document.activeElement.scrollIntoView({ block: "nearest" });
}

/** The page for a subject whose tracker can't be read, if a join or a restore would mend it. */
async function mendable(encoded) {
  try {
    const name = decodeURIComponent(encoded);
    const { mending } = name && (await get(ofSubject(name, "/mending")));
    if (!mending || mending.is_readable) return null;
    const view = h("section.narrow.stack", h("h1", { dir: "auto" }, name), offerToMend(name, mending));
    return { title: name, hasFailed: true, view, refresh: show };
  } catch {
    return null; // the page's own error says more
  }
}

function failed(error) {
  const isLocked = error.code === "no-token";
  const title = isLocked ? "Open the address from the terminal" : "This page can't be shown";
  const body = isLocked
    ? h(
        "p",
        "This browser has no token yet, or an old one. ",
        h("code", "weakspot serve"),
        " prints an address that holds the right one.",
      )
    : problem(error.message, button("", "Try again", show));
  return { title, hasFailed: true, view: h("section.narrow.stack", h("h1", title), body), refresh: show };
}

async function watch(shown, signal) {
  if (document.hidden) return;
  const found = await get("/version").catch(() => null);
  if (hasLeft(signal)) return; // the next page may have loaded before this change, and must hear of it
  const before = version;
  version = found?.version ?? null; // with none, the page is brought up to date when the server is back
  // What went wrong, such as a tracker that an edit has damaged, is for the whole page to say.
  if (found && version !== before) await Promise.resolve(shown.refresh?.()).catch(whileHere(show));
}

setTheme();
listenForKeys();
listenForBack();
ignoreSecondClicks();
addEventListener("hashchange", show);
addEventListener("visibilitychange", () => poll?.());
setInterval(() => poll?.(), POLL_MS);
show();
