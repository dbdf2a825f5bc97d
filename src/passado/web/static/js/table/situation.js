// Modifiers and rulings, as toggles and fields built from the words that the game's verbs take.

import { $, fill, given, h, icon } from "../dom.js";
import { capital, leftOut, signed } from "../format.js";
import { fight, gapTo, isPoints, litAgainst, loadMenu, on, pointsLeft } from "./fight.js";

const [MOD, DISTANCE] = given.scene;
const MOVE = { ...DISTANCE, name: "move", help: "how far to move; left out, all that is left" };
const MOST_TOGGLES = 4;
const PLACEHOLDERS = { whole: "#", metres: "near", text: "…" };

let drawn = "";
let moreIsOpen = false;

on("situation", () => (drawn = ""));
on("menu", draw);

const labelOf = (word) => (["hp", "dv"].includes(word.name) ? word.name.toUpperCase() : capital(word.name.replaceAll("_", " ")));
const byName = (words) => [...new Map(words.map((word) => [word.name, word])).values()];

const counted = (word, name) => labelOf(word) + (isPoints(word) ? ` (${pointsLeft(name)} left)` : "");

function draw() {
  const { menu, situation } = fight;
  const signature = `${menu.actor} ${menu.revision} ${menu.target}`;
  if (signature === drawn) return; // Redrawing would disturb a field that is being typed in.
  drawn = signature;
  if (!menu.actor) return fill($("#situation"));

  const onButtons = new Set(menu.actions.flatMap((action) => Object.keys(action.words)));
  const words = byName(given.verbs.flatMap((verb) => verb.words));
  const reminded = menu.actions.flatMap((action) => action.targets[0]?.defences[0]?.reminders ?? []).join(" ");
  const isWanted = (word) => menu.words.includes(word.name) || reminded.includes(` ${word.name}=`);
  const canMove = "move" in situation || menu.actions.some((action) => given.moves.includes(action.verb) && !action.refusal);
  const theirs = litAgainst(menu.target);
  const aimed = new Set(given.verbs.filter((verb) => verb.targeted).flatMap((verb) => verb.words.map(({ name }) => name)));
  const storeOf = (word) => (word.open || (given.rulings.includes(word.name) && aimed.has(word.name)) ? theirs.words : situation.words);
  const inSight = (word) => word.name in storeOf(word) || (isWanted(word) && !onButtons.has(word.name));
  const ours = (word) => control(word, [storeOf(word)], counted(word, menu.actor));

  const wordsFor = (verb, lit = theirs) => (lit.defence_words[verb.name] ??= {});
  const defenceRow = (verb) =>
    verb.words.length > 0 && h(".words", { role: "group", "aria-label": `Against ${verb.name}` },
      h("span.eyebrow", `${menu.target}: ${verb.name}`),
      verb.words.map((word) => control(word, [wordsFor(verb)], counted(word, menu.target), verb.name)));
  const rest = [words.filter((word) => !inSight(word)).map(ours), given.defences.map(defenceRow).filter(Boolean)];
  const more = h(".more", { hidden: !moreIsOpen }, h(".words", rest[0]), h(".words.defences", rest[1]));
  const toggleMore = (event) => {
    moreIsOpen = more.hidden;
    more.hidden = !moreIsOpen;
    event.currentTarget.setAttribute("aria-expanded", moreIsOpen);
  };
  fill($("#situation"),
    h(".words",
      control(MOD, [situation.words], "Attack"),
      control(MOD, given.defences.map((verb) => wordsFor(verb, situation)), "Defence"),
      canMove && control(MOVE, [situation], "Move"),
      control({ ...DISTANCE, placeholder: gapTo(menu.target) }, [theirs.words], "Range"),
      words.filter(inSight).map(ours),
      rest.flat().length > 0 && h("button.compact.tab", { "aria-expanded": moreIsOpen, "data-key": "more", onclick: toggleMore }, "More")),
    more);
}

/** The words of one defence, for the moment at which it is chosen. */
export function defenceControls(verbName, name) {
  const words = given.defences.find((verb) => verb.name === verbName)?.words.filter((word) => !word.rare) ?? [];
  const kept = (litAgainst(name).defence_words[verbName] ??= {});
  drawn = "";
  return words.map((word) => control(word, [kept], counted(word, name), verbName));
}

/** `stores` are the tables of words that it writes to. */
function control(word, stores, label = labelOf(word), owner = "") {
  const value = () => stores[0][word.name];
  const key = `${owner} ${label}`.trim();
  const set = (next) => {
    for (const store of stores) {
      if (next === undefined) delete store[word.name];
      else store[word.name] = next;
    }
    show();
    loadMenu();
  };
  const toggle = (choice, text) => {
    const button = h("button.compact", { "data-key": `${key} ${choice}`, onclick: () => set(value() === choice ? undefined : choice) }, text);
    return { element: button, show: () => button.setAttribute("aria-pressed", value() === choice) };
  };
  const parts = word.kind === "flag" ? [toggle(true, label)] : partsOf(word, { key, value, set, toggle });
  const box = h(".word", { role: "group", "data-repeats": true, "aria-label": key, title: capital(word.help) },
    word.kind !== "flag" && h("span", { "aria-hidden": true }, label),
    parts.map((part) => part.element));
  function show() {
    box.classList.toggle("set", value() !== undefined);
    for (const part of parts) part.show?.();
  }
  show();
  return box;
}

function partsOf(word, tools) {
  const named = word.choices.length > MOST_TOGGLES ? [menuOf(word, tools)] : word.choices.map((choice) => tools.toggle(choice, choice));
  // Several named values stand in for the usual numbers.
  const usual = (word.choices.length > 1 ? [] : word.usual).map((number) => tools.toggle(number, signed(number)));
  if (word.kind === "choice") return named;
  if (word.kind !== "whole" || usual.length || named.length) return [...usual, ...named, fieldOf(word, tools, leftOut(word.help) ?? word.placeholder ?? PLACEHOLDERS[word.kind])];
  const stepper = (by, symbol, label) => {
    const onclick = () => {
      const next = Math.max(word.least, Math.min(word.most, (tools.value() ?? 0) + by));
      tools.set(next || (word === MOD ? undefined : next));
    };
    return { element: h("button.compact.step", { "aria-label": `${label} ${tools.key}`, tabindex: -1, onclick }, icon(symbol)) };
  };
  return [stepper(-1, "minus", "Lower"), fieldOf(word, tools, word === MOD ? "0" : (leftOut(word.help) ?? "–")), stepper(1, "plus", "Raise")];
}

function menuOf(word, { key, value, set }) {
  const select = h("select", { "aria-label": key, "data-key": key, onchange: () => set(select.value || undefined) },
    h("option", { value: "" }, "…"), word.choices.map((choice) => h("option", { value: choice }, choice.replaceAll("_", " "))));
  return { element: select, show: () => (select.value = word.choices.includes(value()) ? value() : "") };
}

function fieldOf(word, { key, value, set }, placeholder) {
  const range = { whole: { min: word.least, max: word.most }, metres: { min: 0, step: 0.01 } }[word.kind];
  const input = h("input", { type: range ? "number" : "text", ...range, placeholder, "aria-label": key, "data-key": key });
  input.addEventListener("input", () => {
    input.setAttribute("aria-invalid", !input.validity.valid);
    const typed = range ? input.valueAsNumber : input.value;
    set(input.value && input.validity.valid ? typed : undefined);
  });
  const show = () => {
    if (document.activeElement !== input) input.value = [...word.choices, ...word.usual].includes(value()) ? "" : (value() ?? "");
  };
  return { element: input, show };
}
