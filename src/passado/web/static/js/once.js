// A button marked data-once removes its own row. The rest of a double click must not reach what moves up.

/** A touch screen does not count its taps. */
const DOUBLE_TAP = 500;

/** @type {number | null} */
let pressed = null;

addEventListener(
  "click",
  (event) => {
    const tapped = event instanceof PointerEvent && event.pointerType === "touch";
    if (pressed !== null && (event.detail > 1 || (tapped && event.timeStamp - pressed < DOUBLE_TAP))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      pressed = event.target instanceof Element && event.target.closest("[data-once]") ? event.timeStamp : null;
    }
  },
  { capture: true },
);
