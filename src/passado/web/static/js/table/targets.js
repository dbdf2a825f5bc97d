// The second click: at whom. And, when it is a real choice, how they defend.

import { given, h } from "../dom.js";
import { capital } from "../format.js";
import { sideColours } from "../seats.js";
import { card, isSure, nameOf, reminders } from "./actions.js";
import { away, fight, litAgainst, seatOf } from "./fight.js";
import { defenceControls } from "./situation.js";

const heading = (text, cancel) =>
  h(".row.spread.step-heading", h("h3", text), h("button.quiet.compact", { "data-key": "back", onclick: cancel }, "Back", h("kbd", "Esc")));

export function targetList(action, { pick, cancel }) {
  const colour = sideColours(fight.board.order);
  const button = ({ name, defences }) => {
    const { side, gauges: [health] } = seatOf(name);
    return h(".group", { "data-side": colour(side) }, card({
      what: h("b", name),
      odds: defences?.[0],
      sure: isSure(defences?.[0]),
      about: [`${health.label} ${health.left}/${health.most}`, away(name), ...Object.entries(litAgainst(name).words).map((word) => word.join(" "))].filter(Boolean).join(" · "),
      place: listed.findIndex((target) => target.name === name),
      "data-key": `target ${name}`,
      "data-target": name,
      onclick: () => pick(name),
    }));
  };
  const likely = action.targets.filter((target) => target.foe === action.targets[0].foe);
  const others = action.targets.filter((target) => !likely.includes(target));
  const listed = [...likely, ...others];
  return [
    heading(`${nameOf(action)}: at whom?`, cancel),
    h(".cards", likely.map(button)),
    reminders(likely.flatMap(({ defences }) => defences?.slice(0, 1) ?? []).filter((odds) => odds.defend === "none" || Object.keys({ ...odds.bystanders, ...odds.caught }).length)),
    others.length > 0 && [h("p.eyebrow", "Anyone else"), h(".cards.faint", others.map(button))],
  ];
}

export function defenceList(action, target, { defend, cancel }) {
  const isRuledOn = (verb) => Object.keys(litAgainst(target.name).defence_words[verb] ?? {}).length > 0;
  const offered = (verb) => verb !== "none" && target.defences.some(({ defend }) => defend.split(" ")[0] === verb);
  // A ruling that forbids a defence stays in sight, so that it can be taken back.
  const verbs = given.defences.map(({ name }) => name).filter((verb) => offered(verb) || isRuledOn(verb));
  const rulings = verbs.map((verb) => [verb, defenceControls(verb, target.name)]).filter(([, controls]) => controls.length);
  const button = (defence, place) =>
    h(".group", card({
      what: h("b", capital(defence.defend)),
      odds: defence,
      about: !place && "Best",
      place,
      "data-key": `defence ${defence.defend}`,
      "data-defend": defence.defend,
      onclick: () => defend(defence),
    }));
  return [
    heading(`How does ${target.name} defend?`, cancel),
    h("p.against", `The chance that ${fight.menu.actor}’s ${action.verb.replaceAll("-", " ")} lands:`),
    h(".cards", target.defences.map(button)),
    h(".row.minor", target.other_defences.map((other) => h("button.compact", { "data-defend": other, onclick: () => defend({ defend: other }) }, capital(other)))),
    reminders(target.defences.slice(0, 1)),
    rulings.map(([verb, controls]) => h(".words", h("span.eyebrow", verb), controls)),
  ];
}
