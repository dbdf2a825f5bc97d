// The home page: setting up a fight, and the fights already saved.

import { get, latestOnly, post } from "../api.js";
import { withQuestions } from "../asking.js";
import { $, fill, h, icon, remembered } from "../dom.js";
import { houseRules } from "../house-rules.js";
import { library } from "../library.js";
import { complain, segmented, toast } from "../parts.js";
import { Draft } from "./draft.js";
import { forgetFairness, weigh } from "./fairness.js";
import { drawSaved, fightLink } from "./saved.js";
import { sides } from "./sides.js";

const { games } = await get("/games");
const lastGame = remembered("game", null);
let game, draft;

const fighters = library({ game: () => game, buttons: enlistButtons, onRead });

function enlistButtons(card) {
  return draft.sides.map((side, place) =>
    h("button.compact.enlist", {
      "data-side": place % 4,
      "data-key": `${place} ${card.source} ${card.name}`,
      "aria-label": `Add ${card.name} to ${side.name}`,
      onclick: () => draft.count(side, card, 1),
    }, icon("plus"), h("span", side.name)));
}

function onRead({ fighters: read, sides: encounter, rules }) {
  const cards = encounter?.flatMap((side) => side.fighters) ?? read;
  if (!cards.some((card) => card.game === game.id)) show(cards[0].game);
  if (!encounter) return;
  draft.replace(encounter, rules);
  drawRules().catch(complain);
}

function show(id) {
  game = games.find((one) => one.id === id) ?? games[0];
  lastGame.set(game.id);
  draft = new Draft(game.id, draw);
  fill($("#games"), segmented("Game", games.map(({ id, title }) => [id, title]), game.id, show));
  draw();
  drawRules().catch(complain);
}

const rulesSignal = latestOnly();

async function drawRules() {
  fill($("#rules"));
  const rulebook = await get(`/games/${encodeURIComponent(game.id)}`, { signal: rulesSignal() });
  const [drafted, [anyone]] = [draft, game.samples];
  const adopt = async (rules) => {
    if (anyone) await post("/show", { fighter: anyone.fields, rules }); // A bad value is refused here.
    drafted.change(() => (drafted.rules = rules));
  };
  fill($("#rules"),
    houseRules(rulebook, draft.rules, adopt, game.house_rules),
    game.house_rules && h("p.muted.small", `Over those that Passado was started with: ${game.house_rules}.`));
}

/** While a side's name is being typed, its field is left alone. */
function draw({ renaming } = {}) {
  if (!renaming) fill($("#sides"), sides(draft, game.samples));
  fighters.draw();
  forgetFairness();
  for (const button of document.querySelectorAll("#start button")) button.disabled = !draft.ready;
}

async function start(form) {
  // One seed, so that the dice left to the machine stay as they fell while others are typed in.
  const body = { ...draft.body, name: form.elements.name.value.trim() || null, seed: Math.floor(Math.random() * 1e9) };
  const started = await withQuestions((how) => post("/fights", { ...body, ...how }), { realDice: form.elements.real.checked });
  if (started) location.assign(fightLink(started.id));
  return started;
}

async function takeSurvivors(id) {
  const found = await get(`/fights/${encodeURIComponent(id)}/survivors`);
  show(found.game);
  const party = found.sides.filter((side) => side.players);
  draft.replace(party.length ? party : found.sides);
  toast("The survivors are here, wounds and all. Now add their next foes.");
}

let starting = false;
addEventListener("pageshow", () => (starting = false));
$("#start").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (starting) return;
  starting = true;
  starting = Boolean(await start(event.target).catch(complain));
});
$("#fair").addEventListener("click", () => weigh(draft).catch(complain));

const asked = new URLSearchParams(location.search);
history.replaceState(null, "", "/");
fill($("#library"), fighters.element);
show(asked.get("game") ?? lastGame.get());
if (asked.has("after")) takeSurvivors(asked.get("after")).catch(complain);
drawSaved(games, (id) => takeSurvivors(id).catch(complain)).catch(complain);
