// A fighter's form, built from the server's description of the game's fields, and checked as it is typed in.

import { latestOnly, post, wasAborted } from "../api.js";
import { patiently } from "../connection.js";
import { $, debounce, fill, h, icon } from "../dom.js";
import { capital } from "../format.js";
import { complain, toast } from "../parts.js";
import { asText, control, isTable } from "./controls.js";
import { facts } from "./facts.js";
import { dotted, valueAt, withValue } from "./paths.js";

const PAUSE = 140;
let forms = 0;

const isSection = (field) => field.kind === "table" || field.kind === "list";
const singular = (label) => label.replace(/s$/, "");

export class FighterForm {
  element = h(".sheet");
  /** The name's input, for the page to place. */
  name = h("input.name", { "aria-label": "Name", maxlength: 100, autocomplete: "off", spellcheck: "false", "data-path": "name" });
  #error = h("p.error", { id: `error-${++forms}`, role: "alert" });
  #nextSignal = latestOnly();
  #checkSoon = debounce(() => this.check(true), PAUSE);
  #faulty = null;
  /** Each is given what `show` says, to fill in a part of the form. */
  #followers = [];

  /** `onChecked(sheet, edited)` hears what POST /sheet gave, or null while a field is at fault. */
  constructor(form, fields, { rules = () => ({}), onChecked, onEdit }) {
    Object.assign(this, { form, fields, rules, onChecked, onEdit });
    this.name.value = fields.name ?? "";
    this.name.placeholder = form.fields.find((field) => field.key === "name").default;
    this.name.addEventListener("input", () => this.#set(["name"], this.name.value.trim() || undefined));
    this.#draw();
  }

  async check(edited = false) {
    try {
      const signal = this.#nextSignal();
      const sheet = await patiently(() => post("/sheet", { fighter: this.fields, rules: this.rules() }, { signal }));
      this.#clearFault();
      for (const follow of this.#followers) follow(sheet.show);
      this.onChecked(sheet, edited);
    } catch (error) {
      if (wasAborted(error) || error.status !== 422) return complain(error);
      this.#showFault(error);
      this.onChecked(null, edited);
    }
  }

  /** Nothing more is heard from a form that has left the page. */
  close() {
    this.onChecked = () => {};
  }

  #set(path, value) {
    this.fields = withValue(this.fields, path, value);
    this.#nextSignal();
    this.#checkSoon();
    this.onEdit?.(this.fields);
  }

  rename(name) {
    this.name.value = name;
    this.#set(["name"], name);
  }

  /** Change a whole field, as a button does. */
  replace(key, value) {
    this.#set([key], value);
    this.#draw();
  }

  #draw() {
    this.#followers = [];
    const fields = this.form.fields.filter((field) => field.key !== "name");
    const [shown, folded] = this.#sort(fields.flatMap(split), []);
    const parts = (some) => [this.#grid(some.filter((field) => !isSection(field)), []), some.filter(isSection).map((field) => this.#section(field))];
    fill(this.element, parts(shown),
      folded.length > 0 && h("details.rare",
        h("summary", h("b", "More "), h("span.muted", folded.map((field) => field.label).join(", "))),
        h(".sheet", parts(folded))));
  }

  /** The fields to show at once, which are the common ones and any that this fighter gives; and the rest. */
  #sort(fields, above) {
    const given = (field) => {
      const value = valueAt(this.fields, [...above, field.key]);
      return field.whole ? isTable(value) : value !== undefined && !(field.fields && isTable(value) && !isSection(field));
    };
    const shown = fields.filter((field) => field.common || given(field));
    return [shown, fields.filter((field) => !shown.includes(field))];
  }

