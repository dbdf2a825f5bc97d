// A group fight, simulated: several of each fighter, or the fight being set up on the Fights page.

import { distanceField } from "../distance.js";
import { $, fill, h } from "../dom.js";
import { doubts } from "../doubts.js";
import { plural } from "../format.js";
import { Draft } from "../home/draft.js";
import { overruled } from "../home/orders.js";
import { field } from "../parts.js";
import { columns } from "./chart.js";
import { errand } from "./errand.js";
import { habits, hangsOn } from "./hanging.js";
import { barCell, estimate, figure, notes, points, roughly, rowHead, split, table, unsettled } from "./figures.js";
import { terms } from "./terms.js";

const MOST_ON_A_SIDE = 50;

/** `change(edits)` alters the terms that all the tabs share, and `remember(edits)` keeps this one's own. */
export function encounterView({ change, remember }) {
  const form = $("#encounter-form");
  const work = errand($("#encounter-result"), () => $("button.primary", form).focus());
  let latest, group;

  const isPair = () => !["draft", "linked"].includes(form.elements.who?.value);
  const isDuel = () => isPair() && ["a", "b"].every((letter) => form.elements[letter].value === "1");

  form.addEventListener("input", ({ target }) => {
    remember({ group: (group = { ...group, [target.name]: target.value }) });
    if (target.name === "who") drawForm();
    else drawNotes();
  });

  /** What POST /simulate takes. The lab's house rules go over any that the sides bring. */
  function question() {
    const { setup, game, names } = latest;
    const { tactics, targets, morale, distance } = Object.fromEntries(new FormData(form));
    const sideOf = (letter) => `${names[letter].slice(-90)}'s side`;
    const side = (letter) => [sideOf(letter), [{ fighter: setup[letter], count: Number(form.elements[letter].value) }]];
    const chosen = {
      pair: () => ({
        sides: Object.fromEntries(["a", "b"].map(side)),
        first: setup.first === "roll" ? "roll" : sideOf(setup.first),
        hold: setup.hold && isDuel() ? sideOf(setup.hold) : null,
        distance: setup.distance,
      }),
      draft: () => new Draft(game.id).body,
      linked: () => ({ ...group.fields, sides: group.sides }),
    }[form.elements.who?.value ?? "pair"]();
    const fields = overruled({ ...chosen, rules: { ...chosen.rules, ...setup.rules } }, { tactics, targets, morale });
    return { ...fields, until: setup.until, only: setup.only, ...(distance && { distance: Number(distance) }) };
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const body = question();
    work.run("/simulate", body, (found) => report(found, body));
  });

  /** Each of the duel's terms that a simulation cannot follow. */
  function drawNotes() {
    const { setup, game } = latest;
    const unfollowed = [
      setup.hold && isPair() && !isDuel() && "A starting hold is for one against one, so these start apart.",
      setup.save && `Unlike the duel, these fighters may spend ${game.form.reserve}.`,
      setup.only && setup.also.length > 0 && `Unlike the duel, this does not weigh ${setup.also.join(" or ")}.`,
    ];
    const drafted = form.elements.who?.value === "draft" ? new Draft(game.id).sides.flatMap((side) => side.members) : [];
    fill($("#encounter-notes"), unfollowed.filter(Boolean).map((text) => h("p.notice.small", text)), doubts(drafted.map(({ card }) => card)));
  }

  function drawForm() {
    const { setup, game, names } = latest;
    const typed = { ...group };
    const select = (name, options) =>
      h("select", { name, "data-key": name }, options.map(([value, text = value]) => h("option", { value, selected: value === typed[name] }, text)));
    const draft = new Draft(game.id);
    const whom = [["pair", "These two"], draft.ready && ["draft", "The sides on the Fights page"], group.sides && ["linked", "The sides from the link"]].filter(Boolean);
    if (!whom.some(([who]) => who === typed.who)) delete typed.who;
    const pair = (typed.who ?? "pair") === "pair";
    const count = (letter) =>
      pair && field(`${names[letter]} ×`, h("input", { type: "number", name: letter, required: true, min: 1, max: MOST_ON_A_SIDE, value: typed[letter] ?? (setup.hold ? 1 : 3) }));
    const unordered = ["", pair ? "usual" : "as set up"];
    const [first, until, only, , distance] = terms(setup, game.form, names, change);
    fill($("#encounter-shared"), pair && first, until, only, pair && distance);
    fill($("#encounter-terms"),
      whom.length > 1 && field("Who", select("who", whom)),
      count("a"), count("b"),
      field("Tactics", select("tactics", [unordered, ...["smart", "greedy", ...game.form.styles].map((style) => [style])])),
      field("Targets", select("targets", [unordered, ["spread"], ["focus"], ["random"]])),
      field("Quit when", select("morale", [unordered, ["never"], ["wounded"]])),
      !pair && game.form.moves && distanceField(typed.distance, () => {}, "as set up"));
    drawNotes();
  }

  return {
    stop: work.clear,
    question: () => (form.checkValidity() ? question() : null),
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

function report(found, { rules, distance, hold }) {
  const names = Object.keys(found.sides);
  const colour = (name) => names.indexOf(name) % 4;
  const best = names.reduce((one, other) => (found.win[other] > found.win[one] ? other : one));
  const quits = Object.values(found.fighters).some((fighter) => fighter.morale);
  const sideRow = ([name, side]) => h("tr", { "data-side": colour(name) }, rowHead(h("span.sided", name)), figure(estimate(side.win)), figure(estimate(side.any_down)));
  const fighterRow = ([name, fighter]) =>
    h("tr", { "data-side": colour(fighter.side) },
      rowHead(name), figure(estimate(fighter.down)), barCell(fighter.down.value), quits && figure(roughly(fighter.quit.value, fighter.quit.margin)),
      figure(`${fighter.hp_left.value.toFixed(1)} of ${fighter.max_hp}`));
  return [
    h("p.verdict", found.rounds
      ? [`${best} wins `, estimate(found.sides[best].win), ` of the time, in about ${plural(Math.round(found.rounds.value), "round")}.`]
      : "Nobody wins with these tactics."),
    unsettled(found),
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
    h("p.muted.small", `Sampled from ${plural(found.fights, "fight")} with ${hold ? `${hold} holding` : distance ? `the sides ${distance} m apart` : "everyone in reach"} at the start; every chance is good to ±${points(found.margin)} points (95%). Seed ${found.seed}.`),
    notes("Habits", habits(found)),
    notes("House rules", Object.entries(rules).map(([name, value]) => `${name} ${JSON.stringify(value).replaceAll('"', "")}`)),
  ];
}
