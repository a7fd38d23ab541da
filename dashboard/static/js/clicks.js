// A double click presses once. Its second half would land on whatever the first has put in its place.

// A phone's browser may not count taps, so there they are told by time and place.
const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PX = 20;

let last = null;

export function ignoreSecondClicks() {
  // The press would take the focus from the box that has just been given it.
  addEventListener("mousedown", (event) => isStray(event) && event.preventDefault(), { capture: true });
  addEventListener("click", onClick, { capture: true });
}

function onClick(event) {
  if (isStray(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.detail) last = event;
}

/** A control that is meant to be pressed again and again says so with `data-repeats`. */
function isStray(event) {
  if (!last || !(event.detail > 1 || isSecondTap(event))) return false;
  return !last.target.isConnected || event.target.closest("a, button:not([data-repeats])") !== null;
}

function isSecondTap({ detail, timeStamp, clientX, clientY }) {
  const isNear = Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PX;
  return IS_TOUCH && detail > 0 && isNear && timeStamp - last.timeStamp < DOUBLE_TAP_MS;
}
