// The sides of the fight being set up.

import { h, icon } from "../dom.js";
import { askName } from "../kept/dialogs.js";
import { keep, offer } from "../kept/items.js";
import { summary } from "../library.js";
import { orderTags } from "./orders.js";

export function sides(draft, samples) {
  const isEmpty = draft.sides.every((side) => !side.members.length);
  const example = () =>
    draft.replace(draft.sides.slice(0, 2).map((side, place) => ({
      ...side,
      fighters: samples.filter((_, number) => number % 2 === place).slice(0, 2),
    })));
  const clear = () => {
    const before = draft.sides;
    draft.replace([]);
    offer("The sides are cleared.", "Undo", () => draft.replace(before));
  };
  const quiet = (text, onclick) => h("button.quiet.compact.muted", { "data-key": "tools", onclick }, text);
  return [
    h(".sides", draft.sides.map((side, place) => sideBox(draft, side, place))),
    h(".row",
      isEmpty ? samples.length > 1 && quiet("Fill in an example", example) : quiet("Clear the sides", clear),
      draft.ready && quiet("Save as an encounter", () => askName("Save as an encounter", "", (name) => keep("encounter", { name, ...draft.body }))),
      draft.roomForSide && quiet("Add a side", () => draft.change(() => draft.addSide()))),
  ];
}

function sideBox(draft, side, place) {
  const name = h("input.name", {
    value: side.name,
    maxlength: 30,
    "aria-label": `Name of side ${place + 1}`,
    "data-key": `name ${place}`,
    oninput: () => draft.rename(side, name.value),
    onblur: () => (name.value = side.name),
  });
  const players = h("input", {
    type: "checkbox",
    checked: side.players,
    "data-key": `players ${place}`,
    onchange: () => draft.change(() => (side.players = players.checked)),
  });
  const step = (card, more, label, symbol) =>
    h("button.quiet.compact", {
      "aria-label": `${label} ${card.name}`,
      "data-key": `${label} ${place} ${card.name}`,
      onclick: () => draft.count(side, card, more),
    }, icon(symbol));
  const orders = (owner, whose) => orderTags(owner, whose, (edit) => draft.change(edit));
  const member = ({ card, count }, number) =>
    h("li",
      h(".who", h("b", card.name), h("span.muted.small", summary(card)), orders(side.members[number], card.name)),
      step(card, -1, "One less", "minus"), h("span.figure", count), step(card, 1, "One more", "plus"));
  return h(".side", { "data-side": place % 4, role: "group", "aria-label": `Side ${place + 1}` },
    h(".row", name, h("label.check", { title: "The players' view shows this side's numbers." }, players, "Players")),
    orders(side, side.name),
    side.members.length ? h("ul.members", side.members.map(member)) : h("p.empty", "Add fighters from the list."));
}
