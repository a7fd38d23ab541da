// A session: which screen follows each reply, and what to do when a call fails. The server holds the rules.

import { get, ofSubject, post } from "../api.js";
import { button, fill, focusIn, h, problem } from "../dom.js";
import { pointTools } from "../editing/studying.js";
import { readLink, studyLink } from "../links.js";
import { redatingOffer } from "../redating.js";
import { lines } from "../rich.js";
import { hasLeft, rewriteAddress } from "../visit.js";
import { askScreen } from "./ask.js";
import { sessionBar } from "./bar.js";
import { offerScreen, stillOpenScreen, summaryScreen, unreadableScreen } from "./between.js";
import { drafts } from "./drafts.js";
import { lessonScreen } from "./lesson.js";
import { judgeScreen, revealScreen } from "./marking.js";

const PASSING = ["unreachable", "not-saved", "locked", "disk"];
const LOOKING_BACK = [revealScreen, lessonScreen];
const UNNAMED = ["start", "end", "refresh"]; // the calls that are about no one question
const WAITING = { answer: "Marking …", adjust: "The model is writing …" };

export async function study({ name, query, signal }) {
  const call = (verb, body) => post(ofSubject(name, `/turn/${verb}`), body);
  const news = h("div.news", { role: "status" });
  const stage = h("div.stage");
  const session = { name, wish: wishOf(query), drafts: drafts(name), reply: null, act, next, reveal };
  session.readingAt = query.has("file") && readLink(name, { file: query.get("file"), section: query.get("section") });
  const bar = sessionBar(session);
  const tools = pointTools(session, whileBusy);
  Object.assign(session, { save: tools.save, follow: tools.follow, isBusy: () => isBusy });
  let isBusy = false;
  let isCutOff = false;

  /** Every call names the question that is on the screen, so a stale tab can change nothing. */
  async function act(verb, body = {}) {
    if (isBusy || hasLeft(signal)) return;
    const named = UNNAMED.includes(verb) ? {} : { question: session.reply.question?.token ?? "" };
    const sent = { ...named, ...body };
    setBusy(true, verb);
    try {
      const reply = await call(verb, sent);
      take(reply, verb, sent, await lessonAfter(reply, verb));
    } catch (error) {
      await recover(error, verb, sent);
    } finally {
      setBusy(false);
    }
  }

  async function whileBusy(work) {
    setBusy(true);
    return work().finally(() => setBusy(false));
  }

  /** The mark is saved by now, so a lesson that can't be fetched is only left out. */
  async function lessonAfter({ view: { marked }, is_anothers: isAnothers }, verb) {
    const wasFoldedIn = verb === "overrule" && session.lesson && !session.lesson.can_explain;
    if (!marked?.is_taught || isAnothers || wasFoldedIn) return null;
    const lesson = await call("lesson", { question: marked.token }).catch(() => null);
    return lesson?.is_worth_showing ? lesson : null;
  }

  async function recover(error, verb, sent) {
    if (hasLeft(signal)) return;
    try {
      if (!error.hasMovedOn) throw error;
      take(await call("start", {}), "start");
      sayMovedOn(sent.words);
    } catch ({ code, message }) {
      const kept = code === "unreachable" && sent.words ? " Your answer is kept here." : "";
      // An answer is sent again from its box, whose words may have changed by then.
      const canRetry = verb !== "answer" && PASSING.includes(code);
      const retry = canRetry && button("", "Try again", () => act(verb, sent));
      fill(news, code === "nothing-to-undo" ? h("p.notice", message) : problem(message + kept, retry));
      isCutOff = code === "unreachable";
    }
  }

  function sayMovedOn(words) {
    const lost = words ? h("p", "These words were not stored: ", h("q", { dir: "auto" }, words)) : null;
    fill(
      news,
      h(
        "div.notice.warning",
        h("p", "This session has moved on elsewhere, so this is where it stands now."),
        lost,
      ),
    );
  }

  function setBusy(busy, verb) {
    isBusy = busy;
    stage.ariaBusy = busy;
    bar.showWaiting(busy && (WAITING[verb] ?? "Saving …"));
  }

  function take(reply, verb, sent = {}, lesson = null) {
    if (hasLeft(signal)) return;
    const { marked, notes, future } = reply.view;
    const before = session.reply?.question;
    tools.clear();
    if (reply.undone_change) tools.tell({ said: reply.undone_change });
    session.reply = reply;
    session.lesson = lesson;
    session.isMock = reply.mock ?? session.isMock;
    isCutOff = false;
    session.opening = verb === "start" && reply.question ? notes : [];
    const isSameQuestion = reply.question?.token === before?.token;
    // Words that an exercise could not take: the reason belongs beside the box.
    session.doubt = verb === "answer" && isSameQuestion && !reply.key ? notes : [];
    const isNews = notes.length > 0 && notes !== session.opening && notes !== session.doubt;
    fill(news, isNews && h("div.notice", lines(notes, name)), future && redatingOffer(name, future));
    if (marked) session.drafts.forget(marked.point);
    bar.show(reply, { isStored: verb === "answer" && !isSameQuestion && sent.words !== "" });
    if (reply.is_anothers) sayMovedOn(sent.words);
    if (reply.other_choice) show(stillOpenScreen);
    else if (marked?.needs_a_look && !reply.is_anothers) reveal();
    else show(lesson ? lessonScreen : screenFor(reply));
  }

  function screenFor({ question, key, summary }) {
    return question ? (key ? judgeScreen : askScreen) : summary ? summaryScreen : unreadableScreen;
  }

  function reveal() {
    show(revealScreen);
  }

  function next() {
    // The marked answer's screen has the course's words, so only a model has more to teach.
    if (session.lesson?.can_explain && stage.dataset.screen !== lessonScreen.name) return show(lessonScreen);
    session.lesson = null;
    // News of the last mark, such as a weak prerequisite, has been read by now.
    if (session.reply.question) fill(news);
    show(screenFor(session.reply));
  }

  function show(screen) {
    if (hasLeft(signal)) return;
    // A reload would begin another session, or pass over these marks, so the reply is kept with the address.
    const { reply, lesson } = session;
    const kept = reply.summary || LOOKING_BACK.includes(screen) ? { reply, lesson, screen: screen.name } : null;
    rewriteAddress(signal, studyLink(name), { kept });
    const hasOpening = session.opening.length > 0 && ![offerScreen, stillOpenScreen].includes(screen);
    const opening = hasOpening && openingView(session.opening, name);
    fill(stage, screen(session), opening).dataset.screen = screen.name;
    tools.show(screen === revealScreen || screen === lessonScreen);
    scrollTo(0, 0);
    focusIn(stage);
    stage.querySelector(".steps ~ textarea")?.scrollIntoView({ block: "center" });
    // On a phone the marks would hide the first line to tick.
    stage.querySelector(":not(.pictured) > .ticks input")?.scrollIntoView({ block: "nearest" });
  }

  /** The learner may have gone on in a chat, a terminal or another tab. */
  async function catchUp() {
    const shown = session.reply;
    if (document.hidden || isBusy || document.querySelector("dialog[open]") || !shown.question) return;
    const open = await get(ofSubject(name, "/turn")).catch(() => null);
    if (open && isCutOff) {
      isCutOff = false;
      fill(news, h("p.notice", "Weakspot is back. Go on from where you were."));
    }
    const hasMoved =
      open?.question && (open.question !== shown.question.token || open.answered !== Boolean(shown.key));
    if (!hasMoved || isBusy || shown !== session.reply) return;
    const typed = stage.querySelector("textarea")?.value;
    await act("start");
    if (shown !== session.reply) sayMovedOn(typed);
  }

  const { kept } = history.state ?? {};
  const hasChosen = query.has("usual") || history.state !== null;
  await session.drafts.sendUnsent();
  if (hasLeft(signal)) return null;
  const first = kept?.reply.summary ? kept.reply : await call("start", session.wish);
  if (kept && kept.reply.question?.token === first.question?.token && !first.key === !kept.reply.key) {
    take({ ...kept.reply, draft: first.draft, mock: first.mock }, "reload", {}, kept.lesson);
    show(LOOKING_BACK.find((screen) => screen.name === kept.screen) ?? summaryScreen);
  } else {
    take(first, "start");
    if (!hasChosen && first.should_offer) show(offerScreen);
  }
  addEventListener("focus", catchUp, { signal });
  return { title: `Studying ${name}`, view: [bar.view, tools.notice, news, stage, tools.view], refresh: catchUp };
}

/** Its lists are folded, or they would take more of the screen than the question does. */
function openingView(notes, subject) {
  const view = h("div.opening");
  for (const line of lines(notes, subject)) {
    const before = view.lastElementChild;
    if (!before || !line.matches(".item, .under")) view.append(line);
    else if (before.matches("details")) before.append(line);
    else before.replaceWith(h("details", h("summary", before.textContent.replace(/:$/, "")), line));
  }
  return view;
}

function wishOf(query) {
  const flags = ["review", "plan", "cram", "shuffle"]
    .filter((name) => query.has(name))
    .map((name) => [name, true]);
  const numbers = ["length", "mock"]
    .filter((name) => query.get(name))
    .map((name) => [name, Number(query.get(name))]);
  return { ...Object.fromEntries([...flags, ...numbers]), topic: query.get("topic"), tag: query.get("tag") };
}
