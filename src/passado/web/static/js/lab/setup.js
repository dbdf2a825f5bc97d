// All that the lab is asked about. This browser keeps the last valid one for each game.

import { post } from "../api.js";
import { remembered } from "../dom.js";

const USUAL = { hold: null, rules: {}, do: null, defend: null, first: "roll", until: "down", only: null, also: [] };

const kept = (game) => remembered(`lab.${game.id}`, {});
const pick = (setup, ...keys) => Object.fromEntries(keys.map((key) => [key, setup[key]]));

const pair = (setup) => pick(setup, "a", "b", "hold", "rules");
export const action = (setup) => ({ ...pair(setup), ...pick(setup, "do", "defend") });
export const duel = (setup) => ({ ...pair(setup), ...pick(setup, "first", "until", "only", "also") });
export const whole = (setup) => ({ ...action(setup), ...duel(setup) });

/** The two sturdiest samples that carry a weapon, the weaker attacking. */
export function example(game) {
  const sturdy = (card) => (card.weapons.length > 0) * 1e6 + card.gauges[0].most;
  const [b, a = b] = game.samples.toSorted((one, other) => sturdy(other) - sturdy(one));
  return { ...USUAL, a: a?.fields ?? game.form.blank, b: b?.fields ?? game.form.blank };
}

export const keep = (game, setup) => kept(game).set(setup);

/** The last setup with a link's over it, as the server spells it. It throws if the server refuses any of it. */
export async function restore(game, linked) {
  const setup = whole({ ...example(game), ...kept(game).get(), ...(linked && { do: null, defend: null, hold: null }), ...linked });
  const [a, b] = await Promise.all([setup.a, setup.b].map((fighter) => post("/sheet", { fighter, rules: setup.rules })));
  await post("/commands", setup);
  if (a.card.game !== game.id) throw new RangeError("its fighters are from another game");
  return { ...setup, a: a.card.fields, b: b.card.fields };
}
