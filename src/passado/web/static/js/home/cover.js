// What a side starts behind.

import { h } from "../dom.js";

/**
 * @param {string | number | undefined} cover An encounter's own may be none of the usual kinds, such as so many HP.
 * @param {string[]} kinds
 * @param {number} place Of the side.
 * @param {(cover: string | number | undefined) => void} onChange
 */
export function coverField(cover, kinds, place, onChange) {
  const choices = [...new Set([undefined, ...kinds, cover])];
  const label = (/** @type {string | number | undefined} */ kind) =>
    typeof kind === "number" ? `${kind} HP` : (kind?.replaceAll("_", " ") ?? "none");
  const select = h(
    "select",
    { "data-key": `cover ${place}`, onchange: () => onChange(choices[select.selectedIndex]) },
    choices.map((kind) => h("option", { selected: kind === cover }, label(kind))),
  );
  return h("label.row.small.muted", "Cover", select);
}
