// The step that is waiting for a die or a decision. It is saved, so closing this or the page loses nothing.

import { $, fill, h } from "../dom.js";
import { capital } from "../format.js";
import { dialog, working } from "../parts.js";
import { questionForm, wanted } from "../question.js";
import { attempt, fight, isSeated, on, rules, step } from "./fight.js";

/** @type {ReturnType<typeof dialog>} */
let box = null;
/** The revision whose question has been dealt with: shown, or left to a phone. */
let met = -1;

on("board", draw);
on("seating", () => fight.board && draw());

function draw() {
  const { question, revision } = fight.board;
  const onPhone = question && isSeated(question.who);
  fill($("#waiting"), question && notice(question, onPhone));
  if (revision === met) return;
  met = revision;
  if (question && !onPhone) ask();
  else box?.close();
}

/**
 * @param {import("../question.js").Question} question
 * @param {boolean} onPhone
 */
const notice = (question, onPhone) =>
  h(
    ".notice.stack.tight",
    h("p.muted", question.about),
    h("p.question", `Waiting for ${wanted(question)}${onPhone ? ", from their seat" : ""}.`),
    h(
      ".row",
      h(onPhone ? "button" : "button.primary", { onclick: ask }, onPhone ? `Answer for ${question.who}` : "Answer"),
      h("button.quiet", { onclick: () => step("undo", {}, { rolls: false }) }, "Take the step back"),
    ),
  );

function ask() {
  const { question, revision } = fight.board;
  const title = capital(`${question.who ?? "the GM"}’s ${question.die ? "die" : "decision"}`);
  if (!box?.open) {
    box = dialog(title, h(".stack.asked"));
    box.classList.add("asking");
    // A click beside it is a slip, and would lose what has been typed.
    box.addEventListener("mousedown", (/** @type {Event} */ event) => event.stopImmediatePropagation(), true);
  }
  box.ariaLabel = title;
  $("h2", box).textContent = title;
  const form = questionForm(question, (reply) => attempt("answer", { ...reply, revision }, { rolls: false }));
  fill($(".asked", box), form, question.events.length > 1 && working(question.events, rules));
  $("input, [tabindex]", form).focus();
}
