// A fight in review: its chances step by step, the dice against the choices, and the players' moves that mattered.

import { $, fill, given, h } from "./dom.js";
import { doubts } from "./doubts.js";
import { news, percent, sampled } from "./format.js";
import { errand } from "./lab/errand.js";
import { figure, points, rowHead, table, unsettled } from "./lab/figures.js";
import { plot } from "./plot.js";

/**
 * @typedef {Record<string, number>} BySide
 * @typedef {{step: number, round: number, win: BySide, any_down: BySide, verdict: string}} Point
 * @typedef {"win" | "any_down" | "hp_lost"} Figure
 * @typedef {{step: number, who: string, do: string, best: string, against: string | null} & Record<Figure, number>} Move
 * @typedef {object} Review
 * @property {string} side
 * @property {string | null} winner
 * @property {Record<string, string>} labels
 * @property {"win" | "any_down"} stake
 * @property {BySide} start
 * @property {Record<string, number>} causes
 * @property {number} margin
 * @property {Point[]} chart
 * @property {Move[]} costliest
 * @property {Move[]} finest
 * @property {string} gauge
 * @property {string[]} assumed
 * @property {boolean} settled
 * @property {boolean} provisional
 */

const MOST_TICKS = 12;
const FLAGGED = 3;
const work = errand($("#review"));

const ask = () =>
  work.run(`/fights/${encodeURIComponent(given.uid)}/review`, { save: Boolean($("#save")?.checked) }, report, report);
const signed = (/** @type {number} */ amount) => `${amount < -0.05 ? "−" : "+"}${Math.abs(amount).toFixed(1)}`;
/** @type {(moves: Move[], key: Figure) => number} */
const total = (moves, key) => moves.reduce((sum, move) => sum + move[key], 0);

/** @param {Review} found */
function report(found) {
  const moves = h("section.panel.stack.tight", h("h2", "The choices that mattered"), choices(found));
  const causes = () =>
    h(
      "section.panel.stack.tight",
      h("h2", "Dice or choices?"),
      shares(found),
      found.margin > 0 && h("p.muted.small", `In points, good to ±${points(found.margin)}.`),
    );
  return h(
    ".stack",
    h("section.panel.stack", h("p.verdict", verdict(found)), unsettled(found), chances(found)),
    found.stake === "win" ? h(".halves", causes(), moves) : moves,
    h("p.muted.small", found.assumed.join(" ")),
  );
}

/** @param {Review} found */
function verdict({ side, winner, labels, stake, chart, provisional }) {
  const [first, last] = [chart[0], chart[chart.length - 1]];
  const began = sampled(first[stake][side]);
  const standing = `${provisional ? `by step ${last.step} it stood` : "it now stands"} at ${sampled(last[stake][side])}`;
  if (stake === "win")
    return `${labels[side]} began with a chance of ${began}, and ${winner ? (winner === side ? "won" : "lost") : standing}.`;
  const fall = chart.find((point) => point.any_down[side] === 1);
  const course = fall ? `someone did in round ${fall.round}` : winner ? "nobody did" : standing;
  return `The win was never in doubt for ${labels[side]}. The chance of someone going down began at ${began}, and ${course}.`;
}

/** @param {Review} found */
function chances({ side, winner, labels, stake, start, chart, costliest }) {
  const sides = Object.keys(start);
  const drawn = [side, ...(stake === "win" && sides.length > 2 ? sides.filter((other) => other !== side) : [])];
  const every = Math.ceil(chart[chart.length - 1].round / MOST_TICKS);
  const opens = (/** @type {number} */ at) => chart[at].round > (chart[at - 1]?.round ?? 0);
  const series = (/** @type {string} */ name) => (stake === "win" ? labels[name] : `someone in ${labels[name]} down`);
  const each = (/** @type {Point} */ point) => {
    const shown = winner && point === chart.at(-1) ? percent : sampled;
    return drawn.map((name) => `${series(name)} ${shown(point[stake][name])}`).join(", ");
  };
  const ranksAt = (/** @type {number} */ step) =>
    costliest
      .slice(0, FLAGGED)
      .flatMap((move, rank) => (move.step === step ? [rank + 1] : []))
      .join(", ");
  return plot({
    title: `Chance of ${stake === "win" ? "winning" : "someone going down"}, by round`,
    series: drawn.map((name) => ({
      name: series(name),
      side: sides.indexOf(name) % 4,
      values: chart.map((point) => point[stake][name]),
    })),
    top: stake === "win" ? 1 : [0.1, 0.2, 0.5].find((top) => chart.every((point) => point.any_down[side] <= top)),
    ticks: chart.flatMap(({ round }, at) => (opens(at) && (round - 1) % every === 0 ? [{ at, text: `${round}` }] : [])),
    flags: chart.map(({ step }, at) => ({ at, text: ranksAt(step) })).filter(({ text }) => text),
    read: (at) => `Step ${chart[at].step}: ${each(chart[at])}. ${news(chart[at].verdict)}`,
    start: chart.length - 1,
  });
}

/** @param {Review} found */
function shares({ side, winner, labels, start, causes, chart }) {
  const rows = [
    ["At the start", sampled(start[side])],
    ...Object.entries(causes).map(([cause, gain]) => [cause, signed(100 * gain)]),
    winner ? ["At the end", winner === side ? "100%" : "0%"] : ["Now", sampled(chart[chart.length - 1].win[side])],
  ];
  return table(
    ["(Cause)", `>${labels[side]} wins`],
    rows.map(([label, shown]) => h("tr", rowHead(label), figure(shown))),
  );
}

/**
 * The rows add up to the last one.
 * @param {Review} found
 */
function choices({ side, labels, stake, costliest, finest, gauge }) {
  const moves = [...costliest, ...finest];
  if (!moves.length) return h("p", `No choice by ${labels[side]} was clearly a mistake.`);
  /** @type {[string, Figure, number][]} */
  const every = [
    ["Wins", "win", 100],
    ["Anyone down", "any_down", 100],
    [`${gauge} lost`, "hp_lost", 1],
  ];
  const omitted = stake === "any_down" ? "win" : labels[side] === moves[0].who && "any_down";
  const columns = every.filter(([, key]) => key !== omitted);
  const figures = (/** @type {Move[]} */ some) =>
    columns.map(([, key, scale]) => figure(signed(scale * total(some, key))));
  /** @type {(move: Move, rank: number) => HTMLElement} */
  const row = (move, rank) =>
    h(
      "tr",
      rowHead(
        rank < Math.min(FLAGGED, costliest.length) && h("span.rank", { "aria-hidden": true }, rank + 1),
        `At step ${move.step}, ${move.who} `,
        move.do === "pass" ? h("b", "passed") : ["chose ", h("b", move.do)],
        move.against && ` against ${move.against}`,
        move.best === move.do
          ? ": a good move."
          : [". Better was ", h("b", move.best === "pass" ? "to pass" : move.best), "."],
      ),
      figures([move]),
    );
  const rows = [...moves.map(row), moves.length > 1 && h("tr", rowHead("In all"), figures(moves))];
  return h(".mistakes", table(["What each changed", ...columns.map(([title]) => `>${title}`)], rows));
}

fill($("#doubts"), doubts(given.order));
$("#save")?.addEventListener("change", ask);
await ask();
