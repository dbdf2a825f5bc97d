// A group fight, simulated: several of each fighter, or the fight being set up on the Fights page.

import { distanceField } from "../distance.js";
import { $, fill, h } from "../dom.js";
import { percent, plural } from "../format.js";
import { Draft } from "../home/draft.js";
import { overruled } from "../home/orders.js";
import { field } from "../parts.js";
import { columns } from "./chart.js";
import { errand } from "./errand.js";
import { habits, hangsOn } from "./hanging.js";
import { barCell, estimate, figure, notes, points, rowHead, split, table } from "./figures.js";

const MOST_ON_A_SIDE = 50;

/** `remember(group)` hears of the form's values, which the setup keeps. */
export function encounterView({ remember }) {
  const form = $("#encounter-form");
  const work = errand($("#encounter-result"), () => $("button", form).focus());
  let latest, group;

  form.addEventListener("input", () => remember((group = { ...group, ...Object.fromEntries(new FormData(form)) })));

  /** The fields of the encounter that is chosen. The lab's house rules go over any of its own. */
  function encounter() {
    const { setup, game, names } = latest;
    const side = (letter) => [`${names[letter].slice(-90)}'s side`, [{ fighter: setup[letter], count: Number(form.elements[letter].value) }]];
    const chosen = {
      pair: () => ({ sides: Object.fromEntries(["a", "b"].map(side)) }),
      draft: () => new Draft(game.id).body,
      linked: () => ({ ...group.fields, sides: group.sides }),
    }[form.elements.who?.value ?? "pair"]();
    return { ...chosen, rules: { ...chosen.rules, ...setup.rules } };
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { tactics, targets, morale, until, distance } = Object.fromEntries(new FormData(form));
    const body = { ...overruled(encounter(), { tactics, targets, morale }), until };
    if (distance) body.distance = Number(distance);
    work.run("/simulate", body, (found) => report(found, body));
  });

  function drawForm() {
    const { game, names } = latest;
    const typed = { ...group };
    const select = (name, options, more) =>
      h("select", { name, ...more }, options.map(([value, text = value]) => h("option", { value, selected: value === typed[name] }, text)));
    const count = (letter, usual) =>
      !["draft", "linked"].includes(typed.who) && field(`${names[letter]} ×`, h("input", { type: "number", name: letter, required: true, min: 1, max: MOST_ON_A_SIDE, value: typed[letter] ?? usual }));
    const draft = new Draft(game.id);
    const whom = [["pair", "These two"], draft.ready && ["draft", "The sides on the Fights page"], group.sides && ["linked", "The sides from the link"]].filter(Boolean);
    if (!whom.some(([who]) => who === typed.who)) delete typed.who;
    const unordered = ["", typed.who && typed.who !== "pair" ? "as set up" : "usual"];
    fill($("#encounter-terms"),
      whom.length > 1 && field("Who", select("who", whom, { "data-key": "who", onchange: drawForm })),
      count("a", 3), count("b", 3),
      field("Tactics", select("tactics", [unordered, ...["smart", "greedy", ...game.form.styles].map((style) => [style])])),
      field("Targets", select("targets", [unordered, ["spread"], ["focus"], ["random"]])),
      field("Quit when", select("morale", [unordered, ["never"], ["wounded"]])),
      field("Until", select("until", [["down"], ["dead"]])),
      game.form.moves && distanceField(typed.distance, () => {}, typed.who && typed.who !== "pair" ? "as set up" : undefined));
  }

  return {
    stop: work.clear,
    /** For a link, which must hold the sides themselves. */
    shared() {
      if (form.elements.who?.value !== "draft") return group;
      const { sides, ...fields } = new Draft(latest.game.id).standalone;
      return { ...group, who: "linked", sides, fields };
    },
    ask(setup, game, names) {
      [latest, group] = [{ setup, game, names }, setup.group];
      drawForm();
      work.clear();
    },
  };
}

function report(found, { rules, distance }) {
  const names = Object.keys(found.sides);
  const colour = (name) => names.indexOf(name) % 4;
  const best = names.reduce((one, other) => (found.win[other] > found.win[one] ? other : one));
  const quits = Object.values(found.fighters).some((fighter) => fighter.morale);
  const sideRow = ([name, side]) => h("tr", { "data-side": colour(name) }, rowHead(h("span.sided", name)), figure(estimate(side.win)), figure(estimate(side.any_down)));
  const fighterRow = ([name, fighter]) =>
    h("tr", { "data-side": colour(fighter.side) },
      rowHead(name), figure(estimate(fighter.down)), barCell(fighter.down.value), quits && figure(percent(fighter.quit.value)),
      figure(`${fighter.hp_left.value.toFixed(1)} of ${fighter.max_hp}`));
  return [
    h("p.verdict", found.rounds
      ? [`${best} wins `, estimate(found.sides[best].win), ` of the time, in about ${plural(Math.round(found.rounds.value), "round")}.`]
      : "Nobody wins with these tactics."),
    split([...names.map((name) => ({ side: colour(name), share: found.win[name] })), { share: found.win.draw }]),
    table(["Side", ">Wins", ">Loses someone"], Object.entries(found.sides).map(sideRow)),
    hangsOn(found),
    table(["Fighter", `>Ends ${found.until}`, "(Compared)", quits && ">Quits", `>${found.gauge} left`], Object.entries(found.fighters).map(fighterRow)),
    found.rounds && columns({
      title: "Length of the fight",
      chances: Object.entries(found.lengths).map(([rounds, part]) => [Number(rounds), part]),
      mean: found.rounds.value,
      unit: "rounds",
    }),
    h("p.muted.small", `Sampled from ${plural(found.fights, "fight")} with ${distance ? `the sides ${distance} m apart` : "everyone in reach"} at the start; every chance is good to ±${points(found.margin)} points (95%). Seed ${found.seed}.`),
    notes("Habits", habits(found)),
    notes("House rules", Object.entries(rules).map(([name, value]) => `${name} ${JSON.stringify(value).replaceAll('"', "")}`)),
  ];
}
