// A player's seat: claiming a fighter, and then their turns, their defences and their dice.

import { get, post, request, uniqueKey } from "../api.js";
import { patiently, refused } from "../connection.js";
import { $, fill, h } from "../dom.js";
import { doubt } from "../doubts.js";
import { complain } from "../parts.js";
import { questionForm } from "../question.js";
import { follow } from "../stream.js";
import { drawFight, rolled } from "../watching.js";
import { turnPanel } from "./turn.js";

/**
 * @typedef {object} Seat
 * @property {string | null} fighter
 * @property {string[]} free
 * @property {import("../watching.js").View | null} fight
 * @property {boolean} acts
 * @property {(import("../question.js").Question & {rolls: import("../watching.js").Rolled[]}) | null} question
 * @property {string[]} warnings
 * @property {number} version
 */

const place = $("#yours");

/** @type {Seat | null} */
let seat = null;
/** What the panel was last drawn for. While that stands, it keeps whatever has been typed into it. */
let drawn = "";
let stopFollowing = () => {};

/** @param {Seat} now */
function show(now) {
  const behind = seat?.version === now.version && (seat.fight?.revision ?? 0) > (now.fight?.revision ?? 0);
  if (behind || (seat && seat.version > now.version)) return;
  // The GM may have ruled on something, or changed whether odds are shown.
  if (seat && seat.version !== now.version) $("#own-choices")?.dispatchEvent(new Event("stale"));
  seat = now;
  drawFight(now.fight);
  const { fighter, question, acts, fight } = now;
  fill($("#doubts"), doubt(now.warnings));
  const about = JSON.stringify(fighter ? [fighter, fight?.revision, acts, question] : [Boolean(fight), now.free]);
  if (about === drawn) return;
  drawn = about;
  fill($("#leaving"), fighter && h("button.quiet.compact.muted", { onclick: leave }, `Give up ${fighter}’s seat`));
  fill(place, panel(now));
  if (question || acts) scrollTo(0, 0);
}

/** @param {Seat} now */
function panel({ fighter, fight, free, question, acts }) {
  if (!fight) return null;
  if (!fighter) {
    const button = (/** @type {string} */ name) => h("button.primary", { onclick: () => claim(name) }, name);
    return [h("h2", free.length ? "Who are you playing?" : "No seat is free"), h(".row", free.map(button))];
  }
  if (question) {
    const title = h("h2", `${fighter}, your ${question.die ? "die" : "decision"}`);
    return [title, rolled(question.rolls), questionForm(question, (reply) => step("answer", reply))];
  }
  if (acts) return turnPanel(fighter, fight.turn === fighter, step);
  return h("p.muted", `You are ${fighter}. Your dice and choices will appear here.`);
}

/**
 * It is sent for as long as it takes, and the key keeps it from counting twice.
 * @param {string} path
 * @param {object} body
 */
async function step(path, body) {
  const meant = { ...body, revision: seat?.fight?.revision, key: uniqueKey() };
  try {
    show(await patiently(() => post(`/seat/${path}`, meant)));
  } catch (error) {
    if (!refused(error, 403, 409)) throw error;
    complain(error);
    await arrive();
  }
}

/** The stream is opened again after either of these, since the browser's cookie has changed its meaning. */
const claim = (/** @type {string} */ name) => post("/seat/claim", { name }).then(arrive, complain);
const leave = () => request("DELETE", "/seat", undefined).then(arrive, complain);

async function arrive() {
  stopFollowing();
  try {
    show(await patiently(() => get("/seat")));
    stopFollowing = follow("/seat/stream", show, () => setTimeout(arrive, 1000));
  } catch (error) {
    if (!refused(error, 403)) return complain(error);
    [seat, drawn] = [null, ""];
    drawFight(null);
    fill($("#leaving"));
    fill($("#now"), h("h1", "No seat"));
    fill(place, h("p", "Scan the code on the GM’s screen to take one."));
  }
}

arrive();
