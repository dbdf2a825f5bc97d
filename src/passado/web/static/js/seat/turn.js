// A player's own turn: their points and other words, an action, and then a target.

import { post } from "../api.js";
import { patiently } from "../connection.js";
import { fill, h } from "../dom.js";
import { capital, leftOut, percent } from "../format.js";
import { complain, field } from "../parts.js";

/**
 * @typedef {string | number | boolean} Value
 * @typedef {{name: string | null, foe: boolean, hit?: number}} Target
 * @typedef {{entry: string, verb: string, item: string, words: Record<string, Value>, targets: Target[]}} Action
 * @typedef {{name: string, help: string, kind: string, choices: string[], least: number, most: number}} Word
 * @typedef {{actions: Action[], words: Word[], moves: boolean, range: boolean, can_wait: boolean}} Menu
 */

/** @param {Action} action */
function nameOf({ verb, item, words }) {
  const said = Object.entries(words).map(([word, value]) => (value === true ? word : `${word} ${value}`));
  return [capital(verb.replaceAll("-", " ")), item, said.length > 0 && `(${said.join(", ")})`]
    .filter(Boolean)
    .join(" ");
}

const chance = (/** @type {Target} */ { name, hit }) => name && hit !== undefined && h("b.figure", percent(hit, 0));

/**
 * @param {string} fighter
 * @param {boolean} theirTurn Otherwise they are holding an action.
 * @param {(path: string, body: object) => Promise<void>} step
 */
export function turnPanel(fighter, theirTurn, step) {
  /** @type {{words: Record<string, Value>, move?: number}} */
  const lit = { words: {} };
  const [controls, choices] = [h(".row.fields"), h(".stack", { id: "own-choices", "aria-busy": true })];
  let [asked, sending, drawn] = [0, false, ""];
  /** The entry whose target is being picked. */
  let aiming = "";

  async function load() {
    const mine = ++asked;
    choices.ariaBusy = "true";
    /** @type {Menu} */
    const menu = await patiently(() => post("/seat/menu", lit));
    if (mine !== asked) return;
    choices.ariaBusy = String(sending);
    // Drawing the same buttons again could lose a tap.
    if (drawn === JSON.stringify(menu)) return;
    drawn = JSON.stringify(menu);
    if (!controls.children.length) drawControls(menu);
    const aimed = menu.actions.find(({ entry, targets }) => entry === aiming && targets.length > 1);
    if (aimed) choose(aimed, menu);
    else drawActions(menu);
  }

  /** The fight may have moved on since, in which case this panel is gone. */
  const reload = () => load().catch((error) => choices.isConnected && error.status !== 403 && complain(error));

  /**
   * @param {string} path
   * @param {object} body
   */
  async function take(path, body) {
    if (sending) return;
    [sending, choices.ariaBusy] = [true, "true"];
    await step(path, body).catch(complain);
    [sending, choices.ariaBusy] = [false, "false"];
  }

  /** @param {Menu} menu */
  function drawControls({ words, moves, range }) {
    const set = (/** @type {string} */ name) => (/** @type {Value | undefined} */ value) => {
      if (value === undefined) delete lit.words[name];
      else lit.words[name] = value;
      reload();
    };
    const setMove = (/** @type {number | undefined} */ metres) => {
      lit.move = metres;
      reload();
    };
    fill(
      controls,
      words.map((word) => control(word, set(word.name))),
      moves && field("Metres to move", number({ min: 0, step: 0.01, placeholder: "all" }, setMove)),
      range && field("Range", number({ min: 0, step: 0.01, placeholder: "near" }, set("distance"))),
    );
  }

  /** @param {Menu} menu */
  function drawActions(menu) {
    aiming = "";
    const button = (/** @type {Action} */ action) =>
      h(
        "button",
        { "data-do": action.entry, onclick: () => choose(action, menu) },
        nameOf(action),
        action.targets.length === 1 && chance(action.targets[0]),
      );
    const atFoes = menu.actions.filter(({ targets }) => targets.some(({ name, foe }) => name && foe));
    const main = atFoes.filter(({ words }) => !Object.keys(words).length);
    fill(
      choices,
      h(".own-actions", main.map(button)),
      h(".row.minor", menu.actions.filter((action) => !main.includes(action)).map(button)),
      h(
        ".row",
        menu.can_wait && h("button", { onclick: () => take("do", { do: "hold-action" }) }, "Hold action"),
        theirTurn &&
          h(atFoes.length ? "button.push" : "button.push.primary", { onclick: () => take("next", {}) }, "End turn"),
      ),
    );
  }

  /**
   * @param {Action} action
   * @param {Menu} menu
   */
  function choose(action, menu) {
    const act = (/** @type {Target} */ { name }) => take("do", { ...lit, do: action.entry, target: name });
    if (action.targets.length === 1) return act(action.targets[0]);
    aiming = action.entry;
    const button = (/** @type {Target} */ target) =>
      h(
        target.foe ? "button" : "button.muted",
        { "data-target": target.name, onclick: () => act(target) },
        target.name,
        chance(target),
      );
    fill(
      choices,
      h(
        ".row.spread",
        h("h3", `${nameOf(action)}: at whom?`),
        h("button.quiet", { onclick: () => drawActions(menu) }, "Back"),
      ),
      h(".own-actions", action.targets.map(button)),
    );
  }

  // The second half of a double tap would land on whatever the first had just put there.
  choices.addEventListener("click", (/** @type {MouseEvent} */ e) => e.detail > 1 && e.stopPropagation(), true);
  choices.addEventListener("stale", reload);
  reload();
  return [h("h2", `${fighter}, your ${theirTurn ? "turn" : "held action"}`), controls, choices];
}

/**
 * @param {Word} word
 * @param {(value: Value | undefined) => void} set
 */
function control({ name, help, kind, choices, least, most }, set) {
  const label = capital(name.replaceAll("_", " "));
  if (kind === "flag") {
    const box = h("input", { type: "checkbox", onchange: () => set(box.checked || undefined) });
    return h("label.check", { title: capital(help) }, box, label);
  }
  if (kind === "whole") return field(label, number({ min: least, max: most, placeholder: leftOut(help) ?? "0" }, set));
  const options = ["", ...choices].map((choice) => h("option", { value: choice }, choice || "…"));
  const select = h("select", { onchange: () => set(select.value || undefined) }, options);
  return field(label, select);
}

/**
 * @param {object} limits
 * @param {(value: number | undefined) => void} set
 */
function number(limits, set) {
  const oninput = () => set(input.value && input.validity.valid ? input.valueAsNumber : undefined);
  const input = h("input", { type: "number", inputmode: "decimal", ...limits, oninput });
  return input;
}
