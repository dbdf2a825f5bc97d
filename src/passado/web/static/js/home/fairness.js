// "Is it fair?": the fight being set up, simulated many times over.

import { $, fill, h } from "../dom.js";
import { plural, sampled } from "../format.js";
import { errand } from "../lab/errand.js";
import { notes, unsettled } from "../lab/figures.js";
import { habits, hangsOn } from "../lab/hanging.js";
import { bar } from "../parts.js";

const MARGIN = 0.02;
/** Asking again must not change the answer. */
const SEED = 1;

/** Its place is shared with "How many?". */
export const work = errand($("#fairness"));

export function forgetFairness() {
  work.clear();
  fill($("#how-many-terms"));
}

export async function weigh(draft) {
  forgetFairness();
  await work.run("/simulate", { ...draft.body, margin: MARGIN, seed: SEED }, (found) => report(found, draft));
}

function report(found, { sides, distance }) {
  const colour = (name) => sides.findIndex((side) => side.name === name) % 4;
  const names = Object.keys(found.sides);
  const ours = sides.find((side) => side.players && names.includes(side.name))?.name ?? names[0];
  const { win, any_down: anyDown } = found.sides[ours];
  const [first, ...others] = Object.keys(found.fighters).filter((name) => found.fighters[name].side === ours);
  const shown = (estimate) => sampled(estimate.value);
  const row = ([name, fighter]) =>
    h("tr", { "data-side": colour(fighter.side) },
      h("th", { scope: "row" }, name),
      h("td.figure", shown(fighter.down)),
      h("td.risk", bar(fighter.down.value)),
      h("td.figure", `${fighter.hp_left.value.toFixed(0)} of ${fighter.max_hp}`));
  return h(".stack.tight",
    h("p.verdict", others.length
      ? `${ours} win ${shown(win)} of the time, and one of them goes down in ${shown(anyDown)} of fights.`
      : `${first} wins ${shown(win)} of the time.`),
    unsettled(found),
    h(".split", { role: "img", "aria-label": names.map((name) => `${name} ${shown(found.sides[name].win)}`).join(", ") },
      names.map((name) => h("span", { "data-side": colour(name), style: { "--share": found.win[name] } })),
      found.win.draw > 0 && h("span", { style: { "--share": found.win.draw } })),
    hangsOn(found),
    h("table",
      h("thead", h("tr", h("th", "Fighter"), h("th.figure", "Goes down"), h("td"), h("th.figure", `${found.gauge} left`))),
      h("tbody", Object.entries(found.fighters).map(row))),
    h("p.muted.small",
      `From ${plural(found.fights, "simulated fight")}, good to ±${(found.margin * 100).toFixed(0)} points, with ${distance ? `the sides ${distance} m apart` : "everyone in reach"}. `,
      found.rounds && `A fight lasts ${found.rounds.value.toFixed(1)} rounds on average.`),
    notes("Habits", habits(found)));
}
