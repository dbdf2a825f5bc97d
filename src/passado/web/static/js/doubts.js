// What is in doubt about the fighters on a page: a line for each, which opens to the rest.

import { h } from "./dom.js";
import { capital } from "./format.js";

/**
 * Numbered copies share a line.
 * @param {{name: string, warnings: string[]}[]} fighters
 */
export function doubts(fighters) {
  const doubted = fighters.filter(({ warnings }) => warnings.length);
  const kinds = new Map(doubted.map((one) => [JSON.stringify([one.name.replace(/ \d+$/, ""), one.warnings]), one]));
  return [...kinds.values()].map(({ name, warnings }) => doubt(warnings, name));
}

/**
 * @param {string[]} warnings
 * @param {string} [name]
 */
export function doubt([first, ...more], name) {
  if (!first) return null;
  const rest = more.length > 0 && ` (and ${more.length} more)`;
  return h(
    "details.doubt.small",
    h("summary", name && h("b", `${name}: `), capital(first), rest),
    more.map((text) => h("p", capital(text))),
  );
}
