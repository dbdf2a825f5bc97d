// The solver's ranking of the current fighter's options. It is worked out elsewhere, and never holds up a roll.

import { $, given, h, icon, remembered } from "../dom.js";
import { capital, sampled } from "../format.js";
import { errand } from "../lab/errand.js";
import { besides, phrased, roughly, table, unsettled } from "../lab/figures.js";
import { choose, pick } from "./choosing.js";
import { address, fight, on, step } from "./fight.js";

const FEW = 4;
const place = $("#advice");
const work = errand(place);
const saving = remembered("advice.save", false);

// Advice is for one position, so any step ends it.
on("board", dismissAdvice);

export function dismissAdvice() {
  work.clear();
}

export async function advise() {
  const running = work.run(`${address}/advise`, { who: fight.situation.by, save: saving.get() }, report, report);
  place.scrollIntoView({ block: "nearest" });
  await running;
  // The answer is taller than the progress bar, and on a phone it would end below the screen.
  if (place.querySelector(".advice")) place.scrollIntoView({ block: "nearest" });
}

/** Through the menu where it is there, so that the toggles and the choice of defence apply. */
function take(option, against) {
  const action = fight.menu.actions.find((one) => one.do === option.do && one.targets.some(({ name }) => name === against));
  if (!action) return step("do", option.do === "pass" ? { do: "pass" } : { do: option.do, target: against, by: fight.situation.by });
  choose(action);
  if (action.targets.length > 1) pick(against);
}

function report(found, stopped) {
  const { fighter, side, against, options, why, method, gauge, provisional, assumed, left_out: leftOut } = found;
  const danger = (option) => side && `${found.already_down.length ? "another" : "anyone"} down ${sampled(option.any_down)}`;
  const row = (option) =>
    h("tr",
      h("th", { scope: "row" }, h("button.quiet.compact", { title: "Do this", "data-key": `${option.do} ${option.target}`, onclick: () => take(option, option.target ?? against) },
        h("span", capital(option.do), option.target && h("span.muted", ` on ${option.target}`))),
        h("p.muted.small", [danger(option), `${option.hp_lost.toFixed(1)} ${gauge} lost`].filter(Boolean).join(" · "))),
      h("td.figure", h("b", roughly(option.win, option.margin)), option.margin > 0 && h("p.muted.small", besides(option.margin))));
  const onchange = ({ target }) => (saving.set(target.checked), advise());
  return h(".advice",
    h(".row.spread",
      h("h3", side ? `${fighter}’s options, and how ${side} fares` : `${fighter}’s options against ${against}`),
      h("button.quiet.compact", { "aria-label": "Close the advice", onclick: dismissAdvice }, icon("close"))),
    table(["Best first", ">Wins"], options.slice(0, FEW).map(row)),
    unsettled(found),
    provisional && h("p.muted.small", stopped ? "Stopped early, so the order may be wrong." : "First figures, which are being sharpened."),
    h("p.small.why", why ? phrased(why) : found.verdict),
    given.reserve && h("label.check.small", h("input", { type: "checkbox", checked: saving.get(), onchange }), `Keep ${given.reserve} unspent`),
    h("details.muted.small",
      h("summary", method === "exact" ? "Solved exactly" : "Played out; ± is a 95% margin"),
      [...assumed, ...leftOut.map((line) => `Left out: ${line}`)].map((line) => h("p", phrased(line)))));
}
