// The Fighters page: the shelf, one fighter's form, and what follows from it. Every valid edit is kept.

import { get } from "../api.js";
import { $, fill, h, remembered } from "../dom.js";
import { arrived } from "../kept/arrival.js";
import { address, cardOf, list } from "../kept/items.js";
import { Keeper } from "../kept/keeper.js";
import { linkTo } from "../lab/link.js";
import { library } from "../library.js";
import { complain, copy, download } from "../parts.js";
import { facts, vitals, warnings } from "./facts.js";
import { FighterForm } from "./form.js";
import { drawGames, loadGame } from "./games.js";

const SAVED = "Saved in your library.";
const AT_FAULT = "Not saved until the marked field is mended.";

const lastEdited = remembered("edited", {});
let game, form, sheet, keeper;
/** Whether the form holds an edit that was refused. */
let refused = false;

const shelf = library({ game: () => game, buttons: editButton, onRead: ({ fighters: [first] }) => first && show(first.game, first) });

function editButton(card) {
  const verb = card.uid ? "Edit" : "Open";
  return h("button.compact", {
    "aria-label": `${verb} ${card.name}`,
    "aria-current": verb === "Edit" && card.uid === keeper?.kept.uid,
    "data-key": `${verb} ${card.name}`,
    onclick: () => (edit(card), form.name.focus()),
  }, verb);
}

function edit(card) {
  if (card.uid && card.uid === keeper?.kept.uid && !keeper.settled) return;
  form?.close();
  keeper?.close();
  refused = false;
  keeper = new Keeper(card, { onSaved, onRefused });
  form = new FighterForm(game.form, { ...card.fields, name: card.name }, { onChecked, onEdit });
  if (card.uid) lastEdited.set({ ...lastEdited.get(), [game.id]: card.name });
  say(card.uid ? SAVED : "Change anything, and it is saved as your own.");
  fill($("#name"), form.name);
  fill($("#form"), form.element);
  shelf.draw();
  form.check();
}

function create({ name, fields }) {
  edit({ name, fields });
  form.name.select();
  onEdit(form.fields);
}

function onChecked(checked) {
  sheet = checked;
  markStale(!sheet);
  if (!sheet) return say(AT_FAULT, true);
  const isField = (key) => game.form.fields.some((field) => field.key === key);
  fill($("#vitals"), vitals(sheet.show), facts(sheet.show, (key) => key !== "game" && !isField(key)),
    warnings([...new Set([...(keeper.kept.warnings ?? []), ...sheet.show.warnings])]));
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
}

const sayUnsaved = () => ($(".away") ? say("Not saved yet: Passado is not answering.", true) : say("Saving…"));

function onSaved(item, sent) {
  refused = false;
  lastEdited.set({ ...lastEdited.get(), [game.id]: item.name });
  const numbered = sent.name && item.name !== sent.name && / \d+$/.test(item.name);
  if (numbered && form.fields.name === sent.name) form.rename(item.name);
  else if (keeper.settled) say(SAVED);
}

function onRefused({ status, field, problem, message }) {
  refused = true;
  say(status === 422 && field !== "name" ? AT_FAULT : `Not saved: ${problem ?? message}.`, true);
}

/** A fighter who has changed elsewhere is shown as they now are, unless an edit here would be lost. */
async function catchUp() {
  const { uid } = keeper?.kept ?? {};
  if (!uid) return;
  const item = await get(address(uid));
  if (uid !== keeper.kept.uid || !keeper.settled || refused) return;
  if (item.revision > keeper.kept.revision) edit(cardOf(item));
  else say(item.deleted ? "In the bin. Change anything, and it is saved anew." : SAVED);
}

function say(status, bad = false) {
  fill($("#status"), h(bad ? "span.error" : "span.muted", status));
}

addEventListener("kept", () => catchUp().catch(complain));
addEventListener("away", () => (markStale(true), keeper && !keeper.settled && sayUnsaved()));
addEventListener("back", () => form?.check());

const blank = () => ({ name: "New fighter", fields: game.form.blank });

async function show(id, card) {
  game = await loadGame(id);
  drawGames(game, show);
  await arrived;
  const own = async (search) => (await list({ kind: "fighter", game: game.id, search })).items.map(cardOf);
  const last = lastEdited.get()[game.id];
  const first = card ?? (last && (await own(last)).find(({ name }) => name === last)) ?? (await own(""))[0] ?? game.samples[0];
  $("#new").disabled = false;
  if (first) edit(first);
  else create(blank());
}

$("#new").addEventListener("click", () => create(blank()));
$("#duplicate").addEventListener("click", () => create({ ...sheet.card, name: `${sheet.card.name.slice(0, 90)} copy` }));
$("#download").addEventListener("click", () => download(sheet.file, sheet.toml, "application/toml"));
$("#copy").addEventListener("click", () => copy(sheet.toml));
$("#try").addEventListener("click", async () => location.assign(await linkTo({ game: game.id, a: sheet.card.fields, warnings: { a: keeper.kept.warnings } })));

const asked = new URLSearchParams(location.search);
history.replaceState(null, "", "/fighters");
await show(asked.get("game")).catch(complain);
fill($("#library"), shelf.element);
