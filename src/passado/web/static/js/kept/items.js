// The library on the server. The window hears "kept" whenever it may have changed.

import { get, post, request } from "../api.js";
import { refused } from "../connection.js";
import { complain, toast } from "../parts.js";

/**
 * @typedef {Record<string, any>} Fields
 * @typedef {"fighter" | "encounter" | "rules"} Kind
 * @typedef {{name: string, game: string, source?: string, warnings: string[], fields: Fields, uid?: string, revision?: number}} Card
 * @typedef {{uid: string, kind: Kind, game: string, name: string, revision: number, changed: string,
 *   deleted: string | null, fields: Fields, warnings: string[], card?: Card}} Item
 */

/** @param {string} uid */
export const address = (uid) => `/library/items/${uid}`;

export const announce = () => dispatchEvent(new Event("kept"));

// Another tab, or the command line, may have been at work.
addEventListener("focus", announce);

/**
 * @param {Record<string, string | number | boolean>} wanted
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<{items: Item[], total: number}>}
 */
export function list(wanted, options) {
  const query = new URLSearchParams(Object.entries(wanted).map(([key, value]) => [key, String(value)]));
  return get(`/library/items?${query}`, options);
}

/**
 * A fighter's card, which knows its place in the library.
 * @param {Item} item
 * @returns {Card}
 */
export function cardOf({ card, uid, revision, name, game, fields, warnings }) {
  const unread = { name, game, fields, warnings, gauges: [], conditions: ["cannot be read"], weapons: [] };
  return { ...(card ?? unread), uid, revision };
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function change(method, path, body) {
  const answer = await request(method, path, body);
  announce();
  return answer;
}

/**
 * A toast with a way back.
 * @param {string} message
 * @param {string} label
 * @param {() => unknown} act
 */
export function offer(message, label, act) {
  toast(message, /** @type {{}} */ ({ action: [label, () => Promise.resolve().then(act).catch(complain)] }));
}

/** @param {{uid: string, name: string}} item */
export async function forget({ uid, name }) {
  await change("DELETE", address(uid));
  offer(`${name} is in the bin.`, "Undo", () => change("POST", `${address(uid)}/undelete`));
}

/**
 * Keep something under its name. A namesake is replaced, and stays among the earlier versions.
 * @param {Kind} kind
 * @param {Fields} fields
 */
export async function keep(kind, fields) {
  /** @type {Item} */
  const item = await change("POST", "/library/items", { kind, fields, taken: "replace" });
  toast(`${item.name} is in your library${item.revision > 1 ? ", with its earlier versions" : ""}.`);
}

/**
 * Give the players' fighters in the library the wounds that a fight has left them with.
 * @param {string} fight Its lasting id.
 */
export async function keepWounds(fight) {
  /** @type {{items: Item[]}} */
  const { items } = await change("POST", `/fights/${fight}/keep`);
  toast(`The library has ${items.map(({ name }) => name).join(", ")} as this fight left them.`);
}

/**
 * Move in the fighters that this browser kept before there was a library. Each leaves once it is saved, and
 * none replaces another.
 */
export async function moveIn() {
  const key = "passado.shelf";
  /** @type {Card[]} */
  let left = await new Response(localStorage.getItem(key)).json().catch(() => []);
  if (!Array.isArray(left) || !left.length) return;
  for (const card of [...left]) {
    try {
      await post("/library/items", { fields: card.fields, warnings: card.warnings ?? [], taken: "number" });
      left = left.filter((other) => other !== card);
    } catch (error) {
      if (!refused(error, 422)) throw error;
      toast(`${card.name} stays in this browser, since it cannot be read: ${error.message}`, { bad: true });
    }
  }
  if (left.length) localStorage.setItem(key, JSON.stringify(left));
  else localStorage.removeItem(key);
}
