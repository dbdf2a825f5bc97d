// What follows from a sheet: whatever `show` gives that was not typed in.

import { h } from "../dom.js";
import { gauge, tags } from "../parts.js";
import { spoken } from "./controls.js";

const LONG = 16;

/** `shown` is part of what `show` gives, and `wanted(key, value)` picks from it. Prices come last. */
export function facts(shown, wanted) {
  const isPrice = ([key]) => key.endsWith("price");
  const fact = ([key, value]) =>
    h(isPrice([key]) ? ".price" : String(value).length > LONG ? ".long" : "div",
      h("dt", spoken(key)),
      h("dd", typeof value === "number" ? value.toLocaleString("en") : spoken(value)));
  const found = Object.entries(shown ?? {})
    .filter(([key, value]) => ["string", "number"].includes(typeof value) && key !== "name" && wanted(key, value))
    .sort((one, other) => isPrice(one) - isPrice(other));
  return found.length > 0 && h("dl.facts", found.map(fact));
}

export const vitals = (shown) => [h(".gauges", shown.gauges.filter((one) => one.most).map(gauge)), tags(shown.conditions)];

/** One that came with the fighter, and does not follow from the sheet, can be accepted and so taken off. */
export function warnings(texts, form) {
  const kept = form.fields.warnings ?? [];
  const accept = (text) => form.replace("warnings", kept.filter((one) => one.text !== text));
  return texts.map((text) => h("p.notice.small", text, " ",
    kept.some((one) => one.text === text) && h("button.quiet.compact", { type: "button", "aria-label": `Accept: ${text}`, onclick: () => accept(text) }, "Accept")));
}
