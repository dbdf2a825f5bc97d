// The GM's last word on one fighter, and bringing in more. Each is one step, which undo takes back.

import { get } from "../api.js";
import { $, given, h, icon } from "../dom.js";
import { capital } from "../format.js";
import { takeFilesQuietly } from "../kept/dropping.js";
import { library } from "../library.js";
import { complain, dialog, dropZone, field } from "../parts.js";
import { seatAttributes, seatLine, sideColours } from "../seats.js";
import { address, attempt, fight, seatOf, step } from "./fight.js";

const quoted = (value) => (/[="]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);

function phrase(verb, item, words = {}) {
  const said = Object.entries(words).filter(([, value]) => value).map(([word, value]) => `${word}=${quoted(value)}`);
  return [verb, quoted(item), ...said].filter(Boolean).join(" ");
}

export async function overrule(name) {
  const card = await get(`${address}/fighter?name=${encodeURIComponent(name)}`).catch(complain);
  if (!card || $("dialog")) return;
  const { game, name: _, state, warnings, ...sheet } = card.fields;
  const seat = seatOf(name);
  const take = (...request) => (box.close(), step(...request));
  const problem = h("p.error", { role: "alert" });
  // The form stays until its step is taken, so that a slip costs nothing that was typed or ticked.
  const rule = async (said, target = name) => {
    if (box.ariaBusy === "true") return;
    box.ariaBusy = "true";
    await attempt("gm", { do: said, target }).then(() => box.close(), (error) => (problem.textContent = capital(error.message)));
    box.ariaBusy = "false";
    if (box.open) problem.scrollIntoView({ block: "nearest" });
  };
  const clear = (effect) => h("button.compact", { onclick: () => rule(phrase("clear", effect.name)) }, icon("close"), `End ${effect.name}`);
  const box = dialog(name,
    h(".seat.bare", seatAttributes(seat, null, sideColours(fight.board.order)), seatLine(seat).slice(1)),
    problem,
    harmForm(seat, rule),
    effectForm(rule),
    setForm(seat, sheet, rule),
    sheetList(sheet),
    h(".row.ruled",
      seat.effects.map(clear),
      h("button.push", { onclick: () => take("duplicate", { name }) }, icon("copy"), "Duplicate"),
      h("button.danger", { onclick: () => take("remove", { name }) }, "Remove")));
  $("input", box).focus();
}

function form(onSubmit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit(new FormData(event.target, event.submitter));
  };
  return h("form.ruled.stack.tight", { onsubmit, autocomplete: "off" }, content);
}

const wide = (label, control) => h("label.field.wide", h("span", label), control);
const number = (name, more) => h("input", { type: "number", name, ...more });

function harmForm({ name, standing }, rule) {
  const submit = (data) => {
    const words = data.get("verb") === "damage" ? { armor: data.get("armor"), where: data.get("where") } : { revive: standing === "dead" && "true" };
    rule(phrase(data.get("verb"), data.get("amount"), words), [name, ...data.getAll("also")]);
  };
  const others = fight.board.order.filter((seat) => seat.name !== name && seat.standing !== "dead");
  const armor = h("input", { type: "checkbox", name: "armor", value: "true" });
  // A blast meets each one's armour, unless the GM then says that it does not.
  const asBlast = () => (armor.checked = true);
  return form(submit,
    h(".row.fields",
      wide("Amount or dice", h("input", { name: "amount", required: true, placeholder: "12, or 3d6" })),
      field("Where", h("input.short", { name: "where", placeholder: "As usual" })),
      h("button.primary", { name: "verb", value: "damage" }, "Damage"),
      h("button", { name: "verb", value: "heal" }, standing === "dead" ? "Revive and heal" : "Heal")),
    h("label.check", armor, "Armour counts, and so does all else that a hit brings"),
    others.length > 0 && h("details", h("summary.muted", "Others too, with the same roll, as from a grenade"),
      h(".row.also", { onchange: (event) => event.currentTarget.querySelectorAll(":checked").length === 1 && event.target.checked && asBlast() }, others.map((seat) => h("label.check", h("input", { type: "checkbox", name: "also", value: seat.name }), seat.name)))));
}

function effectForm(rule) {
  const submit = (data) => {
    const [attack, defence] = ["attack", "defence"].map((roll) => (Number(data.get(roll)) ? data.get(roll) : ""));
    rule(phrase(attack || defence ? "modifier" : "condition", data.get("name"), { attack, defence, rounds: data.get("rounds"), seen: String(data.has("seen")) }));
  };
  return form(submit, h(".row.fields",
    wide("Condition or modifier", h("input", { name: "name", required: true, placeholder: "smoke, on fire" })),
    field("Attack", number("attack")), field("Defence", number("defence")), field("Rounds", number("rounds", { min: 1 })),
    h("button", "Add")),
    h("label.check", h("input", { type: "checkbox", name: "seen", checked: true }), "The players see its name"));
}

const sheetList = (sheet) =>
  h("details", h("summary.muted", "The sheet"),
    h("dl.sheet-values.small", leaves(sheet).map(([path, value]) => h("div", h("dt.muted", path.replaceAll(/[._]/g, " ")), h("dd", value)))));

function setForm(seat, sheet, rule) {
  const place = { initiative: seat.initiative, side: seat.side };
  const values = new Map(leaves({ ...fight.board.fighters[seat.name], ...place, sheet }));
  const value = h("input", { name: "value" });
  const which = h("input", { name: "field", list: "settable", required: true, pattern: "[^\\s=]+", placeholder: "Choose or type its name" });
  which.addEventListener("input", () => (value.value = values.get(which.value) ?? value.value));
  const submit = () =>
    rule(which.value === "initiative" ? phrase("initiative", value.value) : phrase("set", "", { [which.value]: value.value || "default" }));
  return form(submit, h(".row.fields",
    wide("Set any value", which),
    h("datalist", { id: "settable" }, [...values].map(([path, now]) => h("option", { value: path }, `now ${now === "" ? "none" : now}`))),
    field("To", h("span.short", value)),
    h("button", "Set")));
}

/** Dotted paths and their values as text. A list of tables counts from 1. */
const leaves = (table, prefix = "") =>
  Object.entries(table).flatMap(([key, value]) => {
    const path = prefix + (Array.isArray(table) ? Number(key) + 1 : key);
    const isTable = [value].flat().some((member) => member?.constructor === Object);
    return isTable ? leaves(value, `${path}.`) : [[path, [value ?? ""].flat().join(", ")]];
  });

dropZone("", async (files) => (await takeFilesQuietly(files)).some((read) => read.fighters[0]?.game === given.game) && !$("dialog") && addFighter());

export async function addFighter() {
  const game = (await get("/games")).games.find(({ id }) => id === given.game);
  const foesFirst = fight.board.order.toSorted((one, other) => one.player - other.player);
  const sides = [...new Set(foesFirst.map((seat) => seat.side))];
  const side = h("select", sides.map((name) => h("option", { value: name }, name)));
  const count = number("count", { min: 1, max: 50, value: 1 });
  const add = (card) => {
    box.close();
    step("add", { fighter: card.uid ? `my:${card.uid}` : card.fields, side: side.value, count: count.valueAsNumber || 1 });
  };
  const area = h(".stack", h(".row.fields", wide("On the side", side), field("How many", count)));
  const list = library({
    game: () => game,
    buttons: (card) => h("button.compact", { "aria-label": `Add ${card.name}`, onclick: () => add(card) }, icon("plus"), "Add"),
    area,
  });
  area.append(list.element);
  list.draw();
  const box = dialog("Add a fighter", area);
}
