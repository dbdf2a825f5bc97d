// The sides of the fight being set up.

import { h, icon } from "../dom.js";
import { doubt } from "../doubts.js";
import { askName } from "../kept/dialogs.js";
import { address, announce, change, keep, offer } from "../kept/items.js";
import { summary } from "../library.js";
import { complain } from "../parts.js";
import { coverField } from "./cover.js";
import { orderTags } from "./orders.js";

export function sides(draft, { samples, covers }) {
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
    h(".sides", draft.sides.map((side, place) => sideBox(draft, side, place, covers))),
    h(".row",
      isEmpty ? samples.length > 1 && quiet("Fill in an example", example) : quiet("Clear the sides", clear),
      draft.ready && quiet("Save as an encounter", () => askName("Save as an encounter", "", (name) => keep("encounter", { name, ...draft.body }))),
      draft.roomForSide && quiet("Add a side", () => draft.change(() => draft.addSide()))),
  ];
}

const TROUBLES = {
  binned: "In the bin, and fights as they last were.",
  erased: "No longer in your library, and fights as they last were.",
  misfit: "The encounter’s changes no longer fit this sheet.",
};

const troubled = (card, trouble) => trouble && h("span.error", TROUBLES[trouble], " ",
  trouble === "binned" && h("button.compact", { "aria-label": `Undelete ${card.name}`, onclick: () => change("POST", `${address(card.uid)}/undelete`).catch(complain) }, "Undelete"));

function sideBox(draft, side, place, covers) {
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
      "data-repeats": more > 0,
      onclick: () => draft.count(side, card, more),
    }, icon(symbol));
  const orders = (owner, whose) => orderTags(owner, whose, (edit) => draft.change(edit));
  const changes = (one) => one.card.uid && Object.keys(one.changes ?? {}).length > 0 &&
    h("span.tags", h("button.tag", { "aria-label": `Withdraw the changes to ${one.card.name}`, onclick: () => (draft.change(() => delete one.changes), announce()) },
      `own ${Object.keys(one.changes).join(", ")}`, icon("close")));
  const remove = () => {
    const before = draft.sides;
    draft.removeSide(side);
    offer(`${side.name} is removed.`, "Undo", () => draft.replace(before));
  };
  const member = ({ card, count, trouble }, number) =>
    h("li",
      h(".who", h("b", card.name), h("span.muted.small", summary(card)), doubt(card.warnings), troubled(card, trouble),
        changes(side.members[number]), orders(side.members[number], card.name)),
      step(card, -1, "One less", "minus"), h("span.figure", count), step(card, 1, "One more", "plus"));
  return h(".side", { "data-side": place % 4, role: "group", "aria-label": `Side ${place + 1}` },
    h(".row", name, h("label.check", { title: "The players' view shows this side's numbers." }, players, "Players"),
      draft.sides.length > 2 && h("button.quiet.compact.muted", { "aria-label": `Remove side ${place + 1}`, title: "Remove this side", onclick: remove }, icon("close"))),
    orders(side, side.name),
    side.members.length ? h("ul.members", side.members.map(member)) : h("p.empty", "Add fighters from the list."),
    side.members.length > 0 && covers.length > 0 && coverField(side.cover, covers, place, (cover) => draft.change(() => (side.cover = cover))));
}
