// From an action to a roll: choose the action, then the target, then the defence if it is a real choice.

import { post } from "../api.js";
import { $, fill } from "../dom.js";
import { complain } from "../parts.js";
import { actionList } from "./actions.js";
import { address, fight, isSeated, loadMenu, on, options, seatOf, step, toggles } from "./fight.js";
import { defenceList, targetList } from "./targets.js";

const place = $("#choices");

/** The action being aimed: {action, target, weighed}, where `weighed` has its odds on every target. */
let aiming = null;

on("board", () => (aiming = null));
on("stale", () => place.setAttribute("aria-busy", true));
on("menu", () => {
  place.setAttribute("aria-busy", false);
  // A toggle changes the phrase and its odds, but not which action was meant.
  const same = aiming && fight.menu.actions.find((action) => action.entry === aiming.action.entry && !action.refusal);
  if (same) aim(same, aiming.target);
  else cancel();
});

function draw(action = aiming?.action) {
  const hadFocus = place.contains(document.activeElement);
  const target = action?.targets.find(({ name }) => name === aiming.target);
  if (!action) fill(place, actionList(fight.menu, { choose, mark }));
  else if (target?.defences) fill(place, defenceList(action, target, { defend: (defence) => act(action, target, defence), cancel }));
  else fill(place, targetList(action, { pick, cancel }));
  if (hadFocus && !place.contains(document.activeElement)) ($("[data-number]", place) ?? place).focus({ preventScroll: true });
}

export function cancel() {
  aiming = null;
  draw();
}

/** Show the chances against someone else. */
export function mark(name) {
  fight.situation.target = name;
  loadMenu();
}

export function choose(action) {
  if (place.ariaBusy === "true") return;
  const [only, another] = action.targets;
  if (another) return aim(action);
  if (!isRealChoice(only)) return act(action, only);
  aim(action, only.name);
}

function aim(action, target) {
  const known = action.targets.every(({ defences }) => defences);
  const weighed = known ? Promise.resolve(action) : weigh(action);
  const mine = (aiming = { action, target, weighed });
  draw();
  weighed.then((full) => aiming === mine && full && full !== action && draw((mine.action = full)));
}

const weigh = (action) =>
  post(`${address}/menu`, { ...fight.situation, entry: action.entry }).then(({ actions }) => actions[0], complain);

export const canPick = (name) => Boolean(aiming && !aiming.target && aiming.action.targets.some((target) => target.name === name));

export async function pick(name) {
  const mine = aiming;
  const named = (action) => action?.targets.find((target) => target.name === name);
  const target = named(mine.action).defences ? named(mine.action) : named(await mine.weighed);
  if (aiming !== mine || !target || place.ariaBusy === "true") return;
  // From here on the toggles are those that belong to this target.
  fight.situation.target = name;
  if (isRealChoice(target)) aim(mine.action, name), loadMenu();
  else act(mine.action, target);
}

/** Standing still is always allowed, so it does not make a choice; asking for everyone offers it too. */
function isRealChoice({ name, defences, other_defences: others }) {
  if (!name || isSeated(name) || options.askDefence === "nobody") return false;
  if (options.askDefence === "everyone") return defences.length + others.length > 1;
  return seatOf(name).player && (defences.length > 1 || defences.some((defence) => defence.can_spend));
}

async function act(action, target, defence = target.defences[0]) {
  if (place.ariaBusy === "true") return;
  place.setAttribute("aria-busy", true);
  const defend = target.name && !isSeated(target.name) ? defence?.defend : null;
  const body = { do: target.do, target: target.name, defend, toggles: toggles(), revision: fight.menu.revision };
  const done = await step("do", { ...body, by: fight.situation.by, then_next: options.endTurns, may_move: options.mayMove });
  if (!done) loadMenu();
}
