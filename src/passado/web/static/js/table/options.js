// What the toolbar opens: the players' link, and the options, keys and files of the fight.

import { request } from "../api.js";
import { given, h, icon } from "../dom.js";
import { keepWounds } from "../kept/items.js";
import { complain, dialog, downloadFrom, segmented } from "../parts.js";
import { address, fight, options, setOption } from "./fight.js";

export const nextFightLink = `/?after=${encodeURIComponent(given.uid)}`;

const KEYS = [
  ["1 to 9", "An action, then a target"],
  ["Esc", "Back"],
  ["T", "Chances against the next target"],
  ["N", "End the turn"],
  ["M", "Play the mooks"],
  ["U, R", "Undo, redo"],
  ["W", "The last roll’s working"],
  ["D", "Real dice"],
  ["A", "Advice"],
  ["G", "Damage, heal or change someone"],
  ["/", "Type an action"],
  ["?", "This list"],
];

export function showOptions() {
  const check = (name, text) =>
    h("label.check", h("input", { type: "checkbox", checked: options[name], onchange: (event) => setOption(name, event.target.checked) }), text);
  const who = [["players", "Players"], ["everyone", "Everyone"], ["nobody", "Nobody"]];
  const name = h("input.link", { value: fight.board.name, maxlength: 90, required: true, "aria-label": "The fight’s name" });
  const rename = (event) => {
    event.preventDefault();
    request("PATCH", address, { name: name.value })
      .then(({ id }) => location.replace(`/fights/${encodeURIComponent(id)}`), (error) => (box.close(), complain(error)));
  };
  const save = async () => downloadFrom(`${address}/export`, `${fight.board.name}.json`);
  const box = dialog("Options",
    h(".stack.tight",
      check("endTurns", "End a turn as soon as nothing is left of it"),
      check("mayMove", "But not while its fighter could still move"),
      check("realDice", "Ask for each die"),
      h(".row", "Choose a defence for", segmented("Choose a defence for", who, options.askDefence, (value) => setOption("askDefence", value))),
      h("p.muted.small", "Anyone else takes their best one. A player with a seat is always asked.")),
    h("form.row.ruled", { onsubmit: rename }, name, h("button", "Rename")),
    h(".row",
      h("a.button", { href: nextFightLink }, "Take the survivors on", icon("next")),
      h("button", { onclick: () => (box.close(), keepWounds(given.uid).catch(complain)) }, icon("shelf"), "Keep their wounds"),
      h("a.button", { href: `${address}/review` }, "Review the fight"),
      h("button", { onclick: () => save().catch(complain) }, icon("download"), "Export")),
    h("dl.keys.ruled", KEYS.map(([keys, what]) => h("div", h("dt", h("kbd", keys)), h("dd", what)))));
}
