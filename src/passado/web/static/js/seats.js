// A fighter's line in the order, for the GM and for the players.

import { h } from "./dom.js";
import { gauge, tags } from "./parts.js";

const STANDINGS = { down: "Down", out: "Out", dead: "Dead" };

/** A colour for each side, which does not change as the order does. The players' is the first. */
export function sideColours(order) {
  const named = (player) => [...new Set(order.filter((seat) => seat.player === player).map((seat) => seat.side))].sort();
  const [ours, theirs] = [named(true), named(false)];
  const sides = [ours[0] ?? theirs.shift(), ...theirs, ...ours.slice(1)];
  return (side) => sides.indexOf(side) % 4;
}

export const counted = ({ counters = [] }) => counters.map(({ label, left, most }) => (most ? `${label} ${left}/${most}` : `${label} ${left}`));

export function seatLine(seat, side) {
  const [health, ...rest] = seat.gauges;
  const others = rest.filter(({ most }) => most);
  const notes = [...seat.conditions, ...seat.effects.map((effect) => effect.text), seat.waiting, ...counted(seat)].filter(Boolean);
  return [
    h("span.title",
      h("b.name", seat.name),
      STANDINGS[seat.standing] && h("span.standing", STANDINGS[seat.standing]),
      h("span.side-name", side && seat.side),
      seat.initiative !== null && h("span.initiative.figure", { title: "Initiative" }, seat.initiative)),
    health && h("span.gauges", gauge(health), others.map(gauge)),
    tags(notes),
  ];
}

export const seatAttributes = (seat, turn, colour) => ({
  "data-side": colour(seat.side),
  "data-standing": seat.standing,
  "aria-current": seat.name === turn ? "true" : null,
});
