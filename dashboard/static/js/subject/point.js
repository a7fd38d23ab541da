// One point in full: its row, its source and its history.

import { get, ofSubject } from "../api.js";
import { attempt, fill, h, oneAtATime, openDialog, side } from "../dom.js";
import { editPoint } from "../editing/editor.js";
import { keyed } from "../keys.js";
import { teachLink } from "../links.js";
import { mendButton } from "../pictures/editor.js";
import { inline, rich } from "../rich.js";
import { sourcesOf } from "../sources.js";
import { whileHere } from "../visit.js";
import { SIGNS, dayName, when, stateName } from "../words.js";

const STEPS = 4;

export function masteryView({ level, mastery }) {
  const pips = Array.from({ length: STEPS }, (_, at) =>
    h(at < level ? `span.level-${level}` : "span.level-0"),
  );
  return h("span.pips", { role: "img", "aria-label": mastery, title: mastery }, pips);
}

export const weightView = ({ weight }) =>
  weight.map((tag) => h(`span.badge.${tag}`, tag.replace("-", " ")));

export function openPoint(context, id) {
  const { name, subject, changes } = context;
  const body = h("div.stack.close");
  const trouble = h("div");
  const dialog = openDialog(`Point ${id}`, body);
  // A change redraws the list, so the button that opened this is gone, and the focus would be lost.
  dialog.addEventListener("close", () => {
    if (!document.activeElement.matches("body, dialog:not([open]) *")) return;
    document.querySelector(`[data-point="${CSS.escape(id)}"]`)?.focus({ preventScroll: true });
  });
  const save = (route, change) => changes.save(route, change).then(() => dialog.close());
  const tryTo = oneAtATime((work) => attempt(trouble, work));
  const tool = (selector, label, key, work) => keyed(selector, label, key, () => tryTo(work));
  const openAgain = whileHere(() => openPoint(context, id));
  async function mended(change) {
    dialog.close();
    await changes.follow(change);
    openAgain();
  }
  attempt(body, async () => {
    const point = await get(ofSubject(name, "/point"), { point: id });
    const isRetired = point.status.includes("retired");
    fill(
      body,
      h("p.muted", point.topics.join(" › ")),
      h("div.question.long", rich(point.view.point, name)),
      side(".key", "Key", point.place, rich(point.view.answer, name)),
      point.view.notes.length > 0 && rich(point.view.notes, name),
      facts(point, subject().today, name),
      h(
        "div.actions",
        tool("", "Edit", "e", () => editPoint(name, id, save)),
        point.askable && h("a.button", { href: teachLink(name, { about: id }) }, "Teach it back"),
        mendButton(name, id, mended),
        tool(".quiet", isRetired ? "Bring it back" : "Drop this point", isRetired ? "b" : "d", () =>
          save("/change", { action: isRetired ? "bring-back" : "drop", points: [id] }),
        ),
      ),
      trouble,
      sourcesOf(name, id, save),
      point.history.length > 0 && [
        h("h3.eyebrow", "History"),
        h("ol.history", point.history.toReversed().map(answer)),
      ],
    );
  });
}

function facts(point, today, subject) {
  const spot = point.weak_spot;
  const known = {
    Status: [...new Set([point.state, ...point.status])].map(stateName).join(", "),
    Weight: point.weight.length > 0 && h("span.badges", weightView(point)),
    Mastery: [masteryView(point), ` ${point.mastery}`],
    Next: point.next && when(point.next, today),
    Tags: point.tags?.filter((tag) => !point.weight.includes(tag)).join(", "),
    Needs: point.needs.join(", "),
    "Weak spot": spot && [spot.retest && `re-test ${when(spot.retest, today)}. `, inline(spot.note, subject)],
  };
  return h(
    "dl.facts",
    Object.entries(known).map(([term, value]) => value && h("div", h("dt.eyebrow", term), h("dd", value))),
  );
}

function answer({ at, result, saved, words }) {
  return h(
    "li",
    h("span.muted", dayName(at)),
    h(`span.result.${result}`, `${SIGNS[result]} ${result}`),
    h("span", { dir: "auto" }, words, saved === "practice" && h("span.muted", " (practice)")),
  );
}
