// How far apart the sides start.

import { h } from "./dom.js";
import { field } from "./parts.js";

const MOST_METRES = 200;

/**
 * @param {number | string | null | undefined} metres
 * @param {(metres: number | null) => void} onChange It hears only of what is valid. Null is all in reach.
 */
export function distanceField(metres, onChange, placeholder = "in reach") {
  const input = h("input.metres", {
    type: "number",
    name: "distance",
    "data-key": "distance",
    min: 0,
    max: MOST_METRES,
    value: metres ?? "",
    placeholder,
    onchange: () => input.reportValidity() && onChange(input.value === "" ? null : Number(input.value)),
  });
  return field("Metres apart", input);
}
