// A draft lists the library's fighters by id. Their cards are only what the library last said of them.

import { get, post } from "../api.js";
import { refused } from "../connection.js";
import { address, cardOf } from "../kept/items.js";

/**
 * @typedef {import("../kept/items.js").Card} Card
 * @typedef {object} Member
 * @property {Card} card
 * @property {number} count
 * @property {object} [changes] What an encounter sets over the fighter's own fields.
 * @property {"binned" | "erased" | "misfit"} [trouble]
 * @typedef {{name: string, players: boolean, members: Member[]}} Side
 */

/**
 * Give each member from the library its latest card. Says whether any has changed.
 * @param {Side[]} sides
 */
export async function refresh(sides) {
  const before = JSON.stringify(sides);
  const linked = sides.flatMap((side) => side.members).filter((member) => member.card.uid);
  await Promise.all(linked.map(follow));
  return JSON.stringify(sides) !== before;
}

/**
 * One who is in the bin gives way to any new fighter of their name.
 * @param {Member} member
 */
async function follow(member) {
  try {
    const item = await get(`${address(String(member.card.uid))}?current=true`);
    const set = member.changes ?? {};
    const changed = Object.keys(set).length > 0 && (await post("/sheet", { fighter: `my:${item.uid}`, set }));
    member.card = { ...cardOf(item), ...changed.card };
    member.trouble = item.deleted ? "binned" : undefined;
  } catch (error) {
    if (!refused(error, 404, 422)) throw error;
    member.trouble = refused(error, 404) ? "erased" : "misfit";
    if (member.trouble === "erased") member.card = { ...member.card, uid: undefined };
  }
}

/**
 * Sides as the API gives them, as a draft holds them.
 * @param {(Omit<Side, "members"> & {members: (Member & {uid: string | null})[]})[]} sides
 * @returns {Side[]}
 */
export const drafted = (sides) =>
  sides.map((side) => ({
    ...side,
    members: side.members.map(({ uid, card, ...member }) => ({ ...member, card: { ...card, uid: uid ?? undefined } })),
  }));
