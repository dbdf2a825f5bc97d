// A game's settings as toggles: the other readings of its rules first, and then every number.

import { fill, h, icon } from "./dom.js";
import { capital } from "./format.js";
import { segmented } from "./parts.js";

const MOST_BUTTONS = 3;

const spoken = (name) => capital(name.replaceAll("_", " ").replaceAll(".", " · "));
const said = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value).replaceAll("_", " "));
const typed = (value) => [value].flat().join(", ");
const isReading = (setting) => setting.choices.length > 0 && !setting.name.includes(".");

/**
 * `changed` maps a setting's name to its value, and `onChange` hears of each new mapping.
 * If `onChange` gives a promise that fails, the reason is shown at the setting and the change is not kept.
 * `standing` names the rules that the server was started with.
 */
export function houseRules(rulebook, changed, onChange, standing = "", foot = null) {
  const [summary, readings, numbers] = [h("summary"), h("ul"), h("ul")];
  const search = h("input", { type: "search", placeholder: "Find a setting", "aria-label": "Find a setting", oninput: draw });
  const every = h("details", h("summary", "Every number"), numbers);
  const reset = h("button.quiet.compact", { type: "button", onclick: () => adopt({}).then(draw).then(() => search.focus()) }, icon("undo"), "Reset all");

  async function adopt(next) {
    const before = changed;
    changed = next;
    try {
      await onChange(next);
    } catch (error) {
      if (changed === next) changed = before;
      throw error;
    } finally {
      drawSummary();
    }
  }

  function row(setting) {
    const error = h("p.error", { role: "alert" });
    const mark = () => item.classList.toggle("changed", setting.name in changed);
    const set = async (value) => {
      const { [setting.name]: _, ...others } = changed;
      const usual = value === "" || typed(value) === typed(setting.value);
      error.textContent = "";
      await adopt(usual ? others : { ...others, [setting.name]: value }).catch((refusal) => {
        error.textContent = capital(refusal.problem ?? refusal.message);
      });
      mark();
    };
    const item = h("li",
      h("div", h("b", spoken(setting.name)), h("p.muted.small", setting.text)),
      control(setting, changed[setting.name] ?? setting.value, set),
      error);
    mark();
    return item;
  }

  function drawSummary() {
    const names = Object.keys(changed);
    reset.hidden = !names.length;
    const tags = [standing, ...names.map((name) => `${spoken(name)}: ${said(typed(changed[name]))}`)].filter(Boolean);
    fill(summary, h("b", "House rules"), tags.length ? tags.map((tag) => h("span.tag", tag)) : h("span.muted", "None"));
  }

  function draw() {
    const words = search.value.toLowerCase().split(/[\s._-]+/);
    const wanted = rulebook.settings.filter(({ name, text }) => words.every((word) => `${name} ${text}`.toLowerCase().includes(word)));
    fill(readings, wanted.filter(isReading).map(row), !wanted.length && h("li.muted", "No setting by that name."));
    fill(numbers, wanted.filter((setting) => !isReading(setting)).map(row));
    every.hidden = !numbers.firstChild;
    every.open ||= search.value !== "";
  }

  draw();
  drawSummary();
  return h("details.house-rules", { hidden: !rulebook.settings.length },
    summary, h(".row", search, reset), h(".settings", readings, every), foot);
}

function control({ name, choices, value: usual }, value, set) {
  const label = spoken(name);
  if (!choices.length) {
    const onchange = ({ target }) => set(target.value.trim());
    return h("input", { "aria-label": label, value: typed(value), placeholder: typed(usual), spellcheck: "false", onchange });
  }
  if (choices.length <= MOST_BUTTONS) return segmented(label, choices.map((choice) => [choice, said(choice)]), value, set);
  return h("select", { "aria-label": label, onchange: ({ target }) => set(choices[target.selectedIndex]) },
    choices.map((choice) => h("option", { selected: choice === value }, said(choice))));
}
