// The same questions, as command lines to copy.

import { post } from "../api.js";
import { h, icon } from "../dom.js";
import { copy, dialog } from "../parts.js";
import { whole } from "./setup.js";

const TITLES = { odds: "The odds", duel: "The duel", improve: "The upgrades", playtest: "The study" };

export async function showCommands(setup, study) {
  const commands = await post("/commands", { ...whole(setup), study });
  const listing = ([name, line]) => {
    const onclick = async ({ currentTarget: button }) => (await copy(line), (button.lastChild.textContent = "Copied"));
    return h(".listing",
      h(".row.spread", h("h3.eyebrow", TITLES[name]),
        h("button.quiet.compact", { type: "button", "aria-label": `Copy the ${name} command`, onclick }, icon("copy"), "Copy")),
      h("pre", line.split(/(?<= )/).map((word) => h("span", word))));
  };
  dialog("In a terminal",
    h("p.muted", "Each fighter is spelt out as changes to a sample, so these need no files."),
    Object.entries(commands).map(listing));
}
