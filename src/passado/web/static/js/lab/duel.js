// The duel with best play: solved in the background whenever the setup changes.

import { $, fill, h } from "../dom.js";
import { plural } from "../format.js";
import { errand } from "./errand.js";
import { barCell, besides, estimate, figure, notes, phrased, points, roughly, rowHead, split, table, tile, unsettled } from "./figures.js";
import { duel } from "./setup.js";
import { extras, terms } from "./terms.js";

const PAUSE = 200;
const MOST_KEPT = 50;
const FEW_OPTIONS = 4;
const AFAR = 20;
const LEAST_DRAW = 0.005;
const SIDES = ["a", "b"];

export function duelView({ change }) {
  /** Going back to an earlier setup needs no second solve. */
  const solved = new Map();
  const solving = errand($("#tally"), offerAgain);
  let asked, timer;

  function offerAgain(soFar) {
    const body = JSON.parse(asked);
    const again = h("button.compact", { type: "button", onclick: () => solve(body) }, soFar ? "Work it out in full" : "Solve the duel");
    $("#tally").append(h(".row.spread", soFar && h("span.muted.small", "Stopped early."), again));
    if (!soFar) fill($("#duel-result"), h("p.empty", "The solve was cancelled."));
    again.focus();
  }

  function drawEarly(found, stopped) {
    fill($("#duel-result"), report(found, stopped));
    return tally(found);
  }

  async function solve(body) {
    fill($("#duel-result"), h("p.empty", "Weighing every line of play. The progress is shown above."));
    const key = asked;
    const found = await solving.run("/duel", body, tally, drawEarly);
    if (found) solved.set(key, found);
    if (solved.size > MOST_KEPT) solved.delete(solved.keys().next().value);
    if (key !== asked) return;
    if (found) fill($("#duel-result"), report(found));
    else if ($("#tally .notice:only-child")) fill($("#duel-result"), h("p.empty", "There is no result; the reason is above."));
  }

  function stop(...content) {
    asked = null;
    clearTimeout(timer);
    solving.clear(content);
    fill($("#duel-result"));
  }

  return {
    stop: () => stop(h("p.muted", "Waiting for both fighters.")),
    ask(setup, game, names) {
      fill($("#duel-terms"), terms(setup, game.form, names, change), extras(setup, game.form, change));
      const [body, key] = [duel(setup), JSON.stringify(duel(setup))];
      if (key === asked) return;
      const known = solved.get(key);
      stop(known ? tally(known) : h("p.muted", "Starting"));
      asked = key;
      if (known) fill($("#duel-result"), report(known));
      else timer = setTimeout(solve, PAUSE, body);
    },
  };
}

function tally({ names, win, margin, plan }) {
  const corner = (side, place) => h("p", { "data-side": place }, h("span", names[side]), " ", h("b", roughly(win[side], margin)));
  const [a, b] = SIDES.map(corner);
  const between = [win.draw >= LEAST_DRAW && `Draw ${roughly(win.draw, margin)}`, besides(margin)].filter(Boolean);
  return [
    h(".corners", a, between.length > 0 && h("span.muted.small.margin", between.join(" ")), b),
    split([{ side: 0, share: win.a }, { share: win.draw }, { side: 1, share: win.b }]),
    plan.a && h("p.muted.small.plan", `${names.a}: `, phrased(plan.a)),
  ];
}

function report(found, stopped) {
  const { names, win, margin, options, mover } = found;
  const defended = options.some((option) => option.defend);
  const row = (option) =>
    h("tr", rowHead(option.do, option.tied && [" ", h("span.tag", "tied for best")]),
      defended && h("td.muted", option.defend), figure(estimate({ value: option.win, margin: option.margin })), barCell(option.win));
  const listed = (title, some) => table([title, defended && "Best defence", ">Wins", "(Compared)"], some.map(row));
  const shown = thatMatter(options);
  const rest = options.filter((option) => !shown.includes(option));
  return [
    h("dl.tiles",
      SIDES.map((side) => tile(`${names[side]} wins`, roughly(win[side], margin), besides(margin))),
      tile("Draw", roughly(win.draw, margin)), found.rounds > 0 && tile("Mean rounds", found.rounds.toFixed(1))),
    unsettled(found),
    found.gunners.length > 0 && h("p.notice.small", `They start in reach, where ${found.gunners.join(" and ")} would rather shoot from afar. Try a distance of ${AFAR} m.`),
    found.provisional && h("p.notice.small", stopped ? "Stopped early, so there are no plans or options." : "A first figure, which is being sharpened. The plans and options follow."),
    found.steps.a && h(".plans", SIDES.map((side) => plan(found, side))),
    options.length > 0 && h(".stack.tight", { "data-side": SIDES.indexOf(mover) },
      found.why && h("p.why", h("span.eyebrow", "Why"), " ", phrased(found.why)),
      listed(`${names[mover]}'s options, with the first turn`, shown),
      rest.length > 0 && h("details", h("summary.muted", `${rest.length} more`), listed("Do", rest))),
    h("div",
      notes("Method", [method(found)]),
      notes("Weighed", [found.weighed.join(", "), found.saved && `nobody spends ${found.saved}`].filter(Boolean)),
      notes("Left out", found.left_out)),
  ];
}

/** The best few, with one row for each verb past the first two. Doing nothing is shown only if it is the best. */
function thatMatter(options) {
  const verb = (option) => option.do.split(" ")[0];
  const shown = options.slice(0, 1);
  for (const option of options.slice(1))
    if (option.do !== "pass" && (shown.length < 2 || shown.every((other) => verb(other) !== verb(option)))) shown.push(option);
  return shown.slice(0, FEW_OPTIONS);
}

function plan({ names, steps, plan: words, tactics, plan_win: planWin, plan_margin: planMargin, win, margin }, side) {
  const way = (step) => [h("b", step.do), step.when && [" when ", phrased(step.when)], step.spends && `, while ${step.spends} lasts`];
  const actions = steps[side].filter((step) => !step.against);
  const attacks = [...new Set(steps[side].map((step) => step.against).filter(Boolean))];
  const defences = (attack) => steps[side].filter((step) => step.against === attack).map((step, at) => [at > 0 && "; otherwise ", way(step)]);
  return h("div", { "data-side": SIDES.indexOf(side) },
    h("h3", `${names[side]}'s plan`),
    actions.length > 1 && h("p.muted.small", "Take the first that you can:"),
    actions.length ? actions.map((step, at) => h("p.step", actions.length > 1 && `(${at + 1}) `, way(step))) : h("p", steps[side].length ? "No move gains anything." : phrased(words[side])),
    attacks.map((attack) => h("p", `Against ${attack}: `, defences(attack))),
    tactics[side] === "best" && win.draw < 1 && h("p.muted.small", `As written this wins ${roughly(planWin[side], planMargin)}, and best play ${roughly(win[side], margin)}.`));
}

const method = ({ method, positions, fights, margin }) =>
  method === "exact"
    ? `solved exactly, over ${plural(positions, "position")}`
    : `searched, then played out ${plural(fights, "time")} under the full rules; 19 times in 20 the figure is good to ${points(margin)} points`;
