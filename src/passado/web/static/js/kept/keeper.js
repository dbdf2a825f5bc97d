// Saving one fighter as it is edited. An edit waits in this browser until the server has it.

import { post, request } from "../api.js";
import { patiently, refused } from "../connection.js";
import { toast } from "../parts.js";
import { address, announce } from "./items.js";

/**
 * @typedef {import("./items.js").Fields} Fields
 * @typedef {import("./items.js").Item} Item
 * @typedef {{uid?: string, revision?: number, fields: Fields, taken: "number" | "refuse"}} Edit
 */

const PAUSE = 400;
const UNSAVED = "passado.unsaved.";

/**
 * If the fighter has changed elsewhere meanwhile, the edit is kept beside it as a fighter of its own.
 * @param {Edit} edit
 * @returns {Promise<Item>}
 */
async function send({ uid, revision, fields, taken }) {
  if (!uid) return post("/library/items", { fields, taken });
  try {
    return await request("PUT", address(uid), { fields, revision });
  } catch (error) {
    if (!refused(error, 404, 409)) throw error;
    const copy = await post("/library/items", { fields, taken: "number" });
    toast(`This fighter was changed elsewhere too. Both are kept: this one is ${copy.name}.`, { bad: true });
    return copy;
  }
}

/** Save the edits of a page that was closed too soon. */
export async function saveLeftovers() {
  for (const [key, text] of Object.entries(localStorage).filter(([key]) => key.startsWith(UNSAVED))) {
    /** @type {Edit} */
    const edit = JSON.parse(text);
    try {
      await send(edit).catch((error) => {
        if (!refused(error, 422)) throw error;
        return send({ fields: edit.fields, taken: "number" });
      });
    } catch (error) {
      if (!refused(error, 422)) throw error;
      toast(`An unfinished edit of ${edit.fields.name} was not saved: ${error.message}`, { bad: true });
    }
    localStorage.removeItem(key);
  }
}

export class Keeper {
  #key = UNSAVED + Math.random().toString(36).slice(2);
  /** @type {Fields | null} */
  #unsent = null;
  #sending = Promise.resolve();
  #timer = 0;

  /**
   * @param {{name: string, uid?: string, revision?: number}} kept With no `uid`, the first edit adds it.
   * @param {{onSaved: (item: Item, sent: Fields) => void, onRefused: (error: Error) => void}} listeners
   */
  constructor(kept, listeners) {
    this.kept = kept;
    this.listeners = listeners;
  }

  get settled() {
    return this.#unsent === null;
  }

  /** @param {Fields} fields */
  edit(fields) {
    this.#unsent = fields;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), PAUSE);
    this.#hold();
  }

  /** One write at a time, so that each names the revision that the last one made. */
  flush() {
    this.#sending = this.#sending.then(() => this.#save());
    return this.#sending;
  }

  /** The fighter is no longer on the page, and its last edit is still saved. */
  close() {
    const onRefused = (/** @type {Error} */ error) => toast(`Not saved: ${error.message}`, { bad: true });
    this.listeners = { onSaved() {}, onRefused };
    this.flush();
  }

  async #save() {
    const sent = this.#unsent;
    if (!sent) return;
    const done = () => {
      if (this.#unsent === sent) this.#unsent = null;
      this.#hold();
    };
    try {
      const item = await patiently(() => send(this.#asEdit(sent)));
      this.kept = item;
      done();
      this.listeners.onSaved(item, sent);
      announce();
    } catch (error) {
      if (refused(error, 422)) done();
      this.listeners.onRefused(/** @type {Error} */ (error));
    }
  }

  /**
   * A name that was typed is never changed, but one that came with a sample may be numbered.
   * @param {Fields} fields
   * @returns {Edit}
   */
  #asEdit(fields) {
    const { uid, revision, name } = this.kept;
    return { uid, revision, fields, taken: fields.name === name ? "number" : "refuse" };
  }

  #hold() {
    if (this.#unsent) localStorage.setItem(this.#key, JSON.stringify(this.#asEdit(this.#unsent)));
    else localStorage.removeItem(this.#key);
  }
}
