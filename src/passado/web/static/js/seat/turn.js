// A player's own turn: their points and other words, an action, and then a target.

import { post } from "../api.js";
import { patiently } from "../connection.js";
import { fill, h } from "../dom.js";
import { capital, leftOut, percent } from "../format.js";
import { complain, field } from "../parts.js";

/**
 * @typedef {string | number | boolean} Value
 * @typedef {{name: string | null, foe: boolean, metres: number | null, endangers?: string[], hit?: number}} Target
 * @typedef {{entry: string, verb: string, item: string, on_ally: boolean, words: Record<string, Value>, targets: Target[]}} Action
 * @typedef {{name: string, help: string, kind: string, choices: string[], least: number, most: number}} Word
 * @typedef {{actions: Action[], words: Word[], rulings: Record<string, Value>, moves: boolean, range: boolean, can_wait: boolean}} Menu
 */

const spoken = (/** @type {Record<string, Value>} */ words) =>
  Object.entries(words).map(([word, value]) => (value === true ? word : `${word} ${value}`));

/** @param {Action} action */
function nameOf({ verb, item, words }) {
  const said = spoken(words);
  return [capital(verb.replaceAll("-", " ")), item, said.length > 0 && `(${said.join(", ")})`]
    .filter(Boolean)
    .join(" ");
}

const whom = (/** @type {Target} */ { name, metres, endangers }) =>
  [name, metres && `${metres} m away`, endangers && `and may catch ${endangers.join(", ")}`].filter(Boolean).join(", ");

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

  const markBusy = (/** @type {boolean} */ busy) => choices.setAttribute("aria-busy", busy);

  async function load() {
    const mine = ++asked;
    markBusy(true);
    /** @type {Menu} */
    const menu = await patiently(() => post("/seat/menu", lit));
    if (mine !== asked) return;
    markBusy(sending);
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
    const wrong = controls.querySelector("input:invalid");
    if (wrong && path === "do") return wrong.reportValidity();
    if (sending) return;
    sending = true;
    markBusy(true);
    await step(path, body).catch(complain);
    sending = false;
    markBusy(false);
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
    const only = (/** @type {Action} */ { targets }) => (targets.length === 1 ? targets[0] : null);
    const button = (/** @type {Action} */ action) =>
      h(
        "button",
        { "data-do": action.entry, onclick: () => choose(action, menu) },
        h("span", nameOf(action), only(action)?.name && h("span.whom", ` on ${whom(action.targets[0])}`)),
        only(action) && chance(action.targets[0]),
      );
    const atFoes = menu.actions.filter(({ targets }) => targets.some(({ name, foe }) => name && foe));
    const atAllies = menu.actions.filter((action) => action.on_ally);
    const ruled = spoken(menu.rulings).join(", ");
    const main = atFoes.filter(({ words }) => !Object.keys(words).length);
    fill(
      choices,
      ruled && h("p.notice.small", `The GM has added: ${ruled}.`),
      h(".own-actions", main.map(button)),
      h(".row.minor", menu.actions.filter((action) => !main.includes(action) && !action.on_ally).map(button)),
      atAllies.length > 0 &&
        h("details", h("summary.muted.small", "Against your own side"), h(".row.minor", atAllies.map(button))),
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
        whom(target),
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
 * A number that is out of range says so, and holds up the action.
 * @param {{min: number, max?: number, step?: number, placeholder: string}} limits
 * @param {(value: number | undefined) => void} set
 */
function number(limits, set) {
  const problem = h("span.error", { role: "alert" });
  const oninput = () => {
    const { valid } = input.validity;
    input.setAttribute("aria-invalid", !valid);
    problem.textContent = valid
      ? ""
      : `Give ${limits.min} ${limits.max === undefined ? "or more" : `to ${limits.max}`}.`;
    set(input.value && valid ? input.valueAsNumber : undefined);
  };
  const input = h("input", { type: "number", inputmode: "decimal", ...limits, oninput });
  return [input, problem];
}
