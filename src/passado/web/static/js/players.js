// The players' view. All that it knows comes from /api/v1/players, which holds no enemy's numbers.

import { get } from "./api.js";
import { $, fill, given, h } from "./dom.js";
import { news } from "./format.js";
import { seatAttributes, seatLine, sideColours } from "./seats.js";
import { follow } from "./stream.js";

const LOOK_FOR_A_NEW_FIGHT = 3000;

function draw(view) {
  const colour = sideColours(view.order);
  const sideOf = (name) => view.order.filter((seat) => seat.name === name).map((seat) => colour(seat.side))[0];
  const told = view.log.filter((line) => line.kind !== "next").reverse();
  $("#fight").textContent = view.name;
  fill($("#now"),
    h("p.eyebrow", `Round ${view.round}`),
    h("h1", view.outcome || (view.turn ? [h("span.who-acts", { "data-side": sideOf(view.turn) }, view.turn), "’s turn"] : "Nobody can act")));
  fill($("#order"), view.order.map((seat) => h("li", h(".seat", seatAttributes(seat, view.turn, colour), seatLine(seat, true)))));
  fill($("#log"), told.map((line) => h("li.entry", { "data-side": sideOf(line.actor) }, h("p.line", news(line.told)))));
}

const watch = (id) => follow(`/players/${encodeURIComponent(id)}/stream`, draw);

async function watchTheLatest(watched = { id: null }) {
  const { id } = await get("/players").catch(() => watched);
  if (id !== watched.id) {
    watched.stop?.();
    watched = { id, stop: id && watch(id) };
  }
  setTimeout(watchTheLatest, LOOK_FOR_A_NEW_FIGHT, watched);
}

if (given.id) watch(given.id);
else watchTheLatest();
