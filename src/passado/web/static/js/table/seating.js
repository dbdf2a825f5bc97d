// The GM's arrangements for the players: what they are shown, the code that gives them a seat, and who has one.

import { request } from "../api.js";
import { $, fill, given, h, icon } from "../dom.js";
import { complain, copy, dialog } from "../parts.js";
import { address, adoptSeating, arrange, fight, on, step } from "./fight.js";

on("seating", () => {
  const { seated } = fight.seating;
  $("#share .count").textContent = seated.length ? ` (${seated.length})` : "";
  if ($("#arrangements")) draw();
});
on("board", () => $("#arrangements") && draw());

export function share() {
  dialog("Players", h(".stack", { id: "arrangements" }));
  draw();
}

function draw() {
  const { pinned, hidden, players_link: watchLink } = fight.seating;
  fill(
    $("#arrangements"),
    h(
      ".stack.tight",
      check("pinned", "Pin this fight, to show it on the players’ view and the seats"),
      check("hidden", "Hide this fight from the players"),
      check("odds", "Show odds on the seats, from which enemies’ numbers can be worked out"),
    ),
    playersSides(),
    h(".stack.ruled", h("h3", "Seats"), !given.shared && localOnly(), pinned && !hidden ? seats() : unpinned()),
    given.shared && addresses(),
    h(
      ".stack.tight.ruled",
      h("h3", "The read-only view"),
      h(".row", link(watchLink, "The players’ link"), h("a.button", { href: "/players", target: "_blank" }, "Open")),
    ),
  );
}

function playersSides() {
  /** @type {{side: string, player: boolean}[]} */
  const order = fight.board.order;
  const sides = [...new Set(order.map(({ side }) => side))];
  const theirs = sides.filter(
    (name) => fight.board.players_named && order.some(({ side, player }) => player && side === name),
  );
  const box = (/** @type {string} */ side) => {
    const onchange = () =>
      step("players", { sides: sides.filter((one) => (one === side) !== theirs.includes(one)) }).then(draw);
    return h(
      "label.check",
      h("input", { type: "checkbox", checked: theirs.includes(side), "data-key": `side ${side}`, onchange }),
      side,
    );
  };
  return h(
    ".stack.tight.ruled",
    h("fieldset.row", h("legend", h("b", "The sides that players run, and see the numbers of")), sides.map(box)),
    !theirs.length && h("p.notice.small", "Until you tick one, the players see no numbers and can take no seat."),
  );
}

function addresses() {
  const { address: chosen, addresses: offered } = fight.seating;
  const option = (/** @type {[string, string]} */ [value, network]) =>
    h("option", { value, selected: value === chosen }, network ? `${value} (${network})` : value);
  const select = h(
    "select",
    { "data-key": "address", onchange: () => arrange({ address: select.value }).catch(complain) },
    Object.entries(offered).map(option),
  );
  return h(
    ".stack.tight.ruled",
    h("label.row", h("b", "This computer’s address"), select),
    h(
      "p.muted.small",
      "If a phone cannot connect, put it on the same Wi-Fi as this computer, and try another address. ",
      `Then let Python, or port ${location.port || 80}, through this computer’s firewall for private networks.`,
    ),
  );
}

const localOnly = () =>
  h(
    "p.notice.small",
    "These links work on this computer only. For phones, start with ",
    h("code", "passado serve --host 0.0.0.0"),
    ".",
  );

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
  const names = new Set([
    ...order.filter(({ player }) => player && fight.board.players_named).map(({ name }) => name),
    ...seated,
  ]);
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
