// A set-up from a link is visited. This tab holds it, and the user's own stays as it was.

import { fill, h } from "../dom.js";

const KEY = "passado.visit";

/** @returns {{game: string} | null} */
export const visited = () => JSON.parse(sessionStorage.getItem(KEY) ?? "null");

/** @param {{game: string} | null} setup Null ends the visit. */
export const visit = (setup) => sessionStorage.setItem(KEY, JSON.stringify(setup));

/**
 * @param {HTMLElement} place
 * @param {() => void} leave
 * @param {() => void} adopt
 */
export function drawVisit(place, leave, adopt) {
  const button = (/** @type {string} */ text, /** @type {() => void} */ act) => {
    const onclick = () => {
      visit(null);
      fill(place);
      act();
    };
    return h("button.compact", { type: "button", onclick }, text);
  };
  const said = h("span.grow", "This set-up came from a link. Your own is untouched.");
  fill(place, visited() && [said, button("Back to mine", leave), button("Make it mine", adopt)]);
}
