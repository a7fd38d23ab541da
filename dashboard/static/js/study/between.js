// The screens with no question: the choice of a session, the summary, and a tracker that can't be read.

import { button, figure, h } from "../dom.js";
import { keyHint, keyed } from "../keys.js";
import { go, offered, subjectLink } from "../links.js";
import { lines } from "../rich.js";
import { SIGNS, reasonFor } from "../words.js";

const primary = (label, onclick) =>
  button(".primary", [label, keyHint("Enter")], onclick, { "data-focus": true });

export function offerScreen({ name, reply, next }) {
  const { plan, progress } = reply;
  const { offer } = reply.view;
  const { label, href } = offered(name, offer, reply.view.offered_options);
  return h(
    "section.card.between",
    h("h2", "Which session?"),
    h("p", reasonFor(offer, plan, progress.due)),
    h(
      "div.actions",
      primary(label, () => go(href)),
      keyed("", "A usual session", "u", next),
    ),
  );
}

export function summaryScreen({ name, reply, act }) {
  const { summary } = reply;
  const { offer, may_undo: hasSteps } = reply.view;
  const another = offer && offered(name, offer, reply.view.offered_options);
  const usual = offered(name, "study", reply.view.usual_options);
  const labels = { plan: "Go on with today's plan", review: "Go on with a review", study: "Another session" };
  const results = Object.keys(SIGNS)
    .reverse()
    .map((result) => h(`div.result.${result}`, figure(summary[result], result)));
  return h(
    "section.card.between",
    h("h2", hasSteps ? "Session done" : offer ? "Nothing was asked" : "Nothing to ask right now"),
    summary.asked > 0 && h("div.figures", results),
    h("div", lines(reply.view.summary, name)),
    h(
      "div.actions",
      another ? primary(labels[offer], () => go(another.href)) : primary("Back to Today", () => go("#/")),
      another && keyed("", "Stop here", "q", () => go("#/")),
      offer && offer !== "study" && h("a.button.quiet", { href: usual.href }, "A usual session"),
      h("a.button.quiet", { href: subjectLink(name, "weak") }, "Weak spots"),
      hasSteps && keyed(".quiet", "Undo", "u", () => act("undo")),
    ),
  );
}

export function unreadableScreen({ act }) {
  return h(
    "section.card.between",
    h("h2", "The tracker can't be read"),
    h("p", "Your answers are safe, and the session stays open until it can."),
    h(
      "div.actions",
      primary("Try again", () => act("start")),
    ),
  );
}
