// What has been typed into a fighter's form waits in this browser, valid or not, until it is saved or discarded.

/**
 * @typedef {import("./items.js").Fields} Fields
 * @typedef {object} Draft
 * @property {string} id The fighter's `uid`, or for a new one any other text.
 * @property {string} [uid]
 * @property {number} [revision] The one that the form was filled from.
 * @property {Fields} base The fields before they were edited.
 * @property {Fields} fields
 */

const PREFIX = "passado.unsaved.";

/** @returns {Draft[]} */
export const drafts = () =>
  Object.entries(localStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, text]) => ({ base: {}, ...JSON.parse(text), id: key.slice(PREFIX.length) }));

/** @param {Draft} draft */
export function hold(draft) {
  localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
  dispatchEvent(new Event("drafts"));
}

/** @param {{id: string}} draft */
export function drop({ id }) {
  localStorage.removeItem(PREFIX + id);
  dispatchEvent(new Event("drafts"));
}

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const isTable = (/** @type {unknown} */ value) => value?.constructor === Object;

/**
 * The changes from `base` to `mine`, made to `theirs` instead. Where both changed a field, mine counts.
 * @param {any} base
 * @param {any} mine
 * @param {any} theirs
 * @returns {any}
 */
export function merged(base, mine, theirs) {
  if (same(base, mine)) return theirs;
  if (!isTable(theirs) || !isTable(mine ?? {})) return mine;
  const keys = Object.keys({ ...theirs, ...mine });
  const pairs = keys.map((key) => [key, merged(base?.[key], mine?.[key], theirs[key])]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}
