// A draft's members follow the library, and a party follows its last fight.

import { get, post } from "../api.js";
import { refused } from "../connection.js";
import { address, cardOf, list } from "../kept/items.js";

/**
 * @typedef {import("../kept/items.js").Card} Card
 * @typedef {{card: Card, count: number, state?: object}} Member `state` is a survivor's, over the library's.
 * @typedef {{name: string, players: boolean, members: Member[]}} Side
 */

/**
 * Give each member from the library its latest sheet. Says whether any has changed.
 * @param {Side[]} sides
 */
export async function refresh(sides) {
  const linked = sides.flatMap((side) => side.members).filter((member) => member.card.uid);
  return (await Promise.all(linked.map(follow))).includes(true);
}

/** @param {Member} member */
async function follow(member) {
  const { uid, revision } = member.card;
  try {
    const latest = cardOf(await get(address(String(uid))));
    if (latest.revision === revision) return false;
    const hurt = member.state && (await post("/sheet", { fighter: { ...latest.fields, state: member.state } }));
    member.card = { ...latest, ...hurt?.card };
  } catch (error) {
    // It was erased, or its wounds do not fit its new sheet: it goes on as it last was.
    if (!refused(error, 404, 422)) throw error;
    member.card = { ...member.card, uid: undefined };
  }
  return true;
}

/**
 * Link members who came from a file to the fighters of those names that were just read. A sample stays one.
 * @param {Side[]} sides
 * @param {Card[]} read
 * @param {Card[]} samples
 */
export function adopt(sides, read, samples) {
  const isSample = (/** @type {Card} */ { fields }) =>
    samples.some((sample) => JSON.stringify(sample.fields) === JSON.stringify(fields));
  for (const member of sides.flatMap((side) => side.members)) {
    const { name, game, uid } = member.card;
    const namesake = read.find((card) => card.name === name && card.game === game);
    if (namesake && !uid && !isSample(member.card)) member.card = { ...member.card, uid: namesake.uid };
  }
}

/**
 * A survivor, linked to any namesake in the library.
 * @param {Card} card
 * @returns {Promise<Member>}
 */
async function survivor(card) {
  const { items } = await list({ kind: "fighter", game: card.game, search: card.name });
  const uid = items.find((item) => item.name === card.name)?.uid;
  return { card: { ...card, uid }, count: 1, state: card.fields.state };
}

/**
 * A fight's players, its house rules, and `fought`, which says whether a drafted name was among them.
 * @param {string} id
 */
export async function partyOf(id) {
  const path = `/fights/${encodeURIComponent(id)}`;
  const [found, board] = await Promise.all([get(`${path}/survivors`), get(path)]);
  /** @type {{name: string, players: boolean, fighters: Card[]}[]} */
  const all = found.sides;
  const party = all.some((side) => side.players) ? all.filter((side) => side.players) : all;
  /** @type {Side[]} */
  const sides = await Promise.all(
    party.map(async ({ fighters, ...side }) => ({ ...side, members: await Promise.all(fighters.map(survivor)) })),
  );
  /** @type {{name: string, side: string}[]} */
  const seats = board.order;
  const names = seats.filter((seat) => party.some((side) => side.name === seat.side)).map((seat) => seat.name);
  const fought = (/** @type {string} */ name) => names.some((one) => [one, one.replace(/ \d+$/, "")].includes(name));
  return { game: found.game, rules: found.rules, sides, fought };
}
