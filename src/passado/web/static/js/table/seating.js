// The GM's arrangements for the players: what they are shown, the code that gives them a seat, and who has one.

import { request } from "../api.js";
import { $, fill, given, h, icon } from "../dom.js";
import { complain, copy, dialog } from "../parts.js";
import { address, adoptSeating, arrange, fight, on } from "./fight.js";

on("seating", () => {
  const { seated } = fight.seating;
  $("#share .count").textContent = seated.length ? ` (${seated.length})` : "";
  if ($("#arrangements")) draw();
});

export function share() {
  dialog("Players", h(".stack", { id: "arrangements" }));
  draw();
}

function draw() {
  const { pinned, hidden } = fight.seating;
  const watchLink = given.players_link ?? `${location.origin}/players`;
  fill(
    $("#arrangements"),
    h(
      ".stack.tight",
      check("pinned", "Pin this fight, for the players’ view and the seats"),
      check("hidden", "Hide this fight from the players"),
      check("odds", "Show odds on the seats, from which enemies’ numbers can be worked out"),
    ),
    h(".stack.ruled", h("h3", "Seats"), pinned && !hidden ? seats() : unpinned()),
    h(
      ".stack.tight.ruled",
      h("h3", "The read-only view"),
      h(".row", link(watchLink, "The players’ link"), h("a.button", { href: "/players", target: "_blank" }, "Open")),
    ),
    !given.players_link &&
      h(
        "p.muted",
        "These links work on this computer only. For phones, start with ",
        h("code", "passado serve --host 0.0.0.0"),
        ".",
      ),
  );
}

const unpinned = () =>
  h(
    ".row.spread",
    h("p.muted", "Seats are in the pinned fight."),
    h("button.primary", { onclick: () => arrange({ pinned: true }).catch(complain) }, "Pin it and invite the players"),
  );

function seats() {
  const { seated, link: invitation } = fight.seating;
  /** @type {{name: string, player: boolean}[]} */
  const order = fight.board.order;
  const revoke = (/** @type {string} */ name) =>
    request("DELETE", `${address}/seating?name=${encodeURIComponent(name)}`, undefined).then(adoptSeating, complain);
  const line = (/** @type {string} */ name) =>
    h(
      "li.row.spread",
      h("b", name),
      seated.includes(name)
        ? h("button.compact.danger", { "aria-label": `Revoke ${name}’s seat`, onclick: () => revoke(name) }, "Revoke")
        : h("span.muted", "Free"),
    );
  const names = new Set([...order.filter(({ player }) => player).map(({ name }) => name), ...seated]);
  const code = `/api/v1${address}/seating/code.svg?v=${fight.seating.version}`;
  return [
    h(
      ".invitation",
      h("img", { src: code, alt: "A QR code of the link to a seat" }),
      h("ul.stack.tight", [...names].map(line)),
    ),
    h(".row", link(invitation, "The link to a seat")),
  ];
}

/**
 * @param {string} name
 * @param {string} text
 */
function check(name, text) {
  const onchange = () => arrange({ [name]: box.checked }).catch(complain);
  const box = h("input", { type: "checkbox", checked: fight.seating[name], "data-key": name, onchange });
  return h("label.check", box, text);
}

/**
 * @param {string} value
 * @param {string} label
 */
const link = (value, label) => [
  h("input.link", { readonly: true, value, "aria-label": label }),
  h("button", { onclick: () => copy(value, `${label} is copied.`) }, icon("copy"), "Copy"),
];
