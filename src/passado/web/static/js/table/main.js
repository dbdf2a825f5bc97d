// The table page: what each button and key does.

import { $, fill, given, h } from "../dom.js";
import { plural } from "../format.js";
import { complain, toast } from "../parts.js";
import { follow } from "../stream.js";
import { advise, dismissAdvice } from "./advice.js";
import { cancel, mark } from "./choosing.js";
import { address, fight, on, options, refresh, setOption, settled, step, toggles } from "./fight.js";
import "./log.js";
import "./opening.js";
import { showOptions } from "./options.js";
import "./order.js";
import { addFighter } from "./overrule.js";
import { share } from "./seating.js";
import "./waiting.js";

const PATIENCE = 400;

const BUTTONS = {
  undo: () => step("undo", {}, { rolls: false }),
  redo: () => step("redo", {}, { rolls: false }),
  next: () => step("next"),
  auto: playTheMooks,
  advise,
  "real-dice": () => setOption("realDice", !options.realDice),
  share,
  options: showOptions,
  add: () => addFighter().catch(complain),
};

async function playTheMooks() {
  const [button, label] = [$("#auto"), $("#auto span")];
  if (button.ariaBusy === "true") return;
  // The first turn of a fight can take seconds to weigh.
  const [usual, timer] = [label.textContent, setTimeout(() => (label.textContent = "Thinking…"), PATIENCE)];
  button.ariaBusy = "true";
  // It takes several steps, so it has no one key; the revision alone keeps it from running twice.
  const played = await step("auto", { key: undefined, toggles: toggles() });
  clearTimeout(timer);
  [button.ariaBusy, label.textContent] = ["false", usual];
  if (!played?.steps) return;
  const undo = () => step("undo", { steps: played.steps.length, revision: played.fight.revision }, { rolls: false });
  toast(`Played ${plural(played.steps.length, "step")}.`, { action: ["Undo them", undo] });
}

const press = (selector) => () => $(`${selector}:not([hidden])`)?.click();
const KEYS = {
  u: press("#undo"),
  r: press("#redo"),
  n: press("#next"),
  m: press("#auto"),
  a: press("#advise"),
  d: press("#real-dice"),
  w: press("#log summary"),
  "?": press("#options"),
  t: markNextTarget,
  g: () => ($("#order [aria-current]") ?? $("#order button")).focus(),
  "/": () => $("#phrase input").focus(),
  escape: () => (dismissAdvice(), cancel()),
};

function markNextTarget() {
  const names = [...($("select[data-key=against]")?.options ?? [])].map((option) => option.value);
  if (names.length) mark(names[(names.indexOf(fight.menu.target) + 1) % names.length]);
}

function keyAction(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return key === "z" ? KEYS[event.shiftKey ? "r" : "u"] : key === "y" && KEYS.r;
  if (event.altKey || (fight.board?.question && !"udw?".includes(key))) return null;
  return /^\d$/.test(key) ? press(`#choices [data-number="${key}"]`) : KEYS[key];
}

// Keys wait their turn, so that the GM can type ahead of the screen.
let typedAhead = Promise.resolve();
addEventListener("keydown", (event) => {
  if ($("dialog") || event.repeat) return;
  if (event.target.matches("input, .word select")) return leaveField(event);
  if (event.target.matches("#order button") && event.key.startsWith("Arrow")) return moveInOrder(event);
  const action = keyAction(event);
  if (!action) return;
  event.preventDefault();
  typedAhead = typedAhead.then(settled).then(action).catch(complain);
});

/** Esc leaves any field, and Enter a toggle's, so that the keys work again. */
function leaveField({ key, target }) {
  if (key === "Escape" || (key === "Enter" && target.matches(".word input"))) $("#choices").focus();
}

function moveInOrder(event) {
  const line = event.target.parentElement;
  event.preventDefault();
  (/Down|Right/.test(event.key) ? line.nextElementSibling : line.previousElementSibling)?.firstElementChild.focus();
}

$("#phrase").addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const body = { do: form.elements.do.value, by: fight.situation.by, then_next: options.endTurns, may_move: options.mayMove, toggles: toggles() };
  if (await step("do", body, { dice: form.elements.dice.value })) form.reset();
});

const drawOptions = () => $("#real-dice").setAttribute("aria-pressed", options.realDice);
on("options", drawOptions);
on("board", () => {
  $("#undo").disabled = !fight.board.steps && !fight.board.question;
  $("#redo").disabled = !fight.board.undone || Boolean(fight.board.question);
  $(".turn").classList.toggle("held-up", Boolean(fight.board.question) || !(fight.board.round || fight.board.unordered));
});
on("menu", () => {
  const legal = fight.menu.actions.filter((action) => !action.refusal);
  fill($("#phrases"), legal.map((action) => h("option", { value: action.do })));
});

// The buttons are on the page before the fight is, so an early press waits for it.
const arrived = refresh();
for (const [id, action] of Object.entries(BUTTONS)) $(`#${id}`).addEventListener("click", () => arrived.then(() => action()));
drawOptions();
follow(`${address}/stream?seating=true`, refresh);
if (given.warnings.length) toast(`${given.warnings.join("; ")}.`, { bad: true });
