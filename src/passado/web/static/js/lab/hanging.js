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
  const usual = sides[plainly.side];
  const rows = [plainly, { ...usual, foes: "as above" }, ...fiercer].map(({ foes, win, any_down }) =>
    h("tr", rowHead(foes), figure(sampled(win.value)), figure(sampled(any_down.value))),
  );
  const isNoFiercer = fiercer.some(
    ({ win, any_down }) => win.value === usual.win.value && any_down.value === usual.any_down.value,
  );
  return [
    table(["If the foes fight", `>${plainly.side} wins`, `>Anyone ${until}`], rows),
    h(
      "p.muted.small",
      "Plainly, they only strike. Above, they follow any orders, or else play well and spread out.",
      isNoFiercer && " They can do no better by ganging up.",
    ),
  ];
}

/**
 * A line for each habit, in which numbered copies are named once.
 * @param {Simulation} found
 */
export function habits({ fighters }) {
  /** @type {Map<string, Set<string>>} */
  const whose = new Map();
  for (const [name, { habit }] of Object.entries(fighters)) {
    if (habit) whose.set(habit, (whose.get(habit) ?? new Set()).add(name.replace(/ \d+$/, "")));
  }
  return [...whose].map(([habit, names]) => `${[...names].join(" and ")} (${habit})`);
}
