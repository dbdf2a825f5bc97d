// A game with all that the Lab and Fighters pages need of it.

import { get } from "../api.js";
import { $, fill, remembered } from "../dom.js";
import { complain, segmented } from "../parts.js";

const { games } = await get("/games");
const lastGame = remembered("game", null);

/** The game with this id, or else the last one used, with its `form` and `rulebook`. */
export async function loadGame(id) {
  const game = [id, lastGame.get()].map((wanted) => games.find((one) => one.id === wanted)).find(Boolean) ?? games[0];
  const path = `/games/${encodeURIComponent(game.id)}`;
  if (!game.form) [game.form, game.rulebook] = await Promise.all([get(`${path}/form`), get(path)]);
  lastGame.set(game.id);
  return game;
}

export function drawGames(game, choose) {
  fill($("#games"), segmented("Game", games.map(({ id, title }) => [id, title]), game.id, (id) => choose(id).catch(complain)));
}
