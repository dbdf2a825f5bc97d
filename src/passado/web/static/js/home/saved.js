// The saved fights, the latest first.

import { get, latestOnly } from "../api.js";
import { $, fill, h, icon } from "../dom.js";
import { plural } from "../format.js";
import { askName, when } from "../kept/dialogs.js";
import { change, keepWounds, offer } from "../kept/items.js";
import { complain, downloadFrom, dropZone } from "../parts.js";

const FEW = 5;

export const fightLink = (id) => `/fights/${encodeURIComponent(id)}`;

/** `take(files)` is given whatever is dropped here. */
export async function drawSaved(games, takeSurvivors, take) {
  const list = h("ul");
  const search = h("input", { type: "search", placeholder: "Find a fight", "aria-label": "Find a fight", oninput: draw });
  const nextSignal = latestOnly();
  let [shown, fights] = [FEW, null];

  async function load() {
    const found = (await get("/fights", { signal: nextSignal() })).fights;
    if (JSON.stringify(found) === JSON.stringify(fights)) return;
    fights = found;
    fill($("#resume"), fights.slice(0, 1).map((fight) =>
      h("a.panel", { href: fightLink(fight.id) }, h("span.eyebrow", "Carry on"), h("span.who", about(fight)), icon("next"))));
    draw();
  }

  function draw() {
    const words = search.value.toLowerCase().split(/\s+/);
    const wanted = fights.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
    const showAll = () => ((shown = Infinity), draw());
    search.hidden = fights.length <= FEW && !search.value;
    fill(list,
      wanted.slice(0, shown).map(line),
      wanted.length > shown && h("li", h("button.quiet.compact.muted", { onclick: showAll }, `Show all ${wanted.length}`)),
      !wanted.length && h("li.muted", fights.length ? "No fight by that name." : "None yet. A fight is saved after every step, so you can stop at any time."));
  }

  async function remove({ uid, name }) {
    await change("DELETE", fightLink(uid));
    offer(`${name} is in the bin.`, "Undo", () => change("POST", `${fightLink(uid)}/undelete`));
  }

  const rename = async ({ uid, name }) => askName("Rename the fight", name, (typed) => change("PATCH", fightLink(uid), { name: typed }));
  const save = async ({ uid, name }) => downloadFrom(`${fightLink(uid)}/export`, `${name}.json`);

  function about(fight) {
    const title = games.find((game) => game.id === fight.game)?.title ?? fight.game;
    return [h("b", fight.name), h("span.muted.small", `${title} · ${plural(fight.steps, "step")} · ${when(fight.changed)}`)];
  }

  function line(fight) {
    const tool = (verb, symbol, act, title = verb) =>
      h("button.quiet.compact.muted", { "aria-label": `${verb} ${fight.name}`, title, onclick: () => act(fight).catch(complain) }, icon(symbol));
    return h("li",
      h("a.who", { href: fightLink(fight.id) }, about(fight)),
      h("button.quiet.compact", { "aria-label": `Survivors of ${fight.name}`, title: "Take the survivors into a new fight", onclick: () => takeSurvivors(fight.uid) }, "Survivors"),
      tool("Keep the wounds of", "shelf", ({ uid }) => keepWounds(uid), "Keep the players’ wounds in the library"), tool("Rename", "edit", rename), tool("Export", "download", save), tool("Delete", "trash", remove));
  }

  search.hidden = true;
  fill($("#saved"), h(".row.spread", h("h2", "Saved fights"), dropZone("Import a fight", take, $("#saved"))), search, list);
  addEventListener("kept", () => load().catch(complain));
  await load();
}
