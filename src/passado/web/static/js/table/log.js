// The log, newest first. Each result is one line that opens to the full working.

import { $, fill, h } from "../dom.js";
import { news } from "../format.js";
import { complain, working } from "../parts.js";
import { sideColours } from "../seats.js";
import { fight, loadLog, on, rules, seatOf } from "./fight.js";

const opened = new Set();

on("log", () => {
  const { log, board } = fight;
  const colour = sideColours(board.order);
  const lines = log
    // A blow that ends a round is logged with the next.
    .map((step, place) => ({ step, round: (step.kind === "do" && log[place - 1]?.round) || step.round }))
    .filter(({ step }) => isNews(step))
    .reverse()
    .map(({ step, round }, place, all) => [
      place > 0 && round !== all[place - 1].round && h("p.round.eyebrow", `Round ${round}`),
      entry(step, colour, !place || step.number > fight.lastSeen),
    ]);
  const earlier = () => loadLog(log.length * 4).catch(complain);
  fill($("#log"), lines, log[0].number > 0 && h("button.quiet.compact.muted", { onclick: earlier }, "Show earlier"));
  fill($("#latest"), log.filter((step) => step.number > fight.lastSeen || step === log.at(-1)).map((step) => h("p", news(step.verdict))));
});

/** A turn that merely ended needs no line. */
const isNews = (step) => step.kind !== "next" || step.events.length > 0 || step.verdict !== step.told;

function entry(step, colour, isNew) {
  const seat = step.kind === "do" && seatOf(step.actor);
  const attributes = { "data-side": seat ? colour(seat.side) : null, class: isNew ? "newest" : null };
  const figure = step.damage > 0 ? h("span.cost.figure", `−${step.damage}`) : step.hit === false && h("span.cost.missed", "miss");
  const line = [h("span.text", news(step.verdict)), figure];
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
