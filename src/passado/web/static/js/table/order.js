// The order of turns, and the heading that says whose it is.

import { $, fill, given, h, icon } from "../dom.js";
import { doubts } from "../doubts.js";
import { keepWounds } from "../kept/items.js";
import { complain, tags } from "../parts.js";
import { counted, seatAttributes, seatLine, sideColours } from "../seats.js";
import { canPick, pick } from "./choosing.js";
import { address, fight, loadMenu, on, seatOf, unlit } from "./fight.js";
import { overrule } from "./overrule.js";
import { nextFightLink } from "./options.js";

on("board", drawOrder);
on("board", drawOutcome);
on("board", () => fill($("#doubts"), doubts(fight.board.order)));
on("menu", drawActor);

function drawOrder() {
  const { order, turn, last } = fight.board;
  const colour = sideColours(order);
  const seat = (one) =>
    h("li", h("button.seat", {
      ...seatAttributes(one, turn, colour),
      class: (one.name === last.target && last.damage) || last.asides?.some(({ name, damage }) => name === one.name && damage) ? "struck" : null,
      "data-key": one.name,
      "data-name": one.name,
      title: `${one.side}. Click to damage, heal or change.`,
      onclick: () => (canPick(one.name) ? pick(one.name) : overrule(one.name)),
    }, seatLine(one)));
  fill($("#order"), order.map(seat));
  const [list, current] = [$("#order"), $("#order [aria-current]")];
  if (current && list.scrollHeight > list.clientHeight) current.scrollIntoView({ block: "nearest" });
}

function drawOutcome() {
  const { outcome } = fight.board;
  fill($("#outcome"), outcome && h(".notice.row.spread", h("b", outcome),
    h("a.button.push", { href: `${address}/review` }, "Review"),
    h("button", { onclick: () => keepWounds(given.uid).catch(complain) }, icon("shelf"), "Keep their wounds"),
    h("a.button.primary", { href: nextFightLink }, "Take the survivors into a new fight", icon("next"))));
}

function drawActor() {
  const { board, menu, situation } = fight;
  const seat = seatOf(menu.actor);
  const actAs = (name) => {
    fight.situation = { ...unlit(), by: name };
    loadMenu();
  };
  const switcher = (name, text) => h("button.compact", { "data-key": "as", onclick: () => actAs(name) }, text);
  const waiting = board.order.filter((one) => (board.unordered ? ["up", "down"].includes(one.standing) && one.name !== menu.actor : one.waiting && ![menu.actor, board.turn].includes(one.name)));
  fill($("#actor"),
    h("p.eyebrow", [board.round && `Round ${board.round}`, board.phase, seat?.side, situation.by && !board.unordered && "held action"].filter(Boolean).join(" · ")),
    h("h2", { "data-side": seat && sideColours(board.order)(seat.side) }, menu.actor ?? (board.unordered ? "Anyone may act" : board.round ? "Nobody can act" : "Before initiative")),
    h(".row.held",
      seat && tags([...seat.conditions, ...seat.effects.map((effect) => effect.text), ...counted(seat)]),
      situation.by && !board.unordered && switcher(undefined, `Back to ${board.turn}`),
      waiting.map(({ name }) => switcher(name, `${name} acts now`))));
  $("#next").classList.toggle("primary", Boolean(seat?.spent && !board.outcome));
  $("#auto").hidden = !seat || !board.turn || seatOf(board.turn).player || Boolean(board.outcome);
  $("#advise").hidden = !seat || Boolean(board.outcome);
}
