// A set-up from a link is visited. This tab holds it, one for each game, and the user's own stays as it was.

import { fill, h } from "../dom.js";
import { inThisTab } from "./session.js";

const visits = inThisTab("visits");

/**
 * @param {string} game
 * @returns {object | undefined}
 */
export const visited = (game) => visits.get(game);

/**
 * @param {string} game
 * @param {object | undefined} setup With none, the visit ends.
 */
export const visit = (game, setup) => visits.set(game, setup);

export const endVisits = visits.clear;

/**
 * @param {HTMLElement} place
 * @param {string} game
 * @param {() => void} leave
 * @param {() => void} adopt
 */
export function drawVisit(place, game, leave, adopt) {
  const button = (/** @type {string} */ text, /** @type {() => void} */ act) => {
    const onclick = () => {
      visit(game, undefined);
      fill(place);
      act();
    };
    return h("button.compact", { type: "button", onclick }, text);
  };
  const said = h("span.grow", "You are trying out this set-up. Your own is untouched.");
  fill(place, visited(game) && [said, button("Back to mine", leave), button("Make it mine", adopt)]);
}
