// The shapes in which the lab gives its results.

import { h } from "../dom.js";
import { percent, sampled } from "../format.js";
import { bar } from "../parts.js";

/** A heading that starts with ">" marks a column of figures, and one in brackets is for screen readers only. */
export function table(headings, rows) {
  const heading = (text) => {
    if (text.startsWith("(")) return h("th", h("span.unseen", text.slice(1, -1)));
    return h(text.startsWith(">") ? "th.figure" : "th", text.replace(">", ""));
  };
  return h("table", h("thead", h("tr", headings.filter(Boolean).map(heading))), h("tbody", rows));
}

export const figure = (...content) => h("td.figure", content);
export const barCell = (share) => h("td.meter", bar(share));
export const rowHead = (...content) => h("th", { scope: "row" }, content);

/** One bar cut into `parts`, each {share, side} or {share, kind}. The figures are always given beside it. */
export const split = (parts) =>
  h(".split", { "aria-hidden": true },
    parts.filter(({ share }) => share > 0).map(({ share, side, kind }) => h("span", { "data-side": side, "data-kind": kind, style: { "--share": share } })));

export const tile = (label, value, note) => h("div", h("dt.eyebrow", label), h("dd", h("b", value), note && h("span.muted.small", note)));

export const points = (share) => (share * 100).toFixed(share < 0.001 ? 2 : 1);

const within = (margin) => `±${points(margin)}`;

const ROUGH = 0.1;

/** A measured figure is given to the whole percent; a first one, with a wide margin, as the range that it allows. */
export const roughly = (value, margin) =>
  margin > ROUGH
    ? `${[value - margin, value + margin].map((end) => Math.round(100 * Math.min(1, Math.max(0, end)))).join("–")}%`
    : margin > 0 ? sampled(value) : percent(value);

export const unsettled = ({ settled, provisional }) =>
  !settled && !provisional && h("p.notice.small", "The search had not settled, so better play might move this by some points.");

export const besides = (margin) => (margin > ROUGH ? "so far" : margin > 0 && within(margin));

/** Sampling cannot show a certainty, so even 0% and 100% keep their margins. */
export const estimate = ({ value, margin }) => [roughly(value, margin), margin > 0 && h("span.muted.small", ` ${besides(margin)}`)];

/** The solver puts each action between backticks. */
export const phrased = (text) => text.split("`").map((part, place) => (place % 2 ? h("b", part) : part));

/** Without their hints for the command line, where the page has a control instead. */
export const notes = (title, lines) =>
  lines.length > 0 && h("p.muted.small", h("b", `${title}: `), phrased(`${lines.join("; ").replace(/ \(--[^)]*\)/g, "")}.`));
