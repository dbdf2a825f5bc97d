// A fighter's fields by path, like ["weapons", 0, "size"]. Nothing is changed in place.

import { isTable } from "./controls.js";

export const valueAt = (fields, path) => path.reduce((inside, key) => inside?.[key], fields);

/** As the server names a field: lists count from 1. */
export const dotted = (path) => path.map((key) => (typeof key === "number" ? key + 1 : key)).join(".");

/** A copy with one value set, or removed if it is undefined. A table or list that this empties goes too. */
export function withValue(inside, [key, ...rest], value) {
  if (key === undefined) return value;
  if (typeof key === "number") {
    const member = rest.length ? (withValue(inside[key], rest, value) ?? {}) : value;
    const members = (inside ?? []).toSpliced(key, 1, ...(member ? [member] : []));
    return members.length ? members : undefined;
  }
  const table = isTable(inside) ? { ...inside } : {};
  table[key] = withValue(table[key], rest, value);
  if (table[key] === undefined) delete table[key];
  return Object.keys(table).length ? table : undefined;
}
