// The user's own fighters, dropped in or made on the Fighters page. This browser keeps them.
// Each is a card as the API gives it: {name, game, weapons, gauges, conditions, warnings, fields}.

import { readFile } from "./api.js";
import { remembered } from "./dom.js";

const kept = remembered("shelf", []);
const same = (one, other) => one.game === other.game && one.name === other.name;

export const shelved = (game) => kept.get().filter((card) => !game || card.game === game);

/** A fighter replaces its namesake of the same game. */
export const shelve = (cards) => kept.set([...cards, ...shelved().filter((old) => !cards.some((card) => same(card, old)))]);

export const unshelve = (card) => kept.set(shelved().filter((old) => !same(card, old)));

/** Put a file's fighters on the shelf, and give {fighters, problems}. */
export async function shelveFile(file) {
  const read = await readFile(file);
  shelve(read.fighters);
  return read;
}
