// A half-typed answer. The server keeps it, for any front end. This browser holds it until the server has it.

import { ofSubject, send } from "../api.js";

const PAUSE_MS = 200;

export function drafts(subject) {
  const unsentKey = `weakspot-draft ${subject}`;
  const typed = new Map(); // by point and step, so that a hint or an undo loses no typing
  const placeOf = (question) => `${question.point} ${question.exercise?.answers.length ?? 0}`;
  const unsent = () => JSON.parse(localStorage.getItem(unsentKey));
  let timer;
  let sending = Promise.resolve();

  async function sendLatest() {
    const draft = unsent();
    if (!draft) return;
    await send("PUT", ofSubject(subject, "/turn/draft"), draft);
    if (unsent()?.words === draft.words) localStorage.removeItem(unsentKey);
  }

  return {
    /** For before a session starts, which keeps yesterday's question only if it knows of the typing. */
    sendUnsent: () => sendLatest().catch(() => {}),
    /** `stored` is the server's copy, which comes with the start of a session. */
    textFor(question, stored) {
      const own = unsent();
      if (own?.question === question.token) return own.words;
      if (stored) typed.set(placeOf(question), stored);
      return typed.get(placeOf(question)) ?? "";
    },
    keep(question, words) {
      typed.set(placeOf(question), words);
      localStorage.setItem(unsentKey, JSON.stringify({ question: question.token, words }));
      clearTimeout(timer);
      // One at a time, or an older draft could arrive last. If it fails, this browser's copy stands.
      timer = setTimeout(() => (sending = sending.then(sendLatest).catch(() => {})), PAUSE_MS);
    },
    forget(point) {
      for (const place of typed.keys()) if (place.startsWith(`${point} `)) typed.delete(place);
    },
  };
}
