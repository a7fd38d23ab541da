// A recall point's lines, each with a box to tick. The server says which mark follows from them.

import { h } from "../dom.js";
import { keyHint } from "../keys.js";
import { rich } from "../rich.js";

const FOUND = { met: ["✓", "Had"], missing: ["–", "Left out"], contradicted: ["✗", "Contradicted"] };

/** `onchange` is called after each tick. A contradicted line stays so until it is touched. */
export function tickBoxes({ picture, lines, first: given, results }, subject, onchange) {
  const findings = lines.map((_, at) => given[at] ?? "missing");
  const hasAll = () => findings.every((finding) => finding === "met");
  const boxes = lines.map((_, at) =>
    h("input", {
      type: "checkbox",
      checked: findings[at] === "met",
      "aria-keyshortcuts": at + 1,
      onchange: () => set([at], boxes[at].checked),
    }),
  );
  const warnings = findings.map((one) => one === "contradicted" && h("span.against", "You contradicted it"));

  function set(places, isMet) {
    for (const at of places) {
      findings[at] = isMet ? "met" : "missing";
      boxes[at].checked = isMet;
      if (warnings[at]) warnings[at].remove();
    }
    onchange();
  }

  function result() {
    if (findings.includes("contradicted")) return results.contradicted;
    return hasAll() ? results.all : findings.includes("met") ? results.some : results.none;
  }

  const row = (nodes, at) =>
    h(
      "label.check.tick",
      { "data-key": at + 1 },
      boxes[at],
      h("div", rich(nodes, subject), warnings[at]),
      keyHint(`${at + 1}`),
    );
  const ticks = h("div.ticks", { role: "group", "aria-label": "The lines that you had" }, lines.map(row));
  const view = besidePicture(picture, ticks, subject);
  return { view, findings, result, toggleAll: () => set(findings.keys(), !hasAll()) };
}

/** The lines of an answer that a model has marked. */
export function foundLines({ picture, lines, findings }, subject) {
  function row(nodes, at) {
    const [sign, label] = FOUND[findings[at]];
    const found = h(`span.finding.${findings[at]}`, { role: "img", "aria-label": label }, sign);
    return h("div.tick", found, rich(nodes, subject));
  }
  return besidePicture(picture, h("div.ticks", lines.map(row)), subject);
}

const besidePicture = (picture, ticks, subject) =>
  picture.length ? h("div.pictured", rich(picture, subject), ticks) : ticks;
