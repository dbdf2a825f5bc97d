// Waiting for a server that has stopped. The page says so, and hears "away" and "back" on the window.

import { Problem, request } from "./api.js";
import { h } from "./dom.js";

const TRY_EVERY = 700;

export const AWAY = "Passado is not answering. Your changes are held, and go through when it is back.";

/** @type {Promise<void> | null} */
let waiting = null;

/**
 * Whether the server refused with one of these statuses. 0 is no answer at all.
 * @param {unknown} error
 * @param {number[]} statuses
 * @returns {error is Error & {field?: string, problem?: string}}
 */
export function refused(error, ...statuses) {
  return error instanceof Problem && statuses.includes(Reflect.get(error, "status"));
}

async function untilBack() {
  const notice = h("p.notice.bad.away", { role: "alert" }, AWAY);
  document.querySelector("main")?.prepend(notice);
  dispatchEvent(new Event("away"));
  const silent = (/** @type {unknown} */ error) => refused(error, 0);
  do await new Promise((resolve) => setTimeout(resolve, TRY_EVERY));
  while (await request("GET", location.pathname === "/seat" ? "/seat" : "/players").then(() => false, silent));
  notice.remove();
  waiting = null;
  dispatchEvent(new Event("back"));
}

/**
 * Make a request that is safe to repeat, for as long as it takes to get an answer.
 * @template T
 * @param {() => Promise<T>} send
 * @returns {Promise<T>}
 */
export async function patiently(send) {
  for (;;) {
    try {
      return await send();
    } catch (error) {
      if (!refused(error, 0)) throw error;
      waiting ??= untilBack();
      await waiting;
    }
  }
}
