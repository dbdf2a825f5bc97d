// The form that answers a waiting step, on the GM's screen and on a player's phone.

import { refused } from "./connection.js";
import { h } from "./dom.js";
import { capital, percent } from "./format.js";

const MOST_BUTTONS = 12;

/**
 * @typedef {{name: string, least: number, most: number}} Dice
 * @typedef {object} Question
 * @property {string} text
 * @property {string | null} who
 * @property {string} about
 * @property {Dice | null} die
 * @property {Dice | null} pool The dice that this one is the first of, if their total will do.
 * @property {string[]} options
 * @property {number[]} chances
 * @typedef {{dice?: (number | null)[], total?: number, choice?: string, roll?: boolean}} Reply
 * @typedef {(reply: Reply) => void} Send
 */

/**
 * What is wanted, in a few words: "Ada’s d10 for attack".
 * @param {Question} question
 */
export const wanted = ({ who, die, text }) => `${who ?? "the GM"}’s ${die ? `${die.name} for ${text}` : "decision"}`;

/**
 * It keeps what was typed until `answer` succeeds, and shows why one was refused.
 * @param {Question} question
 * @param {(reply: Reply) => Promise<unknown>} answer
 */
export function questionForm(question, answer) {
  const problem = h("p.error", { role: "alert" });
  const send = async (/** @type {Reply} */ reply) => {
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      await answer(reply);
    } catch (error) {
      problem.textContent = capital((refused(error, 422) && error.problem) || Reflect.get(Object(error), "message"));
    }
    form.ariaBusy = "false";
  };
  const controls = question.die ? dieControls(question, question.die, send) : choiceControls(question, send);
  const form = h(".stack.answering", h("p.muted", question.about), controls, problem);
  return form;
}

/**
 * @param {Question} question
 * @param {Dice} die
 * @param {Send} send
 */
function dieControls({ text, pool }, die, send) {
  const input = h("input", {
    autocomplete: "off",
    // An iPhone's number pad has no space. This one has a dot or a comma, which does as well.
    inputmode: "decimal",
    pattern: "[\\d?,;. ]*",
    placeholder: `${die.least} to ${die.most}, or several: 3 5 6`,
  });
  const total = pool && h("input", { type: "number", inputmode: "numeric", min: pool.least, max: pool.most });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (total?.value && !input.value) return send({ total: total.valueAsNumber });
    const typed = /** @type {string} */ (input.value).match(/\d+|\?/g);
    // With nothing typed, this is a second Enter that was meant for the last question.
    if (typed) send({ dice: typed.map((face) => (face === "?" ? null : Number(face))) });
  };
  const faces = Array.from({ length: die.most - die.least + 1 }, (_, place) => die.least + place);
  const button = (/** @type {string | number} */ label, /** @type {Reply} */ reply, kind = "button") =>
    h(kind, { type: "button", onclick: () => send(reply) }, label);
  return h(
    "form.stack",
    { onsubmit },
    h("label.stack.tight", h("span.question", h("b", die.name), ` for ${text}`), input),
    h("p.muted.small.touch-only", "For several dice, put a space, a dot or a comma between them."),
    faces.length <= MOST_BUTTONS &&
      h(
        ".faces",
        faces.map((face) => button(face, { dice: [face] })),
      ),
    pool && h("label.row", `Or the total of all ${pool.name}`, total),
    h(
      ".row",
      h("button.primary", "Enter"),
      button("Roll it", { dice: [null] }),
      button("Roll the rest", { roll: true }, "button.push"),
    ),
  );
}

/**
 * @param {Question} question
 * @param {Send} send
 */
function choiceControls({ text, options, chances }, send) {
  const numbers = options.every((option) => /^\d+$/.test(option));
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
    const choice = numbers ? options.find((option) => option === key) : options[Number(key) - 1];
    if (choice) send({ choice });
  };
  const button = (/** @type {string} */ choice, /** @type {number} */ place) =>
    h(
      place || numbers ? "button" : "button.primary",
      { "data-choice": choice, onclick: () => send({ choice }) },
      !numbers && place < 9 && h("kbd", place + 1),
      capital(choice.replace(/ (\w+)=true/, " with $1").replace(/ (\w+)=(\d+)/, " +$2 $1")),
      place in chances && h("b.figure", percent(chances[place], 0)),
    );
  return h(
    ".stack",
    { onkeydown, tabindex: -1 },
    h("p.question", text),
    chances.length > 0 && h("p.muted.small", "With each, the chance that it lands."),
    h(".row", options.map(button)),
  );
}