  #grid(fields, above) {
    return fields.length > 0 && h(".cells", fields.map((field) => this.#cell(field, [...above, field.key])));
  }

  #cell(field, path) {
    const value = valueAt(this.fields, path);
    if (isSection(field)) return this.#section(field, path);
    const cell = control(field, field.fields && isTable(value) ? undefined : value, (typed) => {
      this.#spread(path.slice(0, -1));
      this.#set(path, typed);
      if (field.fields) for (const part of this.#inputsIn(path)) part.value = "";
    });
    const input = $("input:not([type]), select", cell) ?? cell;
    input.dataset.path = dotted(path);
    if (input.matches("input")) {
      this.#followers.push((shown) => {
        const usual = valueAt(shown, path);
        const isSplit = field.fields && isTable(valueAt(this.fields, path));
        input.placeholder = isSplit ? "" : asText((isTable(usual) ? null : usual) ?? field.default);
        if (isSplit && document.activeElement !== input) input.value = "";
      });
    }
    return cell;
  }

  #inputsIn(path) {
    return this.element.querySelectorAll(`input[data-path^="${dotted(path)}."]`);
  }

  /** When one number is about to become a table, it moves to the table's first field, and so is not lost. */
  #spread(path) {
    const number = valueAt(this.fields, path);
    if (typeof number !== "number") return;
    const [first] = this.#inputsIn(path);
    if (first !== document.activeElement) first.value = number;
    this.#set([...path, first.dataset.path.split(".").at(-1)], number);
  }

  #section(field, path = [field.key]) {
    if (field.kind === "table") return this.#table(field, path, h("h3", capital(field.label)));
    const members = valueAt(this.fields, path) ?? [];
    const add = () => this.#restructure([...path, members.length], field.blank, [...path, members.length]);
    return h(".part", { "data-path": dotted(path) },
      h("header", h("h3", capital(field.label)),
        h("button.quiet.compact.muted", { type: "button", onclick: add, "data-add": dotted(path) }, icon("plus"), `Add ${singular(field.label)}`)),
      members.map((_, place) => this.#member(field, path, place)));
  }

  /** Its rare fields follow the common ones when asked for. */
  #table(field, path, heading, ...buttons) {
    const [shown, folded] = this.#sort(field.fields, path);
    const rare = h(".more", { hidden: true }, folded.map((one) => this.#cell(one, [...path, one.key])));
    const toggle = h("button.quiet.compact.muted.unfold", {
      type: "button",
      "aria-expanded": false,
      "aria-label": `${folded.length} more in ${dotted(path).replaceAll(".", " ")}`,
      onclick: () => toggle.setAttribute("aria-expanded", !(rare.hidden = !rare.hidden)),
    }, `${folded.length} more`);
    return h(".part", { "data-path": dotted(path), role: "group", "aria-label": dotted(path).replaceAll(".", " ") },
      h("header", heading, folded.length > 0 && toggle, buttons),
      h(".cells", shown.map((one) => this.#cell(one, [...path, one.key])), rare));
  }

  #member(list, above, place) {
    const path = [...above, place];
    const what = `${singular(list.label)} ${place + 1}`;
    const named = list.fields.find((field) => field.key === "name");
    const heading = named ? this.#cell({ ...named, label: `Name of ${what}` }, [...path, "name"]) : h("b", capital(what));
    const button = (symbol, label, onclick) =>
      h("button.quiet.compact.muted", { type: "button", "aria-label": label, title: label, onclick }, icon(symbol));
    const members = () => valueAt(this.fields, above);
    const toFirst = () => this.#restructure(above, [members()[place], ...members().toSpliced(place, 1)], [...above, 0]);
    const remove = () => {
      const removed = members()[place];
      this.#restructure(path, undefined, above);
      toast(`Removed ${removed.name ?? what}.`, { action: ["Undo", () => this.#restructure(above, (members() ?? []).toSpliced(place, 0, removed), above)] });
    };
    const section = this.#table({ fields: list.fields.filter((field) => field !== named) }, path, heading,
      place > 0 && button("first", `Put ${what} first`, toFirst),
      button("trash", `Remove ${what}`, remove));
    const derived = h("div");
    this.#followers.push((shown) => {
      const isNews = (key, value) => {
        const field = list.fields.find((one) => one.key === key);
        return !field || (!field.common && value !== (valueAt(this.fields, [...path, key]) ?? field.default));
      };
      fill(derived, facts(valueAt(shown, path), isNews));
    });
    section.classList.add("member");
    section.append(derived);
    return section;
  }

  /** Adding, moving or removing a member redraws the form, and moves the focus to the part at `focus`. */
  #restructure(path, value, focus) {
    this.#set(path, value);
    this.#draw();
    const part = $(`.part[data-path="${dotted(focus)}"]`, this.element);
    this.#reveal(part);
    $("input, button", part).focus();
  }

  #reveal(part) {
    part.closest("details.rare")?.setAttribute("open", "");
    const hidden = part.closest(".more[hidden]");
    if (hidden) $(".unfold", hidden.closest(".part")).click();
  }

  /** At the field, or else at the nearest table or list that holds it. */
  #showFault({ field = "", problem, message }) {
    this.#clearFault();
    const keys = field.split(".");
    const parts = keys.map((_, cut) => $(`[data-path="${CSS.escape(keys.slice(0, keys.length - cut).join("."))}"]`, this.element));
    const part = parts.find(Boolean);
    this.#error.textContent = capital(part && part === parts[0] ? problem : message);
    this.#faulty = field === "name" ? this.name : part;
    this.#faulty?.setAttribute("aria-describedby", this.#error.id);
    if (this.#faulty?.matches("input, select")) this.#faulty.setAttribute("aria-invalid", true);
    if (!part) return this.element.prepend(this.#error);
    this.#reveal(part);
    if (part.matches(".part")) part.append(this.#error);
    else (part.closest("header") ?? part.closest(".cell")).after(this.#error);
  }

  #clearFault() {
    this.#error.remove();
    for (const name of ["aria-invalid", "aria-describedby"]) this.#faulty?.removeAttribute(name);
  }
}

/** A field that is one number or else a table of them is offered both ways. */
const split = (field) =>
  field.fields && !isSection(field)
    ? [field, { ...field, kind: "table", label: `${field.label} in detail`, common: false, whole: true }]
    : [field];
