// A page's time on the screen. Once it is left, its late replies and events must not touch the next page.

let visit = new AbortController();
let address = null;

/** Gives a signal that aborts when the next visit begins. */
export function beginVisit() {
  visit.abort();
  visit = new AbortController();
  address = location.hash;
  return visit.signal;
}

/** A link changes the address at once, but a scroll, a key or a reply can come before `hashchange` does. */
export const hasLeft = (signal = visit.signal) => signal.aborted || location.hash !== address;

/** Change a page's own address, and the state that a reload finds, unless it has been left. */
export function rewriteAddress(signal, to, state = null) {
  if (hasLeft(signal)) return;
  history.replaceState(state, "", to);
  address = location.hash;
}

/** The work, which does nothing once the present page is left. Take it before waiting for a reply. */
export function whileHere(work) {
  const { signal } = visit;
  return (...given) => (hasLeft(signal) ? undefined : work(...given));
}
