// Saving a fighter as they are edited. One fighter never becomes two, and no edit is dropped unsaved.

import { get, post, request, uniqueKey } from "../api.js";
import { patiently, refused } from "../connection.js";
import { drafts, drop, hold, merged, same } from "./drafts.js";
import { address, announce } from "./items.js";

/**
 * @typedef {import("./items.js").Fields} Fields
 * @typedef {import("./items.js").Item} Item
 * @typedef {import("./drafts.js").Draft} Draft
 * @typedef {{onSaved?: (item: Item, sent: Fields) => void, onRefused?: (error: Error) => void}} Listeners
 */

const PAUSE = 400;

/**
 * Gives the saved fighter, and whether the edit had to be joined to another that was made meanwhile.
 * @param {Draft} draft
 * @returns {Promise<[Item, boolean]>}
 */
async function send({ uid, revision, base, fields }) {
  // A name that was typed is never changed, but one that came with a sample may be numbered.
  const add = () => post("/library/items", { fields, taken: fields.name === base.name ? "number" : "refuse" });
  if (!uid) return [await add(), false];
  try {
    return [await request("PUT", address(uid), { fields, revision }), false];
  } catch (error) {
    if (refused(error, 404)) return [await add(), false];
    if (!refused(error, 409)) throw error;
  }
  /** @type {Item} */
  let latest = await get(address(uid));
  if (latest.deleted) latest = await post(`${address(uid)}/undelete`);
  const joined = merged(base, fields, latest.fields);
  const [item] = await send({ id: uid, uid, revision: latest.revision, base: latest.fields, fields: joined });
  return [item, true];
}

/** Save the edits of a page that was closed too soon. One that is refused waits for the Fighters page. */
export async function saveLeftovers() {
  for (const draft of drafts().filter(({ uid }) => uid)) {
    try {
      await send(draft);
      if (drafts().some((now) => same(now, draft))) drop(draft);
    } catch (error) {
      if (!refused(error, 422)) throw error;
    }
  }
}

/** @type {Set<Keeper>} */
const busy = new Set();

export class Keeper {
  /** @type {Listeners} */
  listeners = {};
  /** Whether the library has all that the form does. */
  settled = true;
  #sending = Promise.resolve();
  #timer = 0;

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  /**
   * For a fighter's card, or for a draft by its `id`. An edit of theirs that is unsaved is taken up.
   * @param {{id?: string, uid?: string, revision?: number, fields: Fields}} wanted
   */
  static of({ id, uid, revision, fields }) {
    const isIt = (/** @type {Draft} */ draft) => draft.id === id || (uid && draft.uid === uid);
    const [working, held] = [[...busy].find(({ draft }) => isIt(draft)), drafts().find(isIt)];
    const keeper = working ?? new Keeper(held ?? { id: uid ?? uniqueKey(), uid, revision, base: fields, fields });
    if (working || held) keeper.edit(keeper.draft.fields);
    return keeper;
  }

  /** @param {Fields} fields */
  edit(fields) {
    this.settled = false;
    this.draft = { ...this.draft, fields };
    busy.add(this);
    hold(this.draft);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), PAUSE);
  }

  /** One write at a time, so that each names the revision that the last one made. */
  flush() {
    this.#sending = this.#sending.then(() => this.#save());
  }

  discard() {
    this.settled = true;
    busy.delete(this);
    drop(this.draft);
  }

  async #save() {
    if (this.settled) return;
    const sent = this.draft;
    try {
      const [item, joined] = await patiently(() => send(sent));
      // After a join the form lacks the other edit, so its next one has to be joined too.
      const revision = joined ? sent.revision : item.revision;
      this.draft = { ...this.draft, uid: item.uid, revision, base: sent.fields };
      if (this.settled || this.draft.fields === sent.fields) this.discard();
      else hold(this.draft);
      this.listeners.onSaved?.(item, sent.fields);
      announce();
    } catch (error) {
      this.listeners.onRefused?.(/** @type {Error} */ (error));
    }
  }
}
