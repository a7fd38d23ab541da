// The screens with no question: the choice of a session, the summary, and a tracker that can't be read.

import { button, figure, h } from "../dom.js";
import { keyHint, keyed } from "../keys.js";
import { go, offered, paperLink, subjectLink } from "../links.js";
import { lines } from "../rich.js";
import { SIGNS, capital, reasonFor } from "../words.js";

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

export function stillOpenScreen({ reply, wish, act }) {
  const { done, length } = reply.progress;
  return h(
    "section.card.between",
    h("h2", "Another session is still open"),
    h("p", `You have done ${done} of its ${length} questions. If you end it, its marks are kept.`),
    h(
      "div.actions",
      primary("Go on with it", () => act("start")),
      keyed("", capital(reply.other_choice), "e", () => act("start", { ...wish, instead: true })),
    ),
  );
}

export function summaryScreen({ name, reply, act, readingAt }) {
  const { summary } = reply;
  const { offer, may_undo: hasSteps } = reply.view;
  const another = offer && offered(name, offer, reply.view.offered_options);
  const usual = offered(name, "study", reply.view.usual_options);
  const labels = { plan: "Go on with today's plan", review: "Go on with a review", study: "Another session" };
  const results = Object.keys(SIGNS)
    .reverse()
    .map((result) => h(`div.result.${result}`, figure(summary[result], result)));
  const onward = summary.report || readingAt ? (label, onclick) => button("", label, onclick) : primary;
  return h(
    "section.card.between",
    h("h2", hasSteps ? "Session done" : offer ? "Nothing was asked" : "Nothing to ask right now"),
    summary.asked > 0 && h("div.figures", results),
    h("div", lines(reply.view.summary, name)),
    h(
      "div.actions",
      summary.report && primary("See the report", () => go(paperLink(name, { report: summary.report }))),
      readingAt && primary("Back to reading", () => go(readingAt)),
      another ? onward(labels[offer], () => go(another.href)) : onward("Back to Today", () => go("#/")),
      another && keyed("", "Stop here", "q", () => go("#/")),
      offer && offer !== "study" && h("a.button.quiet", { href: usual.href }, "A usual session"),
      h("a.button.quiet", { href: subjectLink(name, "weak") }, "Weak spots"),
      hasSteps && keyed(".quiet", "Undo", "u", () => act("undo")),
    ),
  );
}

export function unreadableScreen({ act, name }) {
  return h(
    "section.card.between",
    h("h2", "The tracker can't be read"),
    h("p", "Your answers are safe, and the session stays open until it can."),
    h(
      "div.actions",
      primary("Try again", () => act("start")),
      h("a.button", { href: subjectLink(name) }, "Mend it"),
    ),
  );
}
