// The current fighter's actions, each with its chance; and those that are ruled out, each with its reason.

import { $, given, h } from "../dom.js";
import { capital, percent } from "../format.js";
import { bar } from "../parts.js";
import { fight, rules, step } from "./fight.js";

const help = new Map(given.verbs.map((verb) => [verb.name, capital(verb.help)]));
let refusalsAreOpen = innerWidth > 900;

const qualifiers = ({ words }) =>
  Object.entries(words).map(([word, value]) => (value === true ? word : `${word} ${value}`)).join(", ");
const verbOf = (action) => capital(action.verb.replaceAll("-", " "));
export const nameOf = (action) => [verbOf(action), action.item, qualifiers(action)].filter(Boolean).join(" ");

/** The key for the nth button on show: 1 to 9, then 0. */
export const numbered = (place) => (place < 10 ? { "data-number": (place + 1) % 10, "aria-keyshortcuts": (place + 1) % 10 } : {});

/** A big button: what it is, its chance, and a line about what follows. */
export function card({ title, odds, about, place, ...attributes }) {
  return h("button.card", { ...numbered(place), ...attributes },
    h("span.what", place < 10 && h("kbd", { "aria-hidden": true }, (place + 1) % 10), h("span", title)),
    h("span.chance.figure", odds ? percent(odds.hit, 0) : ""),
    bar(odds?.hit ?? 0),
    h("span.about", [about, ...consequences(odds)].filter(Boolean).join(" · ")));
}

const consequences = (odds) => [
  odds?.mean_damage > 0 && `${odds.mean_damage.toFixed(1)} damage`,
  odds?.down > 0 && `${percent(odds.down, 0)} down`,
];

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) groups.set(key(item), [...(groups.get(key(item)) ?? []), item]);
  return [...groups.values()];
}

export function actionList(menu, { choose, mark }) {
  if (!menu.actor) return h("p.empty", "Nobody can act.");
  const legal = menu.actions.filter((action) => !action.refusal);
  const isMain = ({ targets: [first] }) => first.name && (first.foe || first.name === menu.target);
  const groups = groupBy(legal.filter(isMain), (action) => `${action.verb} ${action.item}`);
  const minor = legal.filter((action) => !isMain(action));
  return [
    groups.length > 0 ? [against(menu, legal, mark), h(".cards", groups.map((group, place) => actionGroup(group, place, menu, choose)))]
      : h("p.notice", `${menu.actor} has no attack to make.`),
    h(".row.minor",
      minor.map((action) => minorButton(action, choose)),
      menu.can_wait && h("button.compact", { "data-key": "wait", title: "Keep the rest of this turn for later", onclick: () => step("do", { do: "hold-action" }) }, "Hold action")),
    refusals(menu),
  ];
}

function against(menu, legal, mark) {
  const names = [...new Set([menu.target, ...legal.flatMap(({ targets }) => targets.map(({ name }) => name))])].filter(Boolean);
  const inOrder = fight.board.order.map(({ name }) => name).filter((name) => names.includes(name));
  const select = h("select", { "data-key": "against", onchange: () => mark(select.value) },
    inOrder.map((name) => h("option", { value: name, selected: name === menu.target }, name)));
  return names.length > 1 ? h("label.against", "Chances against", select) : h("p.against", "Chances against", h("b", menu.target));
}

const oddsOf = (action) => action.targets[0].defences[0];

function actionGroup([action, ...variants], place, menu, choose) {
  const { name } = action.targets[0];
  const attributes = (one) => ({ "data-key": one.do, "data-do": one.do, title: help.get(one.verb), onclick: () => choose(one) });
  const odds = oddsOf(action);
  const about = [qualifiers(action), name !== menu.target && `on ${name}`].filter(Boolean).join(" · ");
  const variant = (one) =>
    h("button.variant", { ...attributes(one), title: consequences(oddsOf(one)).filter(Boolean).join(" · ") },
      h("span.unseen", `${verbOf(one)} ${one.item} `), h("span", qualifiers(one) || "plain"), h("b.figure", percent(oddsOf(one).hit, 0)));
  return h(".group",
    card({ title: [h("b", verbOf(action)), ` ${action.item}`], odds, about: about || (!odds.mean_damage && help.get(action.verb)), place, ...attributes(action) }),
    variants.length > 0 && h(".variants", variants.map(variant)));
}

function minorButton(action, choose) {
  const { hit } = oddsOf(action);
  return h("button.compact", { "data-key": action.do, "data-do": action.do, title: help.get(action.verb), onclick: () => choose(action) },
    nameOf(action), hit < 1 && h("b.figure", percent(hit, 0)));
}

function refusals({ actions }) {
  const refused = groupBy(actions.filter((action) => action.refusal), (action) => action.refusal);
  const unlisted = given.verbs.filter((verb) => !actions.some((action) => action.verb === verb.name));
  if (!refused.length && !unlisted.length) return null;
  const names = (group) => [...new Set(group.map(group.length > 1 ? (action) => `${verbOf(action)} ${action.item}`.trim() : nameOf))];
  const line = (group) =>
    h("li", h("b", names(group).join(", ")), " ",
      h("span", { title: `${group[0].rule}: ${rules.get(group[0].rule) ?? ""}` }, capital(group[0].refusal)));
  const type = (verb) => {
    const input = $("#phrase [name=do]");
    input.value = `${verb.name} `;
    input.focus();
  };
  return h("details.refusals", { open: refusalsAreOpen, ontoggle: (event) => (refusalsAreOpen = event.target.open) },
    h("summary.eyebrow", { "data-key": "refusals" }, "Not now, and why"),
    h("ul", refused.map(line)),
    unlisted.length > 0 && h("p.unlisted", "Not on offer, but can be typed: ",
      unlisted.map((verb) => h("button.quiet.compact", { title: help.get(verb.name), onclick: () => type(verb) }, verb.name))));
}
