// The log, newest first. Each result is one line that opens to the full working.

import { $, fill, h } from "../dom.js";
import { typeset } from "../format.js";
import { complain, working } from "../parts.js";
import { sideColours } from "../seats.js";
import { fight, loadLog, on, rules, seatOf } from "./fight.js";

const opened = new Set();

on("log", () => {
  const { log, board } = fight;
  const colour = sideColours(board.order);
  const lines = log.flatMap((step, place) => {
    const startsRound = step.round !== log[place - 1]?.round && (place || !step.number);
    const marker = startsRound && h("p.round.eyebrow", `Round ${step.round}`);
    const line = (isNews(step) || step === log.at(-1)) && entry(step, colour);
    // A step is numbered with the round that it led to.
    return step.kind === "do" ? [line, marker] : [marker, line];
  });
  const earlier = () => loadLog(log.length * 4).catch(complain);
  fill($("#log"), lines.reverse(), log[0].number > 0 && h("button.quiet.compact.muted", { onclick: earlier }, "Show earlier"));
  $("#latest").textContent = typeset(board.last.verdict);
});

/** A turn that merely ended needs no line. */
const isNews = (step) => step.kind !== "next" || step.events.length > 0 || step.verdict !== step.told;

function entry(step, colour) {
  const seat = step.kind === "do" && seatOf(step.actor);
  const attributes = { "data-side": seat ? colour(seat.side) : null, class: step.number === fight.board.steps ? "newest" : null };
  const figure = step.damage > 0 ? h("span.cost.figure", `−${step.damage}`) : step.hit === false && h("span.cost.missed", "miss");
  const line = [h("span.text", sentences(step.verdict)), figure];
  if (!step.events.some((event) => event.kind !== "heading")) return h(".entry", attributes, h("p.line", line));

  const id = `${step.number} ${step.seed}`;
  const details = h("details.entry", { ...attributes, open: opened.has(id) }, h("summary.line", { "data-key": id }, line));
  const reveal = () => {
    if (!details.open) return opened.delete(id);
    opened.add(id);
    if (!details.children[1]) details.append(working(step.events, rules));
  };
  details.addEventListener("toggle", reveal);
  reveal();
  return details;
}

/** Whose turn is next is in the heading already. */
const sentences = (verdict) => typeset(verdict.replace(/(?<=\.) Round \d+: .*?'s turn\./, ""));
