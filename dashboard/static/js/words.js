// Figures and dates in words.

const DAY_MS = 24 * 60 * 60 * 1000;

export const SIGNS = { missed: "✗", weak: "△", correct: "✓", easy: "★" };

// A tracker's own words, where the buttons have others.
const STATES = { retired: "dropped", blocked: "waiting" };

export const stateName = (state) => STATES[state] ?? state;
export const number = (value) => value.toLocaleString("en");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

// At noon, so that no time zone or change of the clocks moves it to another day.
const dayOf = (iso) => new Date(`${iso.slice(0, 10)}T12:00`);

export function dayName(iso, parts = { day: "numeric", month: "short" }) {
  return dayOf(iso).toLocaleDateString("en-GB", parts);
}

export function inDays(days) {
  return ["yesterday", "today", "tomorrow"][days + 1] ?? (days < 0 ? `${-days} days ago` : `in ${days} days`);
}

/** Near days by their distance, and far ones by their date. */
export function when(iso, today) {
  const days = Math.round((dayOf(iso) - dayOf(today)) / DAY_MS);
  if (days === 0 && iso.length > 10) return `at ${iso.slice(11, 16)}`;
  if (Math.abs(days) < 14) return inDays(days);
  return dayName(iso, { day: "numeric", month: "short", year: Math.abs(days) > 300 ? "numeric" : undefined });
}

export function duration(seconds) {
  const minutes = Math.ceil(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function planInWords({ due, new: unseen }) {
  const left = [due && count(due, "re-test"), unseen && count(unseen, "new point")].filter(Boolean);
  return left.length ? `Today's plan: ${left.join(" and ")}.` : "Today's plan is done.";
}

/** Why a review, or the exam's plan, is offered in place of a usual session. */
export function reasonFor(offer, plan, due) {
  if (offer === "plan") return `The exam is ${inDays(plan.days_left)}. ${planInWords(plan)}`;
  return `${count(due, "re-test")} are waiting, which is more than a usual session holds.`;
}
