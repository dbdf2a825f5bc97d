// A step may stop for a die or a decision. This asks, and sends it again until it is done.

import { $, fill, h } from "./dom.js";
import { capital } from "./format.js";
import { dialog, working } from "./parts.js";

const MOST_BUTTONS = 12;

/** `send({dice, answers, pause})` makes the request. Gives its last answer, or null if the GM backs out. */
export async function withQuestions(send, { realDice, dice = "", rules }) {
  let sent = { dice, answers: [], pause: realDice ? "dice" : "choices" };
  let answer = await send(sent);
  if (!answer.question) return answer;

  const [body, problem] = [h(".stack"), h("p.error", { role: "alert" })];
  const box = dialog("At the table", body, problem);
  const backedOut = new Promise((resolve) => box.addEventListener("close", () => resolve(null)));
  box.classList.add("asking");
  try {
    while (answer.question) {
      const { question } = answer;
      const reply = await Promise.race([backedOut, ask(question, body, rules)]);
      if (!reply) return null;
      const next = {
        dice: [...question.dice, ...(reply.faces ?? [])],
        answers: [...question.answers, ...(reply.answers ?? [])],
        pause: reply.rollTheRest ? "choices" : sent.pause,
      };
      try {
        [answer, sent, problem.textContent] = [await send(next), next, ""];
      } catch (error) {
        if (error.field !== "dice") throw error;
        problem.textContent = capital(error.problem);
      }
    }
    return answer;
  } finally {
    box.close();
  }
}

function ask(question, body, rules) {
  return new Promise((reply) => {
    const controls = question.kind === "die" ? askForDie(question, reply) : askForChoice(question, reply);
    fill(body, controls, question.events.length > 1 && working(question.events, rules));
    $("input, button", body).focus();
  });
}

function askForDie({ die, text }, reply) {
  const input = h("input", {
    autocomplete: "off",
    inputmode: "numeric",
    pattern: "[\\d?,; ]*",
    placeholder: `${die.least} to ${die.most}, or several: 3 5 6`,
  });
  const submit = (event) => {
    event.preventDefault();
    const faces = (input.value.match(/\d+|\?/g) ?? ["?"]).map((face) => (face === "?" ? null : Number(face)));
    reply({ faces });
  };
  const faces = Array.from({ length: die.most - die.least + 1 }, (_, place) => die.least + place);
  return h("form.stack", { onsubmit: submit },
    h("label.stack.tight", h("span.question", h("b", die.name), ` for ${text}`), input),
    faces.length <= MOST_BUTTONS && h(".faces", faces.map((face) =>
      h("button", { type: "button", onclick: () => reply({ faces: [face] }) }, face))),
    h(".row",
      h("button.primary", "Enter"),
      h("span.muted.small", "Left empty, it is rolled."),
      h("button.push", { type: "button", onclick: () => reply({ rollTheRest: true }) }, "Roll the rest")));
}

function askForChoice({ who, text, options }, reply) {
  const choose = (option) => option && reply({ answers: [option] });
  return h(".stack", { onkeydown: (event) => choose(options[Number(event.key) - 1]) },
    h("p.question", h("b", who), `: ${text}`),
    h(".row", options.map((option, place) =>
      h(place ? "button" : "button.primary", { onclick: () => choose(option) }, h("kbd", place + 1), capital(option)))));
}
