// The duel with best play: solved in the background whenever the setup changes.

import { $, fill, h } from "../dom.js";
import { percent, plural } from "../format.js";
import { errand } from "./errand.js";
import { barCell, besides, estimate, figure, notes, phrased, points, roughly, rowHead, split, table, tile } from "./figures.js";
import { duel } from "./setup.js";
import { extras, terms } from "./terms.js";

const PAUSE = 200;
const MOST_KEPT = 50;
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
  return [
    h(".corners", a, margin > 0 && h("span.muted.small.margin", besides(margin)), b),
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
  return [
    h("dl.tiles",
      SIDES.map((side) => tile(`${names[side]} wins`, roughly(win[side], margin), besides(margin))),
      tile("Draw", percent(win.draw)), tile("Mean rounds", found.rounds.toFixed(1))),
    found.provisional && h("p.notice.small", stopped ? "Stopped early, so there are no plans or options." : "A first figure, which is being sharpened. The plans and options follow."),
    found.plan.a && h(".plans", SIDES.map((side) => plan(found, side))),
    options.length > 0 && h(".stack.tight", { "data-side": SIDES.indexOf(mover) },
      found.why && h("p.why", h("span.eyebrow", "Why"), " ", phrased(found.why)),
      table([`${names[mover]}'s options, with the first turn`, defended && "Best defence", ">Wins", "(Compared)"], options.map(row))),
    h("div",
      notes("Method", [method(found)]),
      notes("Weighed", [found.weighed.join(", "), found.saved && `nobody spends ${found.saved}`].filter(Boolean)),
      notes("Left out", found.left_out)),
  ];
}

function plan({ names, plan, plan_win: planWin, win }, side) {
  const line = (text) => h(/^\(\d+\)/.test(text) ? "p.step" : "p", phrased(text));
  return h("div", { "data-side": SIDES.indexOf(side) },
    h("h3", `${names[side]}'s plan`),
    plan[side].replace(/\. (?=\(\d+\) |Defend with)/g, ".\n").split("\n").map(line),
    typeof planWin[side] === "number" && h("p.muted.small", `As written this wins ${percent(planWin[side])}, and best play ${percent(win[side])}.`));
}

const method = ({ method, positions, fights, margin }) =>
  method === "exact"
    ? `solved exactly, over ${plural(positions, "position")}`
    : `searched, then played out ${plural(fights, "time")} under the full rules; 19 times in 20 the figure is good to ${points(margin)} points`;
