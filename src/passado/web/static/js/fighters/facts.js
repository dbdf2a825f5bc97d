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

export const warnings = (texts) => texts.map((text) => h("p.notice.small", text));
