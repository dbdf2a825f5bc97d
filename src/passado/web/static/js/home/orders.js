// An encounter's orders. In a draft they belong to a side or a member, so they outlast a change of name or number.

import { h, icon } from "../dom.js";

/**
 * @typedef {Record<string, string | number>} Orders By kind: tactics, targets or morale.
 * @typedef {{orders?: Orders}} Owner
 */

/** @type {Record<string, (order: string | number) => string>} */
const WORDING = {
  tactics: (order) => `tactics: ${order}`,
  targets: (order) => `targets: ${order}`,
  morale: (order) => `quits: ${typeof order === "number" ? `below ${Math.round(order * 100)}%` : order}`,
};

/**
 * The sides' own orders, as an encounter's tables of them.
 * @param {(Owner & {name: string})[]} sides
 */
export function ordersBySide(sides) {
  const table = (/** @type {string} */ kind) =>
    Object.fromEntries(sides.flatMap(({ name, orders }) => (orders && kind in orders ? [[name, orders[kind]]] : [])));
  return Object.fromEntries(Object.keys(WORDING).map((kind) => [kind, table(kind)]));
}

/**
 * An encounter's fields, with orders for everyone in place of all others of their kind. An empty one is no order.
 * @param {{sides: Record<string, object[]>}} fields
 * @param {Record<string, string>} orders
 */
export function overruled(fields, orders) {
  const given = Object.fromEntries(Object.entries(orders).filter(([, order]) => order));
  const obeying = (/** @type {object[]} */ members) => members.map((member) => ({ ...member, ...given }));
  const sides = Object.entries(fields.sides).map(([name, members]) => [name, obeying(members)]);
  return { ...fields, ...given, sides: Object.fromEntries(sides) };
}

/**
 * Each order, as a button that withdraws it.
 * @param {Owner} owner
 * @param {string} whose
 * @param {(edit: () => void) => void} change
 */
export function orderTags(owner, whose, change) {
  const orders = Object.entries(owner.orders ?? {});
  const tag = (/** @type {[string, string | number]} */ [kind, order]) => {
    const text = WORDING[kind](order);
    const onclick = () =>
      change(() => {
        owner.orders = Object.fromEntries(orders.filter(([other]) => other !== kind));
      });
    return h(
      "button.tag",
      { type: "button", "aria-label": `Withdraw ${whose}'s ${text}`, onclick },
      text,
      icon("close"),
    );
  };
  return h("span.tags", orders.map(tag));
}
