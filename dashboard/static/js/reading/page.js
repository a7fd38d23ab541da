// Reading the course: its files, or one of them with its contents beside it.

import { get, newest, ofSubject, post } from "../api.js";
import { button, fill, h, problem } from "../dom.js";
import { changer } from "../editing/changes.js";
import { keyed } from "../keys.js";
import { go, readLink, studyLink, subjectLink } from "../links.js";
import { openPoint } from "../subject/point.js";
import { hasLeft, rewriteAddress } from "../visit.js";
import { contentsView, levelsView } from "./contents.js";
import { sectionView } from "./section.js";

const TOP_PIXELS = 80; // the section that reaches below this is the one being read

export async function reading({ name, query, signal }) {
  const subject = await get(ofSubject(name));
  if (!query.has("file")) return filesPage(subject);
  const file = query.get("file");
  const load = newest((where) => get(ofSubject(name, "/reading"), { file, ...where }));
  let data;
  try {
    data = await load({ section: query.get("section"), place: query.get("place") });
  } catch (error) {
    const back = error.code === "in-session" && h("a.button", { href: studyLink(name) }, "Go back to it");
    const view = h("div.narrow.stack", trail(subject, true), h("h1", file), problem(error.message), h("p", back));
    return { title: file, view };
  }
  let current = data.section;
  const [notice, text, ends] = [h("div"), h("div.sections"), h("nav.spread.ends")];
  const contents = contentsView((section) => readLink(name, { file, section }), show);
  const changes = changer(name, async (call) => {
    const made = await call();
    await refresh();
    return made;
  });
  const tools = {
    name,
    file: data.file,
    save: changes.save,
    open: (id) => openPoint({ name, subject: () => subject, changed: refresh, changes }, id),
    leave: setCurrent,
    waysOut,
  };
  const drawn = []; // each section's JSON, so that a change to one section leaves the others as they are
  const viewOf = (number) => text.querySelector(`[data-section="${number}"]`);

  function draw() {
    const hadFocus = text.contains(document.activeElement);
    data.sections.forEach((section, at) => {
      const old = text.children[at];
      if (drawn[at] === (drawn[at] = JSON.stringify([section, data.withholding])) && old) return;
      const view = sectionView(section, data, tools);
      if (old) old.replaceWith(view);
      else text.append(view);
    });
    while (text.children.length > data.sections.length) text.lastChild.remove();
    if (hadFocus && !text.contains(document.activeElement)) viewOf(current)?.focus({ preventScroll: true });
    contents.draw(data.contents);
    fill(notice, data.withholding && h("div.notice.warning", h("p", data.withholding), h("div.actions", waysOut())));
    fill(ends, onward());
    setCurrent(current);
  }

  function waysOut() {
    const end = () => changes.attempt(() => post(ofSubject(name, "/turn/end")).then(refresh));
    return [h("a.button", { href: studyLink(name) }, "Go back to the question"), button("", "End the session", end)];
  }

  function onward() {
    const [first, last] = [data.sections[0]?.number ?? 1, data.sections.at(-1)?.number ?? 0];
    const toFile = (other, label) => other && h("a.button", { href: readLink(name, { file: other }) }, label);
    return [
      first > 1 ? button("", "Earlier sections", () => show(first - 1)) : toFile(data.before, "Previous file"),
      last < data.contents.length ? button("", "Read on", () => show(last + 1)) : toFile(data.after, "Next file"),
    ];
  }

  /** The address follows the reader, so that a reload, or Back from a session, comes to the same place. */
  function setCurrent(number) {
    if (hasLeft(signal) || document.querySelector("dialog[open]")) return;
    current = number;
    const address = readLink(name, { file, section: number });
    if (address !== location.hash) rewriteAddress(signal, address, history.state);
    contents.mark(number);
  }

  // The last sections can't reach the top, so the one jumped to stays current until the reader scrolls.
  let jump = null;
  const position = () => ({ top: scrollY, room: document.documentElement.scrollHeight - innerHeight });
  const keepJump = () => (jump &&= position());

  function show(number) {
    if (!data.contents[number - 1]) return;
    if (!viewOf(number)) return go(readLink(name, { file, section: number }));
    contents.foldIfNarrow();
    viewOf(number).focus({ preventScroll: true });
    viewOf(number).scrollIntoView();
    jump = position();
    setCurrent(number);
  }

  function onscroll() {
    // The browser scrolls too, when a picture comes or the window is resized.
    if (jump && (scrollY === jump.top || position().room !== jump.room)) return keepJump();
    jump = null;
    const read = [...text.children].find((view) => view.getBoundingClientRect().bottom > TOP_PIXELS);
    if (read && Number(read.dataset.section) !== current) setCurrent(Number(read.dataset.section));
  }

  async function refresh() {
    const fresh = await load({ section: data.sections[0]?.number });
    if (JSON.stringify(fresh) === JSON.stringify(data)) return;
    data = fresh;
    draw();
  }

  const keys = h(
    "div.reading-keys",
    keyed(".quiet", "Next section", "j", () => show(current + 1)),
    keyed(".quiet", "Previous section", "k", () => show(current - 1)),
    keyed(".quiet", "Ask me on it", "a", () => viewOf(current)?.querySelector(".ask")?.click()),
  );
  draw();
  requestAnimationFrame(() => {
    if (hasLeft(signal)) return;
    if (current > 1) show(Math.min(current, data.contents.length));
    addEventListener("scroll", onscroll, { signal, passive: true });
    addEventListener("resize", keepJump, { signal });
    new ResizeObserver(keepJump).observe(view);
  });
  const view = h(
    "div.reading",
    h("header", trail(subject, true), h("h1", { dir: "auto" }, data.title), h("p.help", data.file), notice),
    h("nav.reading-nav", { "aria-label": "Contents" }, contents.view, keys),
    h("article", text, ends),
    changes.view,
  );
  return { title: data.title, view, refresh };
}

function trail({ name, title }, isInAFile) {
  const all = isInAFile && [" › ", h("a", { href: readLink(name) }, "All files")];
  return h("p.trail", h("a", { href: subjectLink(name), dir: "auto" }, title), all);
}

async function filesPage(subject) {
  const { name } = subject;
  const { files } = await get(ofSubject(name, "/readings"));
  const row = ({ name: file, title, tally, levels }) =>
    h(
      "li",
      h("a", { href: readLink(name, { file }), dir: "auto" }, title),
      levelsView(levels),
      h("p.help", `${file} · ${tally}`),
    );
  const add = h("a", { href: subjectLink(name, "files") }, "Add some");
  const body = files.length
    ? h("ol.card.readings", files.map(row))
    : h("p.empty", "This subject has no course files to read. ", add, ".");
  return { title: `Reading ${subject.title}`, view: h("div.narrow.stack.close", trail(subject), h("h1", "Read"), body) };
}
