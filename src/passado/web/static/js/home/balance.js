// "How many?": the fight being set up, with each number of one foe in turn.

import { $, fill, h } from "../dom.js";
import { sampled } from "../format.js";
import { field } from "../parts.js";
import { plot } from "../plot.js";
import { work } from "./fairness.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {{down: number, dead: number | null}} Risk
 * @typedef {{count: number, win: number, any_down: number, any_dead: number | null, margin: number, close: boolean, players: Record<string, Risk>}} Row
 * @typedef {{vary: string, risk: number, pick: number, rows: Row[], side: string, targets: string, provisional: boolean}} Balance
 * @typedef {import("./linking.js").Side} Side
 */

const RISKS = [0.05, 0.1, 0.25, 0.5, 0.75];
const asked = { vary: "", risk: 0.25 };

/**
 * Guard 1 and Guard 2 are counted together, as Guards.
 * @param {{name: string}} card
 */
const kindOf = ({ name }) => name.replace(/ \d+$/, "");

/** @param {Draft} draft */
export async function count(draft) {
  /** @type {Side[]} */
  const sides = draft.sides.filter((/** @type {Side} */ side) => side.members.length);
  const ours = sides.find((side) => side.players) ?? sides[0];
  const foes = sides.flatMap((side) => (side === ours ? [] : side.members));
  const names = [...new Set(foes.toSorted((one, other) => other.count - one.count).map(({ card }) => kindOf(card)))];
  if (!names.includes(asked.vary)) asked.vary = names[0];

  /** @type {(key: "vary" | "risk", options: [string | number, string][]) => HTMLElement} */
  const select = (key, options) => {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
      Object.assign(asked, { [key]: options[target.selectedIndex][0] });
      count(draft);
    };
    const option = (/** @type {[string | number, string]} */ [value, text]) =>
      h("option", { selected: value === asked[key] }, text);
    return h("select", { "data-key": key, onchange }, options.map(option));
  };
  const choices = {
    "How many of": select(
      "vary",
      names.map((name) => [name, name]),
    ),
    "Risk of a player going down": select(
      "risk",
      RISKS.map((risk) => [risk, `${risk * 100}%`]),
    ),
  };
  fill(
    $("#how-many-terms"),
    Object.entries(choices).map(([label, control]) => field(label, control)),
  );

  /** @type {(found: Balance, stopped?: unknown) => unknown} */
  const draw = (found, stopped) => report(found, stopped === true, (number) => use(draft, foes, number));
  await work.run("/balance", { ...draft.body, ...asked }, draw, draw);
}

/**
 * As the answer counts them: the first so many, and any more as copies of the last.
 * @param {Draft} draft
 * @param {Side["members"]} foes
 * @param {number} number
 */
function use(draft, foes, number) {
  const members = foes.filter(({ card }) => kindOf(card) === asked.vary);
  draft.change(() => {
    let left = number;
    for (const member of members) {
      member.count = member === members.at(-1) ? left : Math.min(member.count, left);
      left -= member.count;
    }
    for (const side of draft.sides)
      side.members = side.members.filter((/** @type {{count: number}} */ one) => one.count);
  });
}

/**
 * @param {Balance} found
 * @param {boolean} stopped
 * @param {(number: number) => void} choose
 */
function report(found, stopped, choose) {
  const { vary, risk, pick, rows, targets, provisional } = found;
  const mortal = rows[0].any_dead !== null;
  const players = Object.keys(rows[0].players).length > 1 ? Object.keys(rows[0].players) : [];
  const headings = ["Win", "Anyone down", ...(mortal ? ["Anyone dies"] : []), ...players];
  const own = (/** @type {Risk} */ { down, dead }) => [
    sampled(down),
    dead !== null && h("span.muted", ` / ${sampled(dead)}`),
  ];
  const line = (/** @type {Row} */ row) => {
    const label = `Set up ${row.count} of ${vary}`;
    const button = h(
      "button.compact",
      { type: "button", title: label, "aria-label": label, onclick: () => choose(row.count) },
      row.count,
    );
    const chances = [row.win, row.any_down, row.any_dead].flatMap((chance) =>
      chance === null ? [] : [sampled(chance)],
    );
    const cells = [...chances, ...players.map((name) => own(row.players[name]))].map((cell) => h("td.figure", cell));
    return h("tr", { "data-chosen": row.count === pick }, h("th", { scope: "row" }, button), cells);
  };
  const series = [
    { name: "anyone down", side: 1, values: rows.map((row) => row.any_down) },
    { name: "win", side: 0, values: rows.map((row) => row.win) },
    ...(mortal ? [{ name: "anyone dies", side: 2, values: rows.map((row) => row.any_dead ?? 0) }] : []),
  ];
  const chart = plot({
    title: `By the number of ${vary}`,
    series,
    ticks: rows.map((row, at) => ({ at, text: `${row.count}` })).filter(({ at }) => rows.length <= 20 || at % 5 === 4),
    read: (at) =>
      `${rows[at].count} × ${vary}: ${series.map(({ name, values }) => `${name} ${sampled(values[at])}`).join(", ")}. The dashed line is the risk.`,
    start: Math.max(0, pick - 1),
    level: risk,
  });
  const head = h(
    "thead",
    h(
      "tr",
      h("th", vary),
      headings.map((text) => h("th.figure", text)),
    ),
  );
  const notes = [
    players.length > 0 && `Under each name is their chance of going down${mortal ? ", and of dying" : ""}.`,
    mortal && "The fallen are left alone, and get first aid only once their side has won.",
    players.length > 0 && targets === "spread" && "The foes spread their attacks. “Is it fair?” also tries ganging up.",
    `Good to ±${Math.round(100 * Math.max(...rows.map((row) => row.margin)))} points.`,
  ];
  return h(
    ".stack.tight",
    h("p.verdict", provisional && stopped && "Stopped early. ", verdict(found)),
    chart,
    h(
      ".scrolls",
      { tabindex: 0, role: "group", "aria-label": "Each count" },
      h("table", head, h("tbody", rows.map(line))),
    ),
    h("p.muted.small", notes.filter(Boolean).join(" ")),
  );
}

/** @param {Balance} found */
function verdict({ side, vary, pick, rows }) {
  const close = rows.filter((row) => row.close).map((row) => ` At ${row.count} it is too close to call.`);
  const [last, next] = [rows[pick - 1], rows[pick]];
  if (!last) return [`Even one ${vary} is too many: a player goes down in ${sampled(next.any_down)} of fights.`, close];
  if (!next) return [`${side} can face at least ${pick} × ${vary}.`, close];
  const risks = `a player goes down in ${sampled(last.any_down)} of fights, and with one more in ${sampled(next.any_down)}`;
  return [`${side} can face ${pick} × ${vary}: ${risks}.`, close];
}
