// All that the lab is asked about. This browser keeps the last valid one for each game.

import { post } from "../api.js";
import { patiently } from "../connection.js";
import { remembered } from "../dom.js";
import { visit, visited } from "./visit.js";

const USUAL = { hold: null, distance: null, rules: {}, do: null, defend: null, first: "roll", until: "down", only: null, also: [], save: false, group: {}, budget: "" };

const kept = (game) => remembered(`lab.${game.id}`, {});
const pick = (setup, ...keys) => Object.fromEntries(keys.map((key) => [key, setup[key]]));

const pair = (setup) => pick(setup, "a", "b", "hold", "rules");
export const action = (setup) => ({ ...pair(setup), ...pick(setup, "do", "defend") });
export const duel = (setup) => ({ ...pair(setup), ...pick(setup, "first", "until", "only", "also", "save", "distance") });
export const whole = (setup) => ({ ...action(setup), ...duel(setup) });

/** The two sturdiest samples that carry a weapon, the weaker attacking. */
export function example(game) {
  const sturdy = (card) => (card.weapons.length > 0) * 1e6 + card.gauges[0].most;
  const [b, a = b] = game.samples.toSorted((one, other) => sturdy(other) - sturdy(one));
  return { ...USUAL, a: a?.fields ?? game.form.blank, b: b?.fields ?? game.form.blank };
}

export const keep = (game, setup) => (visited(game.id) ? visit(game.id, setup) : kept(game).set(setup));

/** The last setup or a link's, as the server spells it. It throws if the server refuses any of it. */
export async function restore(game, linked) {
  // A link to one fighter alone tries them against the user's own defender.
  const own = linked?.b ? {} : kept(game).get();
  const given = { ...example(game), ...own, ...(linked && { do: null, defend: null, hold: null }), ...linked };
  // An import's warnings were once kept beside its fighter.
  const warned = (side) => (given.warnings?.[side]?.length ? { warnings: given.warnings[side], ...given[side] } : given[side]);
  const setup = whole({ ...given, a: warned("a"), b: warned("b") });
  const [a, b] = await patiently(() => Promise.all([setup.a, setup.b].map((fighter) => post("/sheet", { fighter, rules: setup.rules }))));
  await patiently(() => post("/commands", { ...setup, distance: null }));
  if (a.card.game !== game.id) throw new RangeError("its fighters are from another game");
  return { ...setup, a: a.card.fields, b: b.card.fields, group: { ...given.group }, budget: String(given.budget) };
}
