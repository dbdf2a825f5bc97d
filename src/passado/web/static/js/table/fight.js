// The fight as this page knows it, and the steps that change it. The other modules listen and draw.

import { get, latestOnly, post } from "../api.js";
import { withQuestions } from "../asking.js";
import { given, remembered } from "../dom.js";
import { complain } from "../parts.js";

const LOG_LINES = 60;
const DEFAULTS = { realDice: false, askDefence: "players", endTurns: true };

export const address = `/fights/${encodeURIComponent(given.uid)}`;
export const rules = new Map(Object.entries(given.rules));

const keptOptions = remembered("table", {});
export const options = { ...DEFAULTS, ...keptOptions.get() };

export const fight = {
  board: null,
  log: [],
  /** The number of the last step before the latest change; the mooks' turns may add several at once. */
  lastSeen: Infinity,
  menu: null,
  situation: { words: {}, defence_words: {} },
};

const events = new EventTarget();
const announce = (name) => events.dispatchEvent(new Event(name));
/** "board" when the fight changes, "menu" when the actions have followed, "situation" when toggles are reset;
 * also "stale" while the menu is on its way, "log" and "options". */
export const on = (name, listener) => events.addEventListener(name, () => listener());

export const seatOf = (name) => fight.board.order.find((seat) => seat.name === name);

/** A word that spends points shares its name with the part of the state that counts them, once any are gone. */
export function pointsLeft(word, name) {
  const left = fight.board.fighters[name]?.[word.name];
  return Number.isInteger(left) ? left : null;
}

export function setOption(name, value) {
  options[name] = value;
  keptOptions.set(options);
  announce("options");
}

// Steps and refreshes run one after another, so that each starts from the fight as the last one left it.
let queue = Promise.resolve();
const inTurn = (action) => (queue = queue.then(action).catch((error) => void complain(error)));

let menuLoading = Promise.resolve();
let menuWasLost = false;
const menuSignal = latestOnly();

/** Resolves once the page has caught up, for keys that were pressed ahead of it. */
export async function settled() {
  await queue;
  for (let awaited; awaited !== menuLoading; ) await (awaited = menuLoading);
}

export function loadMenu() {
  announce("stale");
  menuWasLost = false;
  menuLoading = post(`${address}/menu`, fight.situation, { signal: menuSignal() })
    .then((menu) => ((fight.menu = menu), announce("menu")))
    .catch((error) => ((menuWasLost ||= error.status === 0), complain(error)));
}

export const loadLog = async (last = LOG_LINES) => {
  fight.log = (await get(`${address}/log?last=${last}`)).steps;
  announce("log");
};

async function adopt(board) {
  const before = fight.board;
  fight.board = board;
  fight.lastSeen = before?.steps ?? Infinity;
  resetSituation(before);
  loadMenu();
  announce("board");
  const known = fight.log.filter((step) => step.number < board.steps);
  if (board.revision !== before?.revision + 1 || known.at(-1)?.number !== board.steps - 1) return loadLog();
  fight.log = [...known, board.last];
  announce("log");
}

/** Toggles last for the turn. Points that are spent, and dice read out, last for one action. */
function resetSituation(before) {
  const { board, situation } = fight;
  if (before?.turn !== board.turn || before.round !== board.round) {
    fight.situation = { words: {}, defence_words: {} };
  } else {
    const isSpent = (word) => (word.kind === "whole" ? word.least >= 0 : board.order.some(({ name }) => pointsLeft(word, name) !== null));
    const spent = [...given.verbs, ...given.defences].flatMap((verb) => verb.words).filter(isSpent);
    for (const words of [situation.words, ...Object.values(situation.defence_words)]) {
      for (const { name } of spent) delete words[name];
    }
    if (!seatOf(situation.by)?.waiting) delete situation.by;
    if (seatOf(situation.target)?.standing !== "up") delete situation.target;
  }
  announce("situation");
}

/** Catch up with changes made elsewhere: in another tab, by a bot, or on the command line. */
export const refresh = (revision) =>
  inTurn(async () => {
    if (!fight.board || revision > fight.board.revision) await adopt(await get(address));
    else if (menuWasLost) loadMenu();
  });

const uniqueKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Gives the step's entry, or nothing if it was refused or the GM backed out. */
export function step(path, body = {}, { dice, rolls = true } = {}) {
  return inTurn(async () => {
    const meant = { revision: fight.board.revision, key: uniqueKey(), ...body };
    const once = (how) => post(`${address}/${path}`, { ...meant, ...how });
    // The key makes it safe to send again a request whose answer was lost.
    const send = (how) => once(how).catch((error) => (error.status ? Promise.reject(error) : once(how)));
    try {
      const done = await (rolls ? withQuestions(send, { realDice: options.realDice, dice, rules }) : send());
      if (done) await adopt(done.fight);
      return done;
    } catch (error) {
      if (error.status !== 409) throw error;
      await adopt(await get(address));
      throw Object.assign(error, { message: "The fight was changed elsewhere, so that was not done. This is how it stands now." });
    }
  });
}
