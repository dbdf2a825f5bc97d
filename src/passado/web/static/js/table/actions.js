// The current fighter's actions, each with its chance; and those that are ruled out, each with its reason.

import { given, h } from "../dom.js";
import { capital, percent } from "../format.js";
import { bar } from "../parts.js";
import { away, fight, rules, step } from "./fight.js";

const help = new Map(given.verbs.map((verb) => [verb.name, capital(verb.help)]));
let othersAreOpen = false;

const spoken = (words) => Object.entries(words).map(([word, value]) => (value === true ? word : `${word} ${value}`)).join(", ");
const qualifiers = (action) => spoken(action.words);
/** An open choice that was made for the best, like "damage bonus". */
const chosen = (action) => Object.entries(action.chosen).map(([word, value]) => `${value} ${word}`).join(", ");
const verbOf = (action) => capital(action.verb.replaceAll("-", " "));
export const nameOf = (action) => [verbOf(action), action.item, qualifiers(action)].filter(Boolean).join(" ");

/** The key for the nth button on show: 1 to 9, then 0. */
export const numbered = (place) => (place < 10 ? { "data-number": (place + 1) % 10, "aria-keyshortcuts": (place + 1) % 10 } : {});

/** A step such as a move, whose chance is not worth showing. */
export const isSure = (odds) => odds?.hit === 1 && !odds.mean_damage;

/** A big button: what it is, its chance, and a line about what follows. */
export function card({ what, odds, sure, about, place, ...attributes }) {
  return h("button.card", { ...numbered(place), ...attributes },
    h("span.what", place < 10 && h("kbd", { "aria-hidden": true }, (place + 1) % 10), h("span", what)),
    h("span.chance.figure", !sure && odds?.hit >= 0 && percent(odds.hit, 0)),
    !sure && bar(odds?.hit ?? 0),
    h("span.about", [about, ...consequences(odds)].filter(Boolean).join(" · ")));
}

const consequences = (odds) => [
  odds?.mean_damage > 0 && `${odds.mean_damage < 0.05 ? "<0.1" : odds.mean_damage.toFixed(1)} damage`,
  odds?.down > 0 && `${percent(odds.down, 0)} down`,
  ...Object.entries(odds?.effects ?? {}).slice(0, 2).map(([effect, chance]) => (chance === 1 ? effect : `${percent(chance, 0)} ${effect}`)),
  ...Object.entries(odds?.bystanders ?? {}).map(([name, chance]) => `${percent(chance, 0)} hits ${name}`),
  inArea(Object.keys(odds?.caught ?? {})),
];

const inArea = (names) => names.length > 0 && `may catch ${names.length > 2 ? `${names.length} more` : names.join(" and ")}`;

/** What the GM may want to rule on before these exchanges. */
export const reminders = (weighed) =>
  [...new Set(weighed.flatMap((odds) => odds.reminders))].map((text) => h("p.notice.small", capital(text)));

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) groups.set(key(item), [...(groups.get(key(item)) ?? []), item]);
  return [...groups.values()];
}

export function actionList(menu, { choose, mark }) {
  if (!menu.actor) return h("p.empty", "Nobody can act.");
  const offered = menu.actions.filter((action) => action.offered);
  const legal = offered.filter((action) => !action.refusal);
  const onTarget = ({ targets: [first] }) => first.name === menu.target;
  const elsewhere = (action) => !legal.some((other) => other.verb === action.verb && onTarget(other));
  const isMain = (action) => onTarget(action) || (action.targets[0].name && action.targets[0].foe && elsewhere(action));
  const groups = groupBy(legal.filter(isMain), (action) => `${action.verb} ${action.item}`);
  // What a verb could do to someone else instead is there once the chances are shown against them.
  const spare = legal.filter((action) => !isMain(action) && elsewhere(action));
  const turnsOnAlly = (action) => action.on_ally;
  const minor = spare.filter((action) => !turnsOnAlly(action));
  return [
    against(menu, legal, mark),
    groups.length > 0 ? h(".cards", groups.map((group, place) => actionGroup(group, place, menu, choose)))
      : h("p.notice", `${menu.actor} has no attack to make on ${menu.target}.`),
    reminders(groups.map(([action]) => oddsOf(action))),
    h(".row.minor",
      minor.map((action) => minorButton(action, choose)),
      menu.can_wait && h("button.compact", { "data-key": "wait", title: "Keep the rest of this turn for later", onclick: () => step("do", { do: "hold-action", then_next: true }) }, "Hold action")),
    refusals(offered),
    otherActions([...spare.filter(turnsOnAlly), ...menu.actions.filter((action) => !action.offered)], choose),
  ];
}

