// A fight in review: its chances step by step, the dice against the choices, and the costliest moves.

import { $, fill, given, h } from "./dom.js";
import { doubts } from "./doubts.js";
import { news, percent } from "./format.js";
import { errand } from "./lab/errand.js";
import { figure, points, rowHead } from "./lab/figures.js";
import { plot } from "./plot.js";

/**
 * @typedef {Record<string, number>} BySide
 * @typedef {{step: number, round: number, win: BySide, verdict: string}} Point
 * @typedef {{step: number, who: string, do: string, best: string, cost: number, margin: number}} Move
 * @typedef {object} Review
 * @property {string} side
 * @property {string | null} winner
 * @property {Record<string, string>} labels
 * @property {BySide} start
 * @property {BySide} luck
 * @property {BySide} choices
 * @property {BySide} rulings
 * @property {number} margin
 * @property {Point[]} chart
 * @property {Move[]} costliest
 * @property {string[]} assumed
 * @property {boolean} provisional
 */

const MOST_TICKS = 12;
const work = errand($("#review"));

const ask = () =>
  work.run(`/fights/${encodeURIComponent(given.uid)}/review`, { save: Boolean($("#save")?.checked) }, report, report);
const gain = (/** @type {number} */ share) => `${share < -0.0005 ? "−" : "+"}${Math.abs(share * 100).toFixed(1)}`;

/** @param {Review} found */
function report(found) {
  const { side, winner, labels, start, chart, costliest, assumed, provisional } = found;
  const last = chart[chart.length - 1];
  const standing = `${provisional ? `by step ${last.step} it stood` : "it now stands"} at ${percent(last.win[side])}`;
  const verdict = `${labels[side]} began with a chance of ${percent(start[side])}, and ${winner ? `${labels[winner]} won` : standing}.`;
  const mistakes = costliest.length ? h("ol.mistakes", costliest.map(mistake)) : h("p", "None clearly cost anything.");
  return h(
    ".stack",
    h("section.panel.stack", h("p.verdict", verdict), chances(found)),
    h(
      ".halves",
      h(
        "section.panel.stack.tight",
        h("h2", "Dice or choices?"),
        shares(found),
        found.margin > 0 && h("p.muted.small", `In points, good to ±${points(found.margin)}.`),
      ),
      h("section.panel.stack.tight", h("h2", "The moves that cost most"), mistakes),
    ),
    h("p.muted.small", assumed.join(" ")),
  );
}

/** @param {Review} found */
function chances({ side, labels, start, chart, costliest }) {
  const sides = Object.keys(start);
  const drawn = [side, ...(sides.length > 2 ? sides.filter((other) => other !== side) : [])];
  const every = Math.ceil(chart[chart.length - 1].round / MOST_TICKS);
  const opens = (/** @type {number} */ at) => chart[at].round > (chart[at - 1]?.round ?? 0);
  const each = (/** @type {Point} */ { win }) =>
    drawn.map((name) => `${labels[name]} ${percent(win[name])}`).join(", ");
  const ranksAt = (/** @type {number} */ step) =>
    costliest.flatMap((move, rank) => (move.step === step ? [rank + 1] : [])).join(", ");
  return plot({
    title: "Chance of winning, by round",
    series: drawn.map((name) => ({
      name: labels[name],
      side: sides.indexOf(name) % 4,
      values: chart.map(({ win }) => win[name]),
    })),
    ticks: chart.flatMap(({ round }, at) => (opens(at) && (round - 1) % every === 0 ? [{ at, text: `${round}` }] : [])),
    flags: chart.map(({ step }, at) => ({ at, text: ranksAt(step) })).filter(({ text }) => text),
    read: (at) => `Step ${chart[at].step}: ${each(chart[at])}. ${news(chart[at].verdict)}`,
    start: chart.length - 1,
  });
}

/** @param {Review} found */
function shares({ winner, labels, start, luck, choices, rulings, chart }) {
  const sides = Object.keys(start);
  /** @type {(label: string, by: BySide, shown: (share: number) => string) => HTMLElement} */
  const row = (label, by, shown) =>
    h(
      "tr",
      rowHead(label),
      sides.map((side) => figure(shown(by[side]))),
    );
  const heads = sides.map((side, place) => h("th.figure", { "data-side": place % 4 }, labels[side]));
  return h(
    "table",
    h("thead", h("tr", h("td"), heads)),
    h(
      "tbody",
      row("At the start", start, percent),
      row("The dice", luck, gain),
      row("Choices, on all sides", choices, gain),
      Object.values(rulings).some(Boolean) && row("The GM", rulings, gain),
      row(winner ? "At the end" : "Now", chart[chart.length - 1].win, percent),
    ),
  );
}

/**
 * @param {Move} move
 * @param {number} rank
 */
function mistake(move, rank) {
  const margin = move.margin > 0 && h("span.muted.small", ` ±${points(move.margin)}`);
  return h(
    "li",
    h("span.rank", { "aria-hidden": true }, rank + 1),
    h("p", `At step ${move.step}, ${move.who} chose `, h("b", move.do), ". Better was ", h("b", move.best), "."),
    h("span.figure.push", h("b", gain(-move.cost)), margin),
  );
}

fill($("#doubts"), doubts(given.order));
$("#save")?.addEventListener("change", ask);
await ask();
