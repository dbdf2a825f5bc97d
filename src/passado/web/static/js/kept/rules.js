// House rules from the library, and into it.

import { fill, h, icon } from "../dom.js";
import { complain, dialog, toast } from "../parts.js";
import { askName } from "./dialogs.js";
import { keep, list } from "./items.js";

/** @typedef {import("./items.js").Fields} Fields */

/**
 * Two buttons, for the foot of the house rules.
 * @param {string} game
 * @param {() => Fields} current
 * @param {(rules: Fields) => void} use
 */
export function keptRules(game, current, use) {
  function save() {
    if (!Object.keys(current()).length) return toast("Change a setting first.");
    askName("Save these house rules", "", (name) => keep("rules", { name, game, rules: current() }));
  }

  async function choose() {
    const { items } = await list({ kind: "rules", game, limit: 200 });
    const choices = h(".stack.tight");
    const box = dialog("Your house rules", choices);
    const button = (/** @type {import("./items.js").Item} */ { name, fields }) => {
      const onclick = () => {
        box.close();
        use(fields.rules);
      };
      return h("button", { onclick }, name);
    };
    fill(choices, items.length ? items.map(button) : h("p.empty", "None yet. Save some, or drop in a file of them."));
  }

  return h(
    ".row",
    h("button.quiet.compact", { type: "button", onclick: () => choose().catch(complain) }, "Use saved rules"),
    h("button.quiet.compact", { type: "button", onclick: save }, icon("shelf"), "Save these rules"),
  );
}