function against(menu, legal, mark) {
  const names = [...new Set([menu.target, ...legal.flatMap(({ targets }) => targets.map(({ name }) => name))])].filter(Boolean);
  const inOrder = fight.board.order.map(({ name }) => name).filter((name) => names.includes(name));
  const select = h("select", { "data-key": "against", onchange: () => mark(select.value) },
    inOrder.map((name) => h("option", { value: name, selected: name === menu.target }, name)));
  const terms = h("span.muted.small", [away(menu.target), "for one blow"].filter(Boolean).join(" · "));
  return h(".row", names.length > 1 ? h("label.against", "Chances against", select) : h("p.against", "Chances against", h("b", menu.target)), terms);
}

/** What one does to oneself is not weighed. */
const oddsOf = (action) => action.targets[0].defences[0] ?? { reminders: [] };

function actionGroup([action, ...variants], place, menu, choose) {
  const { name } = action.targets[0];
  const attributes = (one) => ({ "data-key": one.entry, "data-do": one.entry, title: help.get(one.verb), onclick: () => choose(one) });
  const odds = oddsOf(action);
  const about = [qualifiers(action), chosen(action), name !== menu.target && `on ${name}`, !odds.mean_damage && help.get(action.verb)];
  const label = (one) => (qualifiers(one) || "plain") + (chosen(one) === chosen(action) ? "" : `, ${chosen(one)}`);
  const variant = (one) =>
    h("button.variant", { ...attributes(one), title: consequences(oddsOf(one)).filter(Boolean).join(" · ") },
      h("span.unseen", `${verbOf(one)} ${one.item} `), h("span", label(one)), !isSure(oddsOf(one)) && h("b.figure", percent(oddsOf(one).hit, 0)));
  return h(".group",
    card({ what: [h("b", verbOf(action)), ` ${action.item}`], odds, sure: isSure(odds), about: about.filter(Boolean).join(" · "), place, ...attributes(action) }),
    variants.length > 0 && h(".variants", variants.map(variant)));
}

function minorButton(action, choose) {
  const [{ hit }, [{ name }, another]] = [oddsOf(action), action.targets];
  return h("button.compact", { "data-key": action.entry, "data-do": action.entry, title: help.get(action.verb), onclick: () => choose(action) },
    nameOf(action), !another && name && ` on ${name}`, hit < 1 && h("b.figure", percent(hit, 0)));
}

function refusals(actions) {
  const refused = groupBy(actions.filter((action) => action.refusal), (action) => action.refusal);
  const names = (group) => [...new Set(group.map((action) => shortName(action, actions)))];
  const line = (group) =>
    h("li", h("b", names(group).join(", ")),
      h("span", { title: `${group[0].rule}: ${rules.get(group[0].rule) ?? ""}` }, capital(group[0].refusal)));
  return refused.length > 0 && h("ul.refusals", { "aria-label": "Not now, and why" }, refused.map(line));
}

/** No more of its name than tells a refused action from those that are not refused for its reason. */
function shortName(action, actions) {
  const rivals = actions.filter((other) => other.verb === action.verb && other.refusal !== action.refusal);
  if (!rivals.length) return verbOf(action);
  const alike = rivals.filter((other) => other.item === action.item);
  if (!alike.length) return `${verbOf(action)} ${action.item}`.trim();
  const own = Object.keys(action.words).filter((word) => alike.every((other) => !(word in other.words)));
  return own.length ? `${verbOf(action)} with ${own.join(", ")}` : nameOf(action);
}

/** What is seldom wanted here, so each says what it does. */
function otherActions(actions, choose) {
  if (!actions.length) return null;
  return h("details.others", { open: othersAreOpen, ontoggle: (event) => (othersAreOpen = event.target.open) },
    h("summary.eyebrow", { "data-key": "others" }, "Every other action"),
    h(".stack.tight",
      actions.filter((action) => !action.refusal).map((action) =>
        h(".row.minor", minorButton(action, choose), h("span.muted.small", help.get(action.verb)))),
      refusals(actions)));
}
