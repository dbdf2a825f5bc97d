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
      entries(step, colour, !place || step.number > fight.lastSeen),
    ]);
  const earlier = () => loadLog(log.length * 4).catch(complain);
  fill($("#log"), lines, log[0].number > 0 && h("button.quiet.compact.muted", { onclick: earlier }, "Show earlier"));
  const latest = log.filter(isNews).filter((step, place, all) => step.number > fight.lastSeen || place === all.length - 1);
  const now = [board.round && `Round ${board.round}`, board.phase, board.turn && `${board.turn}’s turn`].filter(Boolean).join(" · ");
  fill($("#latest"), h("p.eyebrow", now), h(".lines", latest.map((step) => h("p", news(step.verdict)))));
});

/** A turn that merely ended needs no line. */
const isNews = (step) => step.kind !== "next" || step.events.length > 0 || step.verdict !== step.told;

/** What was done, and then a line of its own for each Death Save, share of a blast or other aside. */
function entries(step, colour, isNew) {
  const asides = step.asides ?? [];
  const own = asides.reduce((line, { verdict }) => line.replace(verdict, "").trim(), step.verdict).replaceAll("  ", " ");
  const missed = step.hit === false && !step.told.includes(" instead.");
  const sideOf = (name) => seatOf(name) && colour(seatOf(name).side);
  const onlyTheTurn = asides.length > 0 && /^Round \d+: .*'s turn\.$/.test(own);
  return [
    !onlyTheTurn && { verdict: own, damage: step.damage, missed, side: step.kind === "do" ? sideOf(step.actor) : null },
    ...asides.map((aside) => ({ ...aside, side: sideOf(aside.name) })),
  ].filter(Boolean).map((line, place) => entry(step, line, place, isNew));
}

function entry(step, { verdict, damage, missed, side }, place, isNew) {
  const attributes = { "data-side": side, class: isNew ? "newest" : null };
  const figure = damage > 0 ? h("span.cost.figure", `−${damage}`) : missed && h("span.cost.missed", "miss");
  const line = [h("span.text", news(verdict)), figure];
  if (!step.events.some((event) => event.kind !== "heading")) return h(".entry", attributes, h("p.line", line));

  const id = `${step.number} ${step.seed} ${place}`;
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
