// The saved fights, the latest first.

import { get, post, request } from "../api.js";
import { $, fill, h, icon } from "../dom.js";
import { plural } from "../format.js";
import { complain, dropZone, toast } from "../parts.js";

const FEW = 5;

export const fightLink = (id) => `/fights/${encodeURIComponent(id)}`;

export async function drawSaved(games, takeSurvivors) {
  const list = h("ul");
  let shown = FEW;

  async function load() {
    const { fights } = await get("/fights");
    const showAll = () => ((shown = Infinity), load().catch(complain));
    fill($("#resume"), fights.slice(0, 1).map((fight) =>
      h("a.panel", { href: fightLink(fight.id) }, h("span.eyebrow", "Carry on"), h("span.who", about(fight)), icon("next"))));
    fill(list,
      fights.slice(0, shown).map(line),
      fights.length > shown && h("li", h("button.quiet.compact.muted", { onclick: showAll }, `Show all ${fights.length}`)),
      !fights.length && h("li.muted", "None yet. A fight is saved after every step, so you can stop at any time."));
  }

  const restore = (exported) => post("/fights/import", exported).then(load);

  async function remove({ id, name }) {
    const exported = await request("DELETE", fightLink(id));
    toast(`Deleted ${name}.`, { action: ["Undo", () => restore(exported).catch(complain)] });
    await load();
  }

  async function importFile(file) {
    const exported = await new Response(file).json().catch(() => null);
    if (exported) await restore(exported);
    else toast(`${file.name} is not an exported fight.`, { bad: true });
  }

  function about(fight) {
    const title = games.find((game) => game.id === fight.game)?.title ?? fight.game;
    const when = new Date(fight.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return [h("b", fight.name), h("span.muted.small", `${title} · ${plural(fight.steps, "step")} · ${when}`)];
  }

  function line(fight) {
    return h("li",
      h("a.who", { href: fightLink(fight.id) }, about(fight)),
      h("button.quiet.compact", { "aria-label": `Survivors of ${fight.name}`, title: "Take the survivors into a new fight", onclick: () => takeSurvivors(fight.id) }, "Survivors"),
      h("button.quiet.compact.muted", { "aria-label": `Delete ${fight.name}`, title: "Delete", onclick: () => remove(fight).catch(complain) }, icon("trash")));
  }

  async function importAll(files) {
    for (const file of files) await importFile(file).catch(complain);
  }

  fill($("#saved"), h(".row.spread", h("h2", "Saved fights"), dropZone("Import a fight", importAll, $("#saved"))), list);
  await load();
}
