// How far apart the sides start.

import { h } from "./dom.js";
import { field } from "./parts.js";

const MOST_METRES = 200;

/**
 * A distance that is out of range is marked, and passed on all the same for the server to refuse. So nothing
 * starts at another distance than the one on show.
 * @param {number | string | null | undefined} metres
 * @param {(metres: number | null) => void} onChange Null is all in reach.
 */
export function distanceField(metres, onChange, placeholder = "in reach") {
  const problem = h("span.error", { role: "alert" });
  const input = h("input.metres", {
    type: "number",
    name: "distance",
    "data-key": "distance",
    min: 0,
    max: MOST_METRES,
    value: metres ?? "",
    placeholder,
    oninput: mark,
    onchange: () => onChange(input.value === "" ? null : Number(input.value)),
  });
  function mark() {
    input.setAttribute("aria-invalid", !input.validity.valid);
    problem.textContent = input.validity.valid ? "" : `Give whole metres, from 0 to ${MOST_METRES}.`;
  }
  mark();
  return [field("Metres apart", input), problem];
}
