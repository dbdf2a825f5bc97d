// The home page: setting up a fight, and the fights already saved.

import { get, latestOnly, post } from "../api.js";
import { patiently } from "../connection.js";
import { $, fill, h, icon, remembered } from "../dom.js";
import { distanceField } from "../distance.js";
import { houseRules } from "../house-rules.js";
import { address, change, offer } from "../kept/items.js";
import { keptRules } from "../kept/rules.js";
import { library } from "../library.js";
import { complain, segmented, toast } from "../parts.js";
import { count } from "./balance.js";
import { Draft } from "./draft.js";
import { forgetFairness, weigh } from "./fairness.js";
import { drafted as asDrafted, refresh } from "./linking.js";
import { drawSaved, fightLink } from "./saved.js";
import { sides } from "./sides.js";

const { games } = await get("/games");
const lastGame = remembered("game", null);
let game, draft;

const fighters = library({ game: () => game, buttons: enlistButtons, onRead, open });

function enlistButtons(card) {
  return draft.sides.map((side, place) =>
    h("button.compact.enlist", {
      "data-side": place % 4,
      "data-repeats": true,
      "data-key": `${place} ${card.source} ${card.name}`,
      "aria-label": `Add ${card.name} to ${side.name}`,
      onclick: () => draft.count(side, card, 1),
    }, icon("plus"), h("span", side.name)));
}

async function onRead({ fighters: read, encounter, rules }) {
  if (encounter ?? rules) return open(encounter ?? rules);
  if (!read.some((card) => card.game === game.id)) show(read[0].game);
  await followLibrary();
}

async function followLibrary() {
  const followed = draft;
  if (!(await refresh(followed.sides)) || followed !== draft) return;
  draft.save();
  draw();
}

function useRules(rules) {
  draft.change(() => (draft.rules = rules));
  drawRules().catch(complain);
}

/** Set up an encounter or house rules from the library. */
async function open({ uid, kind, name, game: its, fields }) {
  if (its !== game.id) show(its);
  const [drafted, { sides: before, rules, distance }] = [draft, draft];
  if (kind === "encounter") {
    const found = await get(`${address(uid)}/sides`);
    drafted.distance = fields.distance;
    drafted.replace(asDrafted(found.sides).map((side) => ({ ...side, undecided: !fields.players })));
  }
  useRules(fields.rules);
  offer(`${name} is set up.`, "Undo", () => drafted === draft && ((draft.distance = distance), draft.replace(before), useRules(rules)));
  await followLibrary();
}

function show(id) {
  game = games.find((one) => one.id === id) ?? games[0];
  lastGame.set(game.id);
  draft = new Draft(game.id, draw);
  fill($("#games"), segmented("Game", games.map(({ id, title }) => [id, title]), game.id, show));
  draw();
  drawRules().catch(complain);
  followLibrary().catch(complain);
}

const rulesSignal = latestOnly();

async function drawRules() {
  fill($("#rules"));
  const rulebook = await get(`/games/${encodeURIComponent(game.id)}`, { signal: rulesSignal() });
  const [drafted, [anyone]] = [draft, game.samples];
  const adopt = async (rules) => {
    if (anyone) await patiently(() => post("/show", { fighter: anyone.fields, rules })); // A bad value is refused here.
    drafted.change(() => (drafted.rules = rules));
  };
  fill($("#rules"),
    houseRules(rulebook, draft.rules, adopt, game.house_rules, keptRules(game.id, () => draft.rules, useRules)),
    game.house_rules && h("p.muted.small", `Over those that Passado was started with: ${game.house_rules}.`));
}

/** While a side's name is being typed, its field is left alone. */
function draw({ renaming } = {}) {
  if (!renaming) fill($("#sides"), sides(draft, game));
  if (!renaming) fill($("#apart"), game.moves && distanceField(draft.distance, (metres) => draft.change(() => (draft.distance = metres), { renaming: true })));
  fighters.draw();
  forgetFairness();
  for (const button of document.querySelectorAll("#start button")) button.disabled = !draft.ready;
}

/** Without `begin`, initiative is left to the table. */
async function start(form, begin) {
  await followLibrary();
  const typed = form.elements.real.checked;
  const started = await post("/fights", { ...draft.body, name: form.elements.name.value.trim() || null, begin: begin && !typed });
  if (begin && typed) await post(`${fightLink(started.uid)}/begin`, { wait: { dice: "everyone", defences: "seats" } });
  draft.played = true;
  draft.save();
  location.assign(fightLink(started.id));
  return started;
}

async function takeSurvivors(id) {
  const party = await change("POST", `${fightLink(id)}/carry-on`);
  show(party.game);
  draft.welcome({ ...party, sides: asDrafted(party.sides) });
  await Promise.all([drawRules(), followLibrary()]);
  toast("The survivors are here. Their wounds are in the library, to tend on the Fighters page.");
}

let starting = false;
addEventListener("pageshow", () => (starting = false));
$("#start").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (starting) return;
  starting = true;
  starting = Boolean(await start(event.target, event.submitter?.name !== "later").catch(complain));
});
$("#fair").addEventListener("click", () => weigh(draft).catch(complain));
$("#how-many").addEventListener("click", () => count(draft).catch(complain));

const asked = new URLSearchParams(location.search);
history.replaceState(null, "", "/");
fill($("#library"), fighters.element);
show(asked.get("game") ?? lastGame.get());
if (asked.has("after")) takeSurvivors(asked.get("after")).catch(complain);
if (asked.has("encounter")) get(address(encodeURIComponent(asked.get("encounter")))).then(open).catch(complain);
addEventListener("kept", () => followLibrary().catch(complain));
drawSaved(games, (id) => takeSurvivors(id).catch(complain), fighters.take).catch(complain);
