// "Is it fair?": the fight being set up, simulated many times over.

import { job, latestOnly } from "../api.js";
import { $, fill, h } from "../dom.js";
import { percent, plural } from "../format.js";
import { bar, progress } from "../parts.js";

const MARGIN = 0.02;
const nextSignal = latestOnly();

export function forgetFairness() {
  nextSignal();
  fill($("#fairness"));
}

export async function weigh(draft) {
  const [signal, meter] = [nextSignal(), progress(forgetFairness)];
  fill($("#fairness"), meter.element);
  try {
    const found = await job("/simulate", { ...draft.body, margin: MARGIN }, { signal, onProgress: meter.update });
    fill($("#fairness"), report(found, draft.sides));
  } catch (error) {
    if (!signal.aborted) forgetFairness();
    throw error;
  }
}

function report(found, sides) {
  const colour = (name) => sides.findIndex((side) => side.name === name) % 4;
  const names = Object.keys(found.sides);
  const ours = sides.find((side) => side.players && names.includes(side.name))?.name ?? names[0];
  const { win, any_down: anyDown } = found.sides[ours];
  const shown = (estimate) => percent(Math.min(Math.max(estimate.value, 0.001), 0.999), 0); // Sampling shows no certainty.
  const row = ([name, fighter]) =>
    h("tr", { "data-side": colour(fighter.side) },
      h("th", { scope: "row" }, name),
      h("td.figure", shown(fighter.down)),
      h("td.risk", bar(fighter.down.value)),
      h("td.figure", `${fighter.hp_left.value.toFixed(0)} of ${fighter.max_hp}`));
  return h(".stack.tight",
    h("p.verdict", `${ours} win ${shown(win)} of the time, and one of them goes down in ${shown(anyDown)} of fights.`),
    h(".split", { role: "img", "aria-label": names.map((name) => `${name} ${shown(found.sides[name].win)}`).join(", ") },
      names.map((name) => h("span", { "data-side": colour(name), style: { "--share": found.win[name] } })),
      found.win.draw > 0 && h("span", { style: { "--share": found.win.draw } })),
    h("table",
      h("thead", h("tr", h("th", "Fighter"), h("th.figure", "Goes down"), h("td"), h("th.figure", `${found.gauge} left`))),
      h("tbody", Object.entries(found.fighters).map(row))),
    h("p.muted.small",
      `From ${plural(found.fights, "simulated fight")}, good to ±${(found.margin * 100).toFixed(0)} points, with everyone in reach. `,
      found.rounds && `A fight lasts ${found.rounds.value.toFixed(1)} rounds on average.`));
}
