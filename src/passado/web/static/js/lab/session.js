// What the lab remembers for as long as its tab is open, through a reload too.

/** @param {string} name */
export function inThisTab(name) {
  const key = `passado.${name}`;
  /** @returns {Record<string, any>} */
  const all = () => JSON.parse(sessionStorage.getItem(key) ?? "{}");
  return {
    get: (/** @type {string} */ which) => all()[which],
    /** @type {(which: string, value: unknown) => void} */
    set: (which, value) => sessionStorage.setItem(key, JSON.stringify({ ...all(), [which]: value })),
    clear: () => sessionStorage.removeItem(key),
  };
}
