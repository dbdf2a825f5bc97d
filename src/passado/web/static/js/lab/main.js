// The lab: one setup, and five views that follow it.

import { post } from "../api.js";
import { AWAY, patiently } from "../connection.js";
import { $, fill, h } from "../dom.js";
import { drawGames, loadGame } from "../fighters/games.js";
import { houseRules } from "../house-rules.js";
import { keptRules } from "../kept/rules.js";
import { complain, copy, dropZone, segmented, toast } from "../parts.js";
import { showCommands } from "./commands.js";
import { Corner } from "./corner.js";
import { duelView } from "./duel.js";
import { encounterView } from "./encounter.js";
import { linkTo, readLink } from "./link.js";
import { oddsView } from "./odds.js";
import { duel, example, keep, restore } from "./setup.js";
import { studiesView } from "./studies.js";
import { currentTab, lastTab, showTab } from "./tabs.js";
import { upgradesView } from "./upgrades.js";
import { drawVisit, endVisits, visit, visited } from "./visit.js";

const OTHER = { a: "b", b: "a" };

let game, setup;
/** What the slow views were last asked, which a new action or defence does not alter. */
let fought;

const corner = (side) =>
  new Corner($(`#${side}`), { rules: () => setup.rules, onChange: follow, onPick: (fields) => restart({ [side]: fields }), onRead: (read) => onRead(side, read) });
const corners = { a: corner("a"), b: corner("b") };
const odds = oddsView({ change, lead });
const studies = studiesView();
/** For what changes no figure that is on show. */
const remember = (edits) => keep(game, (setup = { ...setup, ...edits }));
const encounter = encounterView({ change, remember });
const slow = [duelView({ change }), encounter, upgradesView({ change, remember, replace: (a) => a.game === game.id && restart({ a }) }), studies];

function lead(sentence, stale) {
  $("#sentence").textContent = sentence;
  $("#lead").classList.toggle("waiting", stale);
  $("#copy").disabled = stale;
}

/** A dropped fighter steps in, and dropped house rules apply. */
async function onRead(side, { fighters: [first], rules }) {
  if (!first && !rules) return;
  if ((first ?? rules).game !== game.id) await open((first ?? rules).game);
  if (first) restart({ [side]: first.fields });
  else useRules(rules.fields.rules);
}

const useRules = (rules) => begin({ ...setup, rules });

function change(edits) {
  setup = { ...setup, ...edits };
  follow();
}

/** New fighters in the corners, for whom the chosen phrases may make no sense. */
function restart(edits) {
  setup = { ...setup, do: null, defend: null, ...edits };
  odds.reset(setup);
  const sides = Object.keys(corners).filter((side) => side in edits);
  for (const side of sides) corners[side].show(game, setup[side]);
}

/** Ask every view again, once both fighters have been checked. */
function follow() {
  const { a, b } = corners;
  const faulty = a.faulty || b.faulty;
  $("#results").inert = faulty;
  $("#results").classList.toggle("stale", faulty);
  for (const id of ["#link", "#commands"]) $(id).disabled = faulty;
  if (faulty) {
    fought = null;
    for (const view of [odds, ...slow]) view.stop();
    lead("Mend the marked field, and the odds will follow.", true);
  }
  if (!a.sheet || !b.sheet) return;
  setup = { ...setup, a: a.sheet.card.fields, b: b.sheet.card.fields };
  keep(game, setup);
  for (const button of document.querySelectorAll("[data-needs-setup]")) button.disabled = false;
  odds.ask(setup, game);
  if (fought === (fought = JSON.stringify(duel(setup)))) return;
  const [one, other] = [a.sheet.card.name, b.sheet.card.name];
  const names = one.toLowerCase() === other.toLowerCase() ? { a: `${one} 1`, b: `${other} 2` } : { a: one, b: other };
  drawHold(names);
  for (const view of slow) view.ask(setup, game, names)?.catch(complain);
}

function drawHold(names) {
  const options = [[null, "No hold"], ["a", `${names.a} holds`], ["b", `${names.b} holds`]];
  fill($("#hold"), game.form.holds && segmented("Hold", options, setup.hold, (hold) => (restart({ hold, distance: hold ? null : setup.distance }), follow())));
}

/** A setting that the server refuses is shown at its control, and changes nothing. */
async function changeRules(rules) {
  await patiently(() => post("/sheet", { fighter: game.form.blank, rules }));
  setup = { ...setup, rules };
  for (const { form } of Object.values(corners)) form.check();
}

function begin(chosen) {
  fill($("#rules"), houseRules(game.rulebook, chosen.rules, changeRules, game.house_rules, keptRules(game.id, () => setup.rules, useRules)),
    game.house_rules && h("p.muted.small", `These go over the rules that Passado was started with: ${game.house_rules}.`));
  fought = null;
  restart(chosen);
}

async function open(id, linked) {
  const loaded = await loadGame(id);
  linked ??= visited(loaded.id);
  const theirs = linked && (await restore(loaded, linked).catch((error) => toast(`That link cannot be used: ${error.message}`, { bad: true })));
  const restored = theirs || (await restore(loaded).catch(() => example(loaded)));
  game = loaded;
  visit(game.id, theirs);
  drawVisit($("#visit"), game.id, () => open(game.id).catch(complain), () => keep(game, setup));
  drawGames(game, open);
  begin(restored);
}

/** The address is cleared once it is read, so that a reload keeps whatever has been changed since. */
async function openAddress() {
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const linked = await readLink().catch(() => toast("That link is cut short or damaged.", { bad: true }));
  if (!reloaded && !linked) endVisits();
  const id = linked?.game ?? new URLSearchParams(location.search).get("game");
  history.replaceState(null, "", "/lab");
  if (linked || reloaded) showTab(linked?.tab ?? lastTab());
  await open(id, linked);
}

$("#swap").addEventListener("click", () => {
  const { a, b } = corners;
  restart({ a: b.form.fields, b: a.form.fields, hold: OTHER[setup.hold] ?? null, first: OTHER[setup.first] ?? "roll" });
});
$("#reset").addEventListener("click", () => {
  const [before, of] = [setup, game];
  begin(example(game));
  toast("Back to the example.", { action: ["Undo", () => game === of && begin(before)] });
});
$("#copy").addEventListener("click", () => copy($("#sentence").textContent));
$("#link").addEventListener("click", async () => copy(await linkTo({ game: game.id, tab: currentTab(), ...setup, group: encounter.shared() ?? setup.group }), "Copied a link to this setup."));
$("#commands").addEventListener("click", () => showCommands(setup, studies.study, encounter.question()).catch(complain));
dropZone("", (files) => corners.a.drop(files));
addEventListener("away", () => {
  fought = null;
  for (const view of [odds, ...slow]) view.stop();
  for (const id of ["#outcome", "#rankings"]) fill($(id));
  lead(AWAY, true);
});
addEventListener("back", () => Object.values(corners).forEach(({ form }) => form?.check()));
addEventListener("hashchange", () => location.hash.startsWith("#setup=") && openAddress().catch(complain));

await openAddress().catch(complain);
