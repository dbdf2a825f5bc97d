// Chances over a run of counts or steps, as lines. Pointing at it, or the arrow keys, reads it out.

import { h, svg } from "./dom.js";

/**
 * @typedef {{name: string, side: number, values: number[]}} Series `side` picks the colour.
 * @typedef {{at: number, text: string}} Mark `at` is a place among the values.
 * @typedef {object} Plot
 * @property {string} title
 * @property {Series[]} series
 * @property {Mark[]} ticks
 * @property {(place: number) => string} read
 * @property {number} [start] The place that is read out first.
 * @property {number} [level] A chance to draw a line across at.
 * @property {number} [top] The chance at the top, if less than 1 will do.
 * @property {Mark[]} [flags] On the first series.
 */

/** @param {Plot} plot */
export function plot({ title, series, ticks, read, start = 0, level, top = 1, flags = [] }) {
  const count = series[0].values.length;
  const x = (/** @type {number} */ place) => (place + 0.5) / count;
  /** @type {(name: string, place: number, chance: number, text?: string) => HTMLElement} */
  const pin = (name, place, chance, text) =>
    h(`span.${name}`, { style: { "--x": x(place), "--y": chance / top } }, text);
  const line = (/** @type {Series} */ { side, values }) =>
    svg("polyline", {
      "data-side": side,
      points: values.map((value, place) => `${x(place)},${1 - value / top}`).join(" "),
    });
  const dots = (/** @type {Series} */ { side, values }) =>
    h(
      "span",
      { "data-side": side },
      values.map((value, place) => pin("dot", place, value)),
    );

  const [readout, cursor] = [h("p.small.readout"), pin("cursor", start, 0)];
  const slider = h("input", { type: "range", min: 0, max: count - 1, "aria-label": title, "data-key": title });
  const show = (/** @type {number} */ place) => {
    slider.value = place;
    readout.textContent = read(place);
    slider.setAttribute("aria-valuetext", readout.textContent);
    cursor.style.setProperty("--x", String(x(place)));
  };
  slider.addEventListener("input", () => show(Number(slider.value)));
  slider.addEventListener("pointermove", (/** @type {PointerEvent} */ { offsetX }) =>
    show(Math.max(0, Math.min(count - 1, Math.floor((offsetX / slider.clientWidth) * count)))),
  );
  show(start);

  const key = series.map(({ name, side }) => h("li", { "data-side": side }, name));
  const drawing = h(
    "div",
    { "aria-hidden": true },
    [0, top / 2, top].map((chance) => pin("rule", 0, chance, `${Math.round(chance * 100)}%`)),
    level !== undefined && pin("rule.level", 0, level),
    cursor,
    svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, series.map(line).reverse()),
    count <= 20 && series.map(dots).reverse(),
    ticks.map(({ at, text }) => pin("tick", at, 0, text)),
    flags.map(({ at, text }) => pin("flag", at, series[0].values[at], text)),
  );
  const caption = h("figcaption.row.spread", h("span.eyebrow", title), h("ul.key", key));
  return h("figure.plot", caption, h(".area", drawing, slider), readout);
}
