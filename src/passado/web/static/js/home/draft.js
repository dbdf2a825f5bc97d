// The fight being set up. This browser keeps one for each game.

import { remembered } from "../dom.js";
import { ordersBySide } from "./orders.js";

const NAMES = ["Crew", "Foes", "Others", "Strangers"];

const alike = (one, other) => one.toLowerCase() === other.toLowerCase();

export class Draft {
  #kept;

  constructor(game, onChange) {
    this.#kept = remembered(`draft.${game}`, null);
    this.onChange = onChange;
    ({ sides: this.sides, rules: this.rules, distance: this.distance, played: this.played } = this.#kept.get() ?? { sides: [], rules: {} });
    // A survivor's wounds were once kept in the draft.
    for (const member of this.sides.flatMap((side) => side.members).filter(({ state }) => state)) [member.changes, member.state] = [{ state: member.state }];
    this.#fillOut();
  }

  get ready() {
    return this.sides.filter((side) => side.members.length).length > 1;
  }

  get roomForSide() {
    return this.sides.length < NAMES.length;
  }

  /** The fields of an encounter, which names the library's fighters. */
  get body() {
    return this.#fields(({ card, changes }) => (card.uid ? { fighter: `my:${card.uid}`, set: changes } : { fighter: card.source?.startsWith(`${card.game}:`) ? card.source : card.fields }));
  }

  /** The same with every sheet spelt out, for someone with another library. */
  get standalone() {
    return this.#fields(({ card }) => ({ fighter: card.fields }));
  }

  #fields(spell) {
    const sides = this.sides.filter((side) => side.members.length);
    const members = (side) => side.members.map((member) => ({ ...spell(member), count: member.count, ...member.orders }));
    const players = sides.filter((side) => side.players).map((side) => side.name);
    return {
      sides: Object.fromEntries(sides.map((side) => [side.name, members(side)])),
      players: players.length || !sides.some((side) => side.undecided) ? players : null,
      rules: this.rules,
      distance: this.distance ?? null,
      cover: Object.fromEntries(sides.filter((side) => side.cover).map((side) => [side.name, side.cover])),
      ...ordersBySide(sides),
    };
  }

  change(edit, how) {
    this.played = false;
    edit();
    this.save();
    this.onChange(how);
  }

  save() {
    this.#kept.set({ sides: this.sides, rules: this.rules, distance: this.distance, played: this.played });
  }

  /** A party takes its own places. Foes stay, unless they have been fought already. */
  welcome({ sides, rules, fought }) {
    const { played } = this;
    this.change(() => {
      if (played) this.sides = [];
      for (const side of this.sides.filter(({ players }) => players)) side.members = side.members.filter(({ card }) => !(card.uid ? card.uid in fought : Object.values(fought).includes(card.name)));
      for (const side of sides) {
        const ours = this.sides.filter(({ players }) => players === side.players);
        const namesake = this.sides.some(({ name }) => alike(name, side.name));
        const home = ours.find(({ name }) => alike(name, side.name)) ?? (sides.length === 1 && ours[0]);
        if (home) home.members.push(...side.members);
        else this.sides.push({ ...side, name: namesake ? `${side.name} 2` : side.name });
      }
      this.rules = { ...rules, ...(played ? {} : this.rules) };
      this.#fillOut();
    });
  }

  /** Add a fighter to a side, or with a negative `more` take one away. */
  count(side, card, more) {
    const isCopy = (member) => member.card.uid === card.uid && JSON.stringify(member.card.fields) === JSON.stringify(card.fields);
    // Copies with different orders are listed apart, each with a card of its own.
    const same = side.members.some((member) => member.card === card) ? (member) => member.card === card : isCopy;
    this.change(() => {
      if (!side.members.some(same)) side.members.push({ card, count: 0 });
      side.members.find(same).count += more;
      side.members = side.members.filter((member) => member.count > 0);
    });
  }

  /** A name that is blank, or another side's, is not taken. */
  rename(side, typed) {
    const name = typed.trim();
    this.change(() => {
      if (name && !this.sides.some((other) => other !== side && alike(other.name, name))) side.name = name;
    }, { renaming: true });
  }

  addSide() {
    const name = NAMES.find((unused) => !this.sides.some((side) => alike(side.name, unused)));
    this.sides.push({ name, players: !this.sides.length, members: [] });
  }

  removeSide(side) {
    this.change(() => (this.sides = this.sides.filter((other) => other !== side)));
  }

  /** Start again from sides as the API gives them: {name, players}, with `fighters` or `members`. */
  replace(sides, rules = this.rules) {
    this.change(() => {
      const members = (fighters) => fighters.map((card) => ({ card, count: 1 }));
      this.sides = sides.map(({ name, players, undecided, orders, cover, fighters, members: given }) => ({ name, players, undecided, orders, cover, members: fighters ? members(fighters) : given }));
      this.rules = rules;
      this.#fillOut();
    });
  }

  #fillOut() {
    while (this.sides.length < 2) this.addSide();
  }
}
