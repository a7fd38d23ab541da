// The top of a session: how far it has come, and what became of the last answer.

import { fill, h } from "../dom.js";
import { keyHint, keyed } from "../keys.js";
import { subjectLink } from "../links.js";
import { inline } from "../rich.js";
import { SIGNS, capital } from "../words.js";

// From the writer alone: the page never assumes that a save has worked.
const SAVED = { written: "Saved", practice: "Practice", queued: "Queued" };

export function sessionBar(session) {
  const meter = h("progress", { "aria-label": "Session progress" });
  const counted = h("span.counted");
  const last = h("p.last", { role: "status" });
  const waiting = h("p.waiting.late", { role: "status", hidden: true });
  const end = keyed(".quiet", "End", "x", () => session.act("end"), {
    whileTyping: true,
    title: "End this session, and see its summary",
  });
  const pause = h(
    "a.button.quiet",
    { href: "#/", title: "Leave it open, to go on later", "data-key": "p" },
    "Pause",
    keyHint("p", true),
  );
  const top = h(
    "div.bar",
    h("h1", h("a", { href: subjectLink(session.name), dir: "auto" }, session.name)),
    meter,
    counted,
    pause,
    end,
  );

  function show(reply, { isStored }) {
    const { progress, summary } = reply;
    end.hidden = pause.hidden = Boolean(summary);
    meter.max = Math.max(progress?.length ?? 1, progress?.done ?? 0, 1);
    meter.value = progress?.done ?? (summary ? 1 : 0);
    fill(
      counted,
      progress && [
        `${progress.done} of ${progress.length}`,
        progress.due > 0 && h("span", ` · ${progress.due} due`),
      ],
    );
    last.dataset.saved = reply.view.marked ? (reply.saved ?? "refused") : "";
    const hasWords = isStored || (reply.key && reply.question.words);
    if (reply.view.marked) fill(last, outcome(reply));
    else fill(last, hasWords && h("span.muted", "Your answer is stored."));
  }

  function outcome({ result, saved, view: { marked } }) {
    const state = SAVED[saved] ?? "Not saved";
    return [
      h(
        `strong.result.${result}`,
        h("span", { "aria-hidden": "true" }, `${SIGNS[result]} `),
        capital(result),
      ),
      h("span.state", state),
      h("span.outcome", inline(marked.detail, session.name)),
      marked.comparison && keyed(".link", "Look again", "l", session.reveal, { whileTyping: true }),
    ];
  }

  function showWaiting(words) {
    fill(waiting, words).hidden = !words;
  }

  return { view: h("div.session", top, h("div.under-bar", last, waiting)), show, showWaiting };
}
