// Stat blocks that are pasted as text: a box for them, and what was understood of them.

import { h } from "../dom.js";
import { capital } from "../format.js";
import { complain, dialog, pasted } from "../parts.js";

const MOST_SHOWN = 20;

/**
 * Where there is a keyboard, pasting anywhere on the page does the same.
 * @param {(files: File[]) => Promise<unknown>} take
 */
export function askForText(take) {
  const text = h("textarea", { rows: 10, required: true, "aria-label": "Stat blocks" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    box.close();
    take([pasted(text.value)]).catch(complain);
  };
  const box = dialog("Paste stat blocks", h("form.stack", { onsubmit }, text, h("button.primary", "Read them")));
  text.focus();
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).join("; ");
  if (typeof value !== "object" || value === null) return String(value).replaceAll("_", " ");
  const said = Object.entries(value).map(([key, inner]) =>
    key === "name" ? inner : `${inWords(key)} ${inWords(inner)}`,
  );
  return said.join(", ");
}

/**
 * @param {import("./items.js").Card[]} cards
 * @param {string[]} problems
 */
export function showUnderstood(cards, problems) {
  const understood = (/** @type {import("./items.js").Card} */ card) => {
    const { game, name, warnings, ...sheet } = card.fields;
    const tables = Object.entries(sheet).filter(([, value]) => typeof value === "object");
    const figures = Object.entries(sheet).filter(([, value]) => typeof value !== "object");
    return h(
      ".stack.tight.ruled",
      h("h3", name),
      h("p", capital(inWords(Object.fromEntries(figures)))),
      tables.map(([key, value]) => h("p", h("b", `${capital(inWords(key))}: `), inWords(value))),
      card.warnings.map((text) => h("p.notice.small", capital(text))),
    );
  };
  dialog(
    "What was understood",
    problems.map((text) => h("p.notice.bad.small", text)),
    cards.slice(0, MOST_SHOWN).map(understood),
    cards.length > MOST_SHOWN && h("p.muted", `And ${cards.length - MOST_SHOWN} more, which are in your library.`),
  );
}
