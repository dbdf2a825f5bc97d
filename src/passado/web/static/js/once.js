// The second half of a double click or a double tap would land on whatever the first had just put there.
// So a button takes only the first half, unless it is marked data-repeats.

const DOUBLE_TAP = 500;
const FINGER = 30;

/** A touch screen does not count its taps, and an older iPhone's click does not even say that it was one. */
let touched = Number.NEGATIVE_INFINITY;
/** @type {MouseEvent | null} */
let pressed = null;

addEventListener(
  "touchend",
  (event) => {
    touched = event.timeStamp;
  },
  { capture: true, passive: true },
);

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
const isDoubleTap = (first, second) =>
  second.timeStamp - touched < DOUBLE_TAP &&
  second.timeStamp - first.timeStamp < DOUBLE_TAP &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < FINGER;

addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // It came from a key, or from a script.
    if (pressed && (event.detail > 1 || isDoubleTap(pressed, event))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      const button = event.target instanceof Element && event.target.closest("button");
      pressed = button && !button.closest("[data-repeats]") ? event : null;
    }
  },
  { capture: true },
);
