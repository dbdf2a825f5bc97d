// The control for one field of a fighter. What is typed goes to the server as it is, to be read as a file would be.

import { h } from "../dom.js";

const NARROW_VALUE = 4;
const WIDE_LABEL = /\S{9}|.{18}/;

let lists = 0;

export const spoken = (value) => String(value).replaceAll("_", " ");
export const isTable = (value) => value?.constructor === Object;

/** A labelled control showing `value`. It calls `set` with each new one, or with undefined for a field left out. */
export function control(field, value, set) {
  const make = { flag, choice, choices }[field.kind] ?? typed;
  const cell = make(field, value, set);
  const isNarrow = ["number", "dice"].includes(field.kind) && asText(value).length <= NARROW_VALUE && !WIDE_LABEL.test(field.label);
  cell.classList.add("cell", field.kind);
  cell.classList.toggle("wide", !isNarrow && field.kind !== "choices");
  if (field.help) cell.title = field.help;
  return cell;
}

const labelled = (field, ...content) => h("label", h("span.eyebrow", field.label), content);

function typed(field, value, set) {
  const input = h("input", {
    value: asText(value),
    placeholder: asText(field.default),
    required: field.required,
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => set(fromText(input.value.trim(), field)),
    onkeydown: (event) => field.kind === "number" && step(input, event),
  });
  if (!field.choices.length) return labelled(field, input);
  input.setAttribute("list", `choices-${++lists}`);
  return labelled(field, input, h("datalist", { id: `choices-${lists}` }, field.choices.map((name) => h("option", { value: name }))));
}

export function asText(value) {
  const members = [value ?? []].flat();
  return members.some(isTable) ? JSON.stringify(value) : members.join(", ");
}

function fromText(text, field) {
  if (!text) return undefined;
  if (field.kind === "number" && /^-?\d{1,9}$/.test(text)) return Number(text);
  try {
    return field.key !== "name" && /^[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** The arrow keys count up and down, and by tens with Shift. */
function step(input, event) {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const now = Number(input.value || input.placeholder);
  if (!by || Number.isNaN(now) || (input.list && !input.value)) return;
  event.preventDefault();
  input.value = now + by * (event.shiftKey ? 10 : 1);
  input.dispatchEvent(new Event("input"));
}

function flag(field, value, set) {
  // With no default, leaving it out lets the game decide, which is a third answer.
  if (field.default === null) return select(field, [[undefined, "usual"], [true, "yes"], [false, "no"]], value, set);
  const onchange = ({ target }) => set(target.checked === field.default ? undefined : target.checked);
  return h("label.chip", h("input", { type: "checkbox", checked: value ?? field.default, onchange }), field.label);
}

function choice(field, value, set) {
  const options = field.choices.map((name) => [name === field.default ? undefined : name, spoken(name)]);
  if (field.default === null) options.unshift([undefined, "—"]);
  return select(field, options, value === field.default ? undefined : value, set);
}

const select = (field, options, value, set) =>
  labelled(field, h("select", { onchange: ({ target }) => set(options[target.selectedIndex][0]) },
    options.map(([option, text]) => h("option", { selected: option === value }, text))));

function choices(field, value = [], set) {
  const box = (name) => {
    const onchange = ({ target }) => {
      value = target.checked ? [...value, name] : value.filter((other) => other !== name);
      set(value.length ? value : undefined);
    };
    return h("label.chip", h("input", { type: "checkbox", checked: value.includes(name), onchange }), spoken(name));
  };
  return h("fieldset", h("legend.eyebrow", field.label), h(".chips", field.choices.map(box)));
}
