// The duel with best play: solved in the background whenever the setup changes.

import { $, fill, h } from "../dom.js";
import { percent, plural } from "../format.js";
import { segmented } from "../parts.js";
import { errand } from "./errand.js";
import { barCell, figure, notes, phrased, rowHead, split, table, tile } from "./figures.js";
import { duel } from "./setup.js";

const PAUSE = 350;
const MOST_KEPT = 50;
const SIDES = ["a", "b"];

export function duelView({ change }) {
  /** Going back to an earlier setup needs no second solve. */
  const solved = new Map();
  const solving = errand($("#tally"), offerAgain);
  let asked, timer;

  function offerAgain() {
    const body = JSON.parse(asked);
    fill($("#tally"), h("div", h("button.compact", { type: "button", onclick: () => solve(body) }, "Solve the duel")));
    fill($("#duel-result"), h("p.empty", "The solve was cancelled."));
    $("#tally button").focus();
  }

  async function solve(body) {
    fill($("#duel-result"), h("p.empty", "Weighing every line of play. The progress is shown above."));
    const key = asked;
    const found = await solving.run("/duel", body, tally);
    if (found) solved.set(key, found);
    if (solved.size > MOST_KEPT) solved.delete(solved.keys().next().value);
    if (key === asked && $("#tally :is(.notice, .split)")) fill($("#duel-result"), found ? report(found) : h("p.empty", "There is no result; the reason is above."));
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
      fill($("#duel-terms"), terms(setup, game.form, names, change));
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

function terms(setup, form, names, change) {
  const choice = (label, key, options) => h(".field", h("span", label), segmented(label, options, setup[key], (value) => change({ [key]: value })));
  const usual = form.verbs[0].name;
  const extra = (word) => {
    const onchange = ({ target }) => change({ also: form.extras.filter((one) => (one === word ? target.checked : setup.also.includes(one))) });
    return h("label.chip", h("input", { type: "checkbox", checked: setup.also.includes(word), "data-key": `also ${word}`, onchange }), word);
  };
  return [
    choice("First turn", "first", [["roll", "Rolled"], ...SIDES.map((side) => [side, names[side]])]),
    choice("Until", "until", [["down", "Down"], ["dead", "Dead"]]),
    choice("Weigh", "only", [[null, "All"], [usual, `Only ${usual}`]]),
    form.extras.length > 0 && h("fieldset.field", h("legend.muted.small", "Also weigh, which takes longer"), h(".chips", form.extras.map(extra))),
  ];
}

function tally({ names, win, plan }) {
  const corner = (side, place) => h("p", { "data-side": place }, h("span", names[side]), " ", h("b", percent(win[side])));
  return [
    h(".corners", SIDES.map(corner)),
    split([{ side: 0, share: win.a }, { share: win.draw }, { side: 1, share: win.b }]),
    h("p.muted.small.plan", `${names.a}: `, phrased(plan.a)),
  ];
}

function report(found) {
  const { names, win, options, mover } = found;
  const defended = options.some((option) => option.defend);
  const row = (option) =>
    h("tr", rowHead(option.do, option.tied && [" ", h("span.tag", "tied for best")]),
      defended && h("td.muted", option.defend), figure(percent(option.win)), barCell(option.win));
  return [
    h("dl.tiles",
      SIDES.map((side) => tile(`${names[side]} wins`, percent(win[side]))),
      tile("Draw", percent(win.draw)), tile("Mean rounds", found.rounds.toFixed(1))),
    h(".plans", SIDES.map((side, place) => h("div", { "data-side": place }, h("h3", `${names[side]}'s plan`), h("p", phrased(found.plan[side]))))),
    options.length > 0 && h("div", { "data-side": SIDES.indexOf(mover) },
      table([`${names[mover]}'s options, with the first turn`, defended && "Best defence", ">Wins", "(Compared)"], options.map(row))),
    h("div",
      notes("Left out", found.left_out),
      notes("Weighed", [found.weighed.join(", "), `exact over ${plural(found.positions, "position")}`])),
  ];
}
