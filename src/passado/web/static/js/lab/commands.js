// The same questions, as command lines to copy.

import { post } from "../api.js";
import { h, icon } from "../dom.js";
import { copy, dialog, download } from "../parts.js";
import { whole } from "./setup.js";

const TITLES = { odds: "The odds", duel: "The duel", simulate: "The encounter", improve: "The upgrades", playtest: "The study" };

export async function showCommands(setup, study, simulation) {
  const { encounter, ...commands } = await post("/commands", { ...whole(setup), study, simulation, budget: setup.budget.trim() || null });
  const listing = ([name, line]) => {
    const onclick = async ({ currentTarget: button }) => (await copy(line), (button.lastChild.textContent = "Copied"));
    return h(".listing",
      h(".row.spread", h("h3.eyebrow", TITLES[name]),
        h("button.quiet.compact", { type: "button", "aria-label": `Copy the ${name} command`, onclick }, icon("copy"), "Copy")),
      h("pre", line.match(/[^ ]* ?/g).map((word) => h("span", word))),
      name === "simulate" && h("button.quiet.compact", { type: "button", onclick: () => download("encounter.toml", encounter, "application/toml") }, icon("download"), "Download encounter.toml"));
  };
  dialog("In a terminal",
    h("p.muted", "Each fighter is spelt out as changes to a sample, so only the encounter needs a file."),
    Object.entries(commands).map(listing));
}
