// The fight as this page knows it, and the steps that change it. The other modules listen and draw.

import { get, latestOnly, post, request, uniqueKey } from "../api.js";
import { patiently } from "../connection.js";
import { given, remembered } from "../dom.js";
import { complain } from "../parts.js";

const LOG_LINES = 60;
const DEFAULTS = { askDefence: "players", endTurns: true, mayMove: true };

export const address = `/fights/${encodeURIComponent(given.uid)}`;
export const rules = new Map(Object.entries(given.rules));

const keptOptions = remembered("table", {});
/** The server keeps `realDice`, since a step from a seat follows it too. */
export const options = { ...DEFAULTS, ...keptOptions.get(), realDice: false };

/** `against` holds what belongs to one target, by name. */
export const unlit = () => ({ words: {}, defence_words: {}, against: {} });

export const fight = {
  /** @type {any} */
  board: null,
  /** @type {any} */
  seating: null,
  log: [],
  /** The number of the last step before the latest change; the mooks' turns may add several at once. */
  lastSeen: Infinity,
  menu: null,
  situation: unlit(),
};

const events = new EventTarget();
const announce = (name) => events.dispatchEvent(new Event(name));
/** "board" when the fight changes, "menu" when the actions have followed, "situation" when toggles are reset;
 * also "stale" while the menu is on its way, "log", "options" and "seating". */
export const on = (name, listener) => events.addEventListener(name, () => listener());

export const seatOf = (name) => fight.board.order.find((seat) => seat.name === name);

/** The metres from the fighter who acts, if both are on a line. */
export function gapTo(name) {
  const [here, there] = [fight.menu.actor, name].map((one) => seatOf(one)?.place ?? null);
  return here === null || there === null ? undefined : Math.abs(here - there);
}

export const away = (name) => gapTo(name) !== undefined && `${gapTo(name)} m away`;

export const isSeated = (name) => fight.seating.seated.includes(name);

/** Whether a word spends from a pool such as LUCK, and how much of that a fighter has. */
export const isPoints = (word) => word.name === given.reserve?.toLowerCase();
export const pointsLeft = (name) => seatOf(name)?.counters.find(({ label }) => label === given.reserve)?.left ?? 0;

export const litAgainst = (name) => {
  const { against } = fight.situation;
  if (!Object.hasOwn(against, name)) Object.defineProperty(against, name, { value: { words: {}, defence_words: {} }, enumerable: true });
  return against[name];
};

/** What is lit, for any step that takes an action. */
export function toggles() {
  const { words, defence_words, against, move } = fight.situation;
  return { words, defence_words, against, move };
}

export function adoptSeating(seating) {
  if (fight.seating?.version > seating.version) return;
  fight.seating = seating;
  options.realDice = seating.real_dice;
  announce("options");
  announce("seating");
}

export const arrange = (changes) => request("PATCH", `${address}/seating`, changes).then(adoptSeating);

/** What the server was last told; until then it may hold rulings from before this page was loaded. */
let passedOn = null;

/** What the GM has lit holds for a player who acts from their seat too. Their points are their own. */
async function passOnRulings() {
  const { menu, board, situation } = fight;
  const words = Object.fromEntries(Object.entries(situation.words).filter(([name]) => !isPoints({ name })));
  const lit = { words, defence_words: situation.defence_words, against: situation.against };
  const isLit = (value) => typeof value !== "object" || Object.values(value).some(isLit);
  const now = isLit(lit) ? JSON.stringify([board.round, board.turn, board.phase, situation.by, lit]) : "";
  if (!isSeated(menu.actor) || now === passedOn) return;
  await arrange({ toggles: lit, by: situation.by });
  passedOn = now;
}

export function setOption(name, value) {
  if (name === "realDice") return inTurn(() => patiently(() => arrange({ real_dice: value })));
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
    .then((menu) => ((fight.menu = menu), announce("menu"), passOnRulings()))
    .catch((error) => ((menuWasLost ||= error.status === 0), complain(error)));
}

export const loadLog = async (last = LOG_LINES) => {
  fight.log = (await get(`${address}/log?last=${last}`)).steps;
  announce("log");
};

async function adopt(board) {
  const before = fight.board;
  fight.board = board;
  if (board.steps !== before?.steps) fight.lastSeen = before?.steps ?? Infinity;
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
  if (before?.turn !== board.turn || before.round !== board.round || before.phase !== board.phase) {
    fight.situation = unlit();
  } else {
    const isSpent = (word) => isPoints(word) || (word.kind === "whole" && word.least >= 0);
    const spent = [...given.verbs, ...given.defences].flatMap((verb) => verb.words).filter(isSpent);
    for (const lit of [situation, ...Object.values(situation.against)]) {
      for (const words of [lit.words, ...Object.values(lit.defence_words)]) for (const { name } of spent) delete words[name];
    }
    delete situation.move;
    if (!seatOf(situation.by)?.waiting) delete situation.by;
    if (seatOf(situation.target)?.standing !== "up") delete situation.target;
  }
  announce("situation");
}

/** Catch up with changes made elsewhere: in another tab, by a bot, or on the command line. */
export const refresh = ({ revision, seating } = {}) =>
  inTurn(async () => {
    if (!fight.seating || seating > fight.seating.version) adoptSeating(await get(`${address}/seating`));
    if (!fight.board || revision > fight.board.revision) await adopt(await get(address));
    else if (menuWasLost) loadMenu();
  });

const DEFENCES = { nobody: "seats", players: "players", everyone: "everyone" };

async function take(path, body, { dice, defences, rolls = true } = {}) {
  const wait = { dice: options.realDice ? "everyone" : "seats", defences: defences ?? DEFENCES[options.askDefence] };
  const meant = { revision: fight.board.revision, key: uniqueKey(), ...(rolls && { wait, dice }), ...body };
  try {
    // The key makes it safe to send again a request whose answer was lost.
    const done = await patiently(() => post(`${address}/${path}`, meant));
    await adopt(done.fight);
    const played = path === "auto" || (path !== "undo" && path !== "redo" && ["do", "next"].includes(done.kind));
    if (played && !fight.seating.pinned && !fight.seating.hidden) await arrange({ pinned: true });
    return done;
  } catch (error) {
    if (error.status !== 409) throw error;
    const waiting = fight.board.question;
    await adopt(await get(address));
    if (waiting && fight.board.revision === meant.revision) throw error;
    throw Object.assign(error, { message: "The fight was changed elsewhere, so that was not done. This is how it stands now." });
  }
}

/** Gives the step's entry, or the question that it waits at, or nothing if it was refused. */
export const step = (path, body = {}, how = {}) => inTurn(() => take(path, body, how));

/** The same for a form, which shows a refusal itself and keeps what was typed. */
export const attempt = (path, body = {}, how = {}) =>
  new Promise((resolve, reject) => inTurn(() => take(path, body, how).then(resolve, reject)));
