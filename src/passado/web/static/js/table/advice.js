// The solver's ranking of the current fighter's options. It is worked out elsewhere, and never holds up a roll.

import { job, latestOnly } from "../api.js";
import { $, fill, h, icon } from "../dom.js";
import { capital, percent } from "../format.js";
import { bar, complain, progress } from "../parts.js";
import { choose } from "./choosing.js";
import { address, fight, on, step } from "./fight.js";

const FEW = 4;
const place = $("#advice");
const nextSignal = latestOnly();

// Advice is for one position, so any step ends it.
on("board", dismissAdvice);

export function dismissAdvice() {
  nextSignal();
  fill(place);
}

export async function advise() {
  const [signal, meter] = [nextSignal(), progress(dismissAdvice)];
  fill(place, meter.element);
  place.scrollIntoView({ block: "nearest" });
  try {
    const advice = await job(`${address}/advise`, { against: fight.menu.target }, { signal, onProgress: meter.update });
    fill(place, report(advice));
  } catch (error) {
    if (!signal.aborted) dismissAdvice();
    complain(error);
  }
}

/** Through the menu where it is there, so that the toggles and the choice of defence apply. */
function take(option, against) {
  const action = fight.menu.actions.find((one) => one.do === option.do && one.targets[0]?.name === against);
  if (action) choose({ ...action, targets: action.targets.slice(0, 1) });
  else step("do", option.do === "pass" ? { do: "pass" } : { do: option.do, target: against });
}

function report({ fighter, against, options, assumed, left_out: leftOut }) {
  const row = (option) =>
    h("tr",
      h("th", { scope: "row" }, h("button.quiet.compact", { title: "Do this", onclick: () => take(option, against) }, capital(option.do))),
      h("td", bar(option.win)),
      h("td.figure", h("b", percent(option.win))));
  return h("div",
    h(".row.spread",
      h("h3", `${fighter}’s chance of beating ${against}`),
      h("button.quiet.compact", { "aria-label": "Close the advice", onclick: dismissAdvice }, icon("close"))),
    h("table", h("tbody", options.slice(0, FEW).map(row))),
    h("details.muted.small",
      h("summary", "As a duel between these two alone"),
      [...assumed, ...leftOut.map((line) => `Left out: ${line}`)].map(withCode)));
}

/** The solver puts phrases in backticks. */
const withCode = (line) => h("p", line.split("`").map((part, place) => (place % 2 ? h("code", part) : part)));
