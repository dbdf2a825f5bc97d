// The terms of a duel, which the Duel, Encounter and Upgrades tabs share.

import { distanceField } from "../distance.js";
import { h } from "../dom.js";
import { segmented } from "../parts.js";

/**
 * @typedef {{first: string, until: string, only: string | null, also: string[], save: boolean, hold: string | null, distance: number | null}} Terms
 * @typedef {{verbs: {name: string}[], extras: string[], reserve: string, moves: boolean}} Form
 * @typedef {(edits: Partial<Terms>) => void} Change
 */

/**
 * @param {Terms} setup
 * @param {Form} form
 * @param {{a: string, b: string}} names
 * @param {Change} change
 */
export function terms(setup, form, names, change) {
  /** @type {(label: string, key: keyof Terms, ...options: [unknown, string][]) => HTMLElement} */
  const choice = (label, key, ...options) => {
    const choose = (/** @type {unknown} */ value) => change({ [key]: value });
    return h(".field", h("span", label), segmented(label, options, setup[key], choose));
  };
  const usual = form.verbs[0].name;
  return [
    choice("First turn", "first", ["roll", "Rolled"], ["a", names.a], ["b", names.b]),
    choice("Until", "until", ["down", "Down"], ["dead", "Dead"]),
    choice("Weigh", "only", [null, "All"], [usual, `Only ${usual}`]),
    form.reserve && choice(form.reserve, "save", [false, "Spend"], [true, "Keep"]),
    form.moves && !setup.hold && distanceField(setup.distance, (distance) => change({ distance })),
  ];
}

/**
 * What may be added to a narrowed duel. A whole one weighs it all anyway.
 * @param {Terms} setup
 * @param {Form} form
 * @param {Change} change
 */
export function extras({ only, also }, form, change) {
  const chip = (/** @type {string} */ word) => {
    const checked = also.includes(word);
    const onchange = () => change({ also: form.extras.filter((one) => (one === word) !== also.includes(one)) });
    return h("label.chip", h("input", { type: "checkbox", checked, "data-key": `also ${word}`, onchange }), word);
  };
  if (!only || !form.extras.length) return null;
  return h("fieldset.field", h("legend.muted.small", "Also weigh"), h(".chips", form.extras.map(chip)));
}
