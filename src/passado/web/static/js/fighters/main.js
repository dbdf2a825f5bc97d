// The Fighters page: the shelf, one fighter's form, and what follows from it. Every edit is kept.

import { get } from "../api.js";
import { $, fill, h, remembered } from "../dom.js";
import { arrived } from "../kept/arrival.js";
import { address, cardOf, list, offer } from "../kept/items.js";
import { drafts, hold } from "../kept/drafts.js";
import { Keeper } from "../kept/keeper.js";
import { linkTo } from "../lab/link.js";
import { library } from "../library.js";
import { complain, copy, download } from "../parts.js";
import { facts, vitals, warnings } from "./facts.js";
import { FighterForm } from "./form.js";
import { drawGames, loadGame } from "./games.js";
import { unsaved } from "./unsaved.js";

const SAVED = "Saved in your library.";
const AT_FAULT = "Not saved until the marked field is mended.";

const lastEdited = remembered("edited", {});
let game, form, sheet, keeper;

const shelf = library({ game: () => game, buttons: editButton, onRead: ({ fighters: [first] }) => first && show(first.game, first) });

function editButton(card) {
  const verb = card.uid ? "Edit" : "Open";
  return h("button.compact", {
    "aria-label": `${verb} ${card.name}`,
    "aria-current": verb === "Edit" && card.uid === keeper?.draft.uid,
    "data-key": `${verb} ${card.name}`,
    onclick: () => (edit(card), form.name.focus()),
  }, verb);
}

/** A fighter's card, or a draft. */
function edit(card) {
  form?.close();
  if (keeper) (keeper.listeners = {}), keeper.flush();
  keeper = Keeper.of({ ...card, fields: { ...card.fields, name: card.name ?? card.fields.name } });
  keeper.listeners = { onSaved, onRefused };
  form = new FighterForm(game.form, keeper.draft.fields, { onChecked, onEdit });
  remember();
  if (keeper.settled) say(card.uid ? SAVED : "Change anything, and it is saved as your own.");
  else sayUnsaved();
  fill($("#name"), form.name);
  fill($("#form"), form.element);
  shelf.draw();
  drawUnsaved();
  form.check();
}

const remember = () => lastEdited.set({ ...lastEdited.get(), [game.id]: keeper.settled ? keeper.draft.fields.name : keeper.draft.id });

function drawUnsaved() {
  const open = (draft) => show(draft.fields.game, draft).catch(complain);
  fill($("#unsaved"), unsaved(keeper?.draft.id, { open, discard }));
}

function discard(draft) {
  const dropped = Keeper.of(draft);
  dropped.discard();
  offer("The changes are discarded.", "Undo", () => (hold(dropped.draft), show(dropped.draft.fields.game, dropped.draft)));
  if (dropped === keeper) show(game.id).catch(complain);
}

function create({ name, fields }) {
  edit({ name, fields });
  form.name.select();
  onEdit(form.fields);
}

function onChecked(checked) {
  sheet = checked;
  markStale(!sheet);
  $("#heal").hidden = !Object.keys(form.fields.state ?? {}).length;
  if (!sheet) return sayRefused(AT_FAULT);
  const isField = (key) => game.form.fields.some((field) => field.key === key);
  fill($("#vitals"), vitals(sheet.show), facts(sheet.show, (key) => key !== "game" && !isField(key)), warnings(sheet.show.warnings, form));
  $("#file").textContent = sheet.file;
  $("#toml").textContent = sheet.toml;
}

function markStale(stale) {
  $("#derived").classList.toggle("stale", stale);
  for (const button of document.querySelectorAll("[data-needs-sheet]")) button.disabled = stale;
}

function onEdit(fields) {
  sayUnsaved();
  keeper.edit(fields);
  remember();
}

const sayUnsaved = () => ($(".away") ? say("Not saved yet: Passado is not answering.", true) : say("Saving…"));

function onSaved(item, sent) {
  remember();
  const numbered = sent.name && item.name !== sent.name && / \d+$/.test(item.name);
  if (numbered && form.fields.name === sent.name) form.rename(item.name);
  else if (keeper.settled) say(SAVED);
}

function onRefused({ status, field, problem, message }) {
  sayRefused(status === 422 && field !== "name" ? AT_FAULT : `Not saved: ${problem ?? message}.`);
}

function sayRefused(why) {
  say(why, true);
  $("#discard").hidden = keeper.settled;
}

/** A fighter who has changed elsewhere is shown as they now are, unless an edit here is still to be saved. */
async function catchUp() {
  const { uid } = keeper?.draft ?? {};
  if (!uid) return;
  const item = await get(address(uid));
  if (uid !== keeper.draft.uid || !keeper.settled) return;
  if (item.revision > keeper.draft.revision) edit(cardOf(item));
  else say(item.deleted ? "In the bin. Change anything, and they come back." : SAVED);
}

function say(status, bad = false) {
  fill($("#status"), h(bad ? "span.error" : "span.muted", status));
  $("#discard").hidden = true;
}

addEventListener("drafts", drawUnsaved);
addEventListener("kept", () => catchUp().catch(complain));
addEventListener("away", () => (markStale(true), keeper && !keeper.settled && sayUnsaved()));
addEventListener("back", () => form?.check());

const blank = () => ({ name: "New fighter", fields: game.form.blank });

async function show(id, card) {
  game = await loadGame(id);
  drawGames(game, show);
  await arrived;
  const last = lastEdited.get()[game.id];
  const lastKept = async () => last && (await list({ kind: "fighter", game: game.id, search: last })).items.map(cardOf).find(({ name }) => name === last);
  const own = async () => (await list({ kind: "fighter", game: game.id, limit: 1 })).items.map(cardOf)[0];
  const first = card ?? drafts().find((draft) => draft.id === last) ?? (await lastKept()) ?? (await own()) ?? game.samples[0];
  $("#new").disabled = false;
  if (first) edit(first);
  else create(blank());
}

$("#new").addEventListener("click", () => create(blank()));
$("#duplicate").addEventListener("click", () => create({ ...sheet.card, name: `${sheet.card.name.slice(0, 90)} copy` }));
$("#discard").addEventListener("click", () => discard(keeper.draft));
$("#heal").addEventListener("click", () => form.replace("state", undefined));
$("#download").addEventListener("click", () => download(sheet.file, sheet.toml, "application/toml"));
$("#copy").addEventListener("click", () => copy(sheet.toml));
$("#try").addEventListener("click", async () => location.assign(await linkTo({ game: game.id, a: sheet.card.fields })));

const asked = new URLSearchParams(location.search);
history.replaceState(null, "", "/fighters");
await show(asked.get("game")).catch(complain);
fill($("#library"), shelf.element);
