// The Fighters page: the shelf, one fighter's form, and what follows from it. Every valid edit is kept.

import { $, fill, h, remembered } from "../dom.js";
import { linkTo } from "../lab/link.js";
import { library } from "../library.js";
import { complain, copy, download } from "../parts.js";
import { shelve, shelved, unshelve } from "../shelf.js";
import { facts, vitals, warnings } from "./facts.js";
import { FighterForm } from "./form.js";
import { drawGames, loadGame } from "./games.js";

const lastEdited = remembered("edited", {});
let game, form, sheet;
/** The shelf's card for the fighter in the form, once there is one. */
let kept;

const shelf = library({ game: () => game, buttons: editButton, onRead: (read) => onRead(read).catch(complain) });
const isOwn = (card) => !game.samples.includes(card);

function editButton(card) {
  const verb = isOwn(card) ? "Edit" : "Open";
  return h("button.compact", {
    "aria-label": `${verb} ${card.name}`,
    "aria-current": verb === "Edit" && card.name === kept?.name,
    onclick: () => (edit(card), form.name.focus()),
  }, verb);
}

async function onRead({ fighters, sides }) {
  const cards = sides?.flatMap((side) => side.fighters) ?? fighters;
  if (sides) shelve(cards.filter((card, place) => cards.findIndex(({ name }) => name === card.name) === place));
  await show(cards[0].game, cards[0]);
}

/** A name that no fighter on the shelf has. */
function freeName(wanted) {
  const taken = new Set(shelved(game.id).map((card) => card.name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  return name;
}

function edit(card, own = isOwn(card)) {
  kept = own ? card : null;
  form?.close();
  form = new FighterForm(game.form, own ? card.fields : { ...card.fields, name: freeName(card.name) }, { onChecked });
  if (own) lastEdited.set({ ...lastEdited.get(), [game.id]: card.name });
  fill($("#name"), form.name);
  fill($("#form"), form.element);
  shelf.draw();
  form.check();
}

function create(card) {
  edit(card, false);
  form.name.select();
  form.check(true);
}

function onChecked(checked, edited) {
  sheet = checked;
  $("#derived").classList.toggle("stale", !sheet);
  for (const button of document.querySelectorAll("[data-needs-sheet]")) button.disabled = !sheet;
  if (!sheet) return say("Not saved until the marked field is mended.", true);
  const isField = (key) => game.form.fields.some((field) => field.key === key);
  fill($("#vitals"), vitals(sheet.show), facts(sheet.show, (key) => key !== "game" && !isField(key)),
    warnings([...new Set([...(edited ? [] : (kept?.warnings ?? [])), ...sheet.show.warnings])]));
  $("#file").textContent = sheet.file;
  $("#toml").textContent = sheet.toml;
  if (edited) keep(sheet.card);
  else say(kept ? "Saved in this browser." : "Change anything, and it is saved as your own.");
}

function keep(card) {
  if (card.name !== kept?.name && freeName(card.name) !== card.name) {
    return say(`Not saved: you have another fighter called ${card.name}.`, true);
  }
  try {
    shelve([card]);
  } catch {
    return say("Not saved: this browser's storage is full. Download the file.", true);
  }
  if (kept && kept.name !== card.name) unshelve(kept);
  kept = card;
  lastEdited.set({ ...lastEdited.get(), [game.id]: card.name });
  shelf.draw();
  say("Saved in this browser.");
}

function say(status, bad = false) {
  fill($("#status"), h(bad ? "span.error" : "span.muted", status));
}

const blank = () => ({ name: "New fighter", fields: game.form.blank });

async function show(id, card) {
  game = await loadGame(id);
  drawGames(game, show);
  $("#new").disabled = false;
  const own = shelved(game.id);
  const first = card ?? own.find(({ name }) => name === lastEdited.get()[game.id]) ?? own[0] ?? game.samples[0];
  if (first) edit(first);
  else create(blank());
}

$("#new").addEventListener("click", () => create(blank()));
$("#duplicate").addEventListener("click", () => create(sheet.card));
$("#download").addEventListener("click", () => download(sheet.file, sheet.toml, "application/toml"));
$("#copy").addEventListener("click", () => copy(sheet.toml));
$("#try").addEventListener("click", async () => location.assign(await linkTo({ game: game.id, a: sheet.card.fields })));

const asked = new URLSearchParams(location.search);
history.replaceState(null, "", "/fighters");
await show(asked.get("game")).catch(complain);
fill($("#library"), shelf.element);
