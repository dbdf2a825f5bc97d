// A field for an action or a defence, with a control for each word that its verb takes.

import { debounce, fill, h } from "../dom.js";
import { spoken } from "../fighters/controls.js";
import { capital } from "../format.js";

const PAUSE = 250;

const pattern = (name) => new RegExp(`\\s+${name}=("[^"]*"|\\S*)`, "i");
const wordIn = (phrase, name) => phrase.match(pattern(name))?.[1] ?? "";
const withWord = (phrase, name, value) => phrase.replace(pattern(name), "") + (value ? ` ${name}=${value.includes(" ") ? `"${value}"` : value}` : "");

/** Left empty, the field shows what the engine chose. `onChange` hears the phrase, or null. */
export function phraseField(label, id, onChange) {
  const tell = () => onChange(input.value.trim() || null);
  const input = h("input", {
    id, list: `${id}-offers`, maxlength: 500, autocomplete: "off", spellcheck: "false", "aria-describedby": `${id}-error`, oninput: debounce(tell, PAUSE),
  });
  const [offers, error, words] = [h("datalist", { id: `${id}-offers` }), h("p.error", { id: `${id}-error`, role: "alert" }), h(".cells")];
  const phrase = () => input.value.trim() || input.placeholder;

  function wordControl(word) {
    const value = wordIn(phrase(), word.name);
    const onchange = ({ target }) => ((input.value = withWord(phrase(), word.name, target.value.trim())), tell());
    const attributes = { "data-key": `${id} ${word.name}`, "aria-label": `${label} ${spoken(word.name)}`, onchange };
    const choices = word.kind === "flag" ? ["true"] : word.kind === "choice" ? word.choices : null;
    const control = choices
      ? h("select", attributes, ["", ...choices].map((choice) => h("option", { value: choice, selected: choice === value }, { "": "—", true: "yes" }[choice] ?? spoken(choice))))
      : h("input", { ...attributes, value, placeholder: word.usual[0] ? `${word.usual[0]}…` : "" });
    return h(word.kind === "choice" || /[^_]{9}|.{11}/.test(word.name) ? "label.cell.wide" : "label.cell", { title: word.help }, h("span.eyebrow", spoken(word.name)), control);
  }

  return {
    element: h(".stack.tight", h("label.field", h("span", label), input), offers, error),
    words,
    set: (typed) => (input.value = typed ?? ""),
    /** `chosen` is the phrase that the odds are for, and `common` the words that any verb takes. */
    update({ chosen, offered, refusal, verbs, common }) {
      if (chosen) input.placeholder = chosen;
      input.setAttribute("aria-invalid", Boolean(refusal));
      error.textContent = capital(refusal ?? "");
      if (offered) fill(offers, offered.map((value) => h("option", { value })));
      const verb = verbs.find(({ name }) => name === phrase().split(" ")[0].toLowerCase());
      fill(words, [...(verb?.words ?? []), ...common].map(wordControl));
    },
  };
}
