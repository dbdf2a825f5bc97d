// A fight whose initiative is still to be rolled: the time for seats, an ambush, and points such as LUCK.

import { $, fill, given, h } from "../dom.js";
import { field } from "../parts.js";
import { fight, isSeated, on, pointsLeft, step } from "./fight.js";

on("board", draw);
on("seating", () => fight.board && draw());

/** What the form was last drawn for. While that stands, it keeps whatever has been chosen in it. */
let drawn = "";

function draw() {
  const { round, question, revision } = fight.board;
  const about = JSON.stringify([revision, fight.seating.seated]);
  if (about === drawn) return;
  drawn = about;
  /** @type {{name: string, side: string}[]} */
  const order = fight.board.order;
  if (round || question || fight.board.unordered) return fill($("#opening"));

  const sides = [...new Set(order.map(({ side }) => side))];
  const ambush = h(
    "select",
    h("option", { value: "" }, "Nobody"),
    sides.map((side) => h("option", { value: side }, side)),
  );
  const alert = h("input", { type: "checkbox" });
  const spenders = order
    .map(({ name }) => name)
    .filter((name) => given.reserve_on_initiative && pointsLeft(name) && !isSeated(name))
    .map((name) => ({ name, input: h("input", { type: "number", min: 0, max: pointsLeft(name), placeholder: 0 }) }));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const spending = spenders.filter(({ input }) => input.valueAsNumber);
    step(
      "begin",
      {
        ambush: ambush.value || null,
        alert: alert.checked,
        spend: Object.fromEntries(spending.map(({ name, input }) => [name, input.valueAsNumber])),
      },
      { defences: "seats" },
    );
  };
  fill(
    $("#opening"),
    h(
      "form.stack",
      { onsubmit },
      h("p.muted", "Players who take their seats first, under Players, roll their own initiative."),
      given.ambushes &&
        h(".row.fields", field("An ambush by", ambush), h("label.check", alert, "The others are alert")),
      spenders.length > 0 &&
        h(
          ".row.fields",
          spenders.map(({ name, input }) => field(`${name}’s ${given.reserve} (${pointsLeft(name)} left)`, input)),
        ),
      h(".row", h("button.primary", "Roll initiative")),
    ),
  );
}
