// What a simulation's figures hang on: how the foes fight, and the habits that were chosen for everyone.

import { h } from "../dom.js";
import { sampled } from "../format.js";
import { figure, rowHead, table } from "./figures.js";

/**
 * @typedef {{win: {value: number}, any_down: {value: number}}} Figures
 * @typedef {object} Simulation
 * @property {string} until
 * @property {Record<string, Figures>} sides
 * @property {(Figures & {foes: string, side: string})[]} hangs_on
 * @property {Record<string, {habit: string}>} fighters
 */

/** @param {Simulation} found */
export function hangsOn({ hangs_on: [plainly, ...fiercer], sides, until }) {
  if (!plainly) return null;
  const rows = [plainly, { ...sides[plainly.side], foes: "as above" }, ...fiercer].map(({ foes, win, any_down }) =>
    h("tr", rowHead(foes), figure(sampled(win.value)), figure(sampled(any_down.value))),
  );
  return [
    table(["If the foes fight", `>${plainly.side} wins`, `>Anyone ${until}`], rows),
    h("p.muted.small", "Plainly, they only strike. Above, they follow any orders, or else play well and spread out."),
  ];
}

/**
 * A line for each, in which numbered copies are named once.
 * @param {Simulation} found
 */
export function habits({ fighters }) {
  const lines = Object.entries(fighters).map(([name, { habit }]) => habit && `${name.replace(/ \d+$/, "")}, ${habit}`);
  return [...new Set(lines)].filter(Boolean);
}
