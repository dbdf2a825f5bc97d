// The fight being set up. This browser keeps one for each game.

import { remembered } from "../dom.js";

const NAMES = ["Crew", "Foes", "Others", "Strangers"];

export class Draft {
  #kept;

  constructor(game, onChange) {
    this.#kept = remembered(`draft.${game}`, null);
    this.onChange = onChange;
    ({ sides: this.sides, rules: this.rules } = this.#kept.get() ?? { sides: [], rules: {} });
    this.#fillOut();
  }

  get ready() {
    return this.sides.filter((side) => side.members.length).length > 1;
  }

  get roomForSide() {
    return this.sides.length < NAMES.length;
  }

  /** The fields of an encounter. */
  get body() {
    const sides = this.sides.filter((side) => side.members.length);
    const members = (side) => side.members.map(({ card, count }) => ({ fighter: card.fields, count }));
    return {
      sides: Object.fromEntries(sides.map((side) => [side.name, members(side)])),
      players: sides.filter((side) => side.players).map((side) => side.name),
      rules: this.rules,
    };
  }

  change(edit, how) {
    edit();
    this.#kept.set({ sides: this.sides, rules: this.rules });
    this.onChange(how);
  }

  /** Add a fighter to a side, or with a negative `more` take one away. */
  count(side, card, more) {
    const same = (member) => JSON.stringify(member.card.fields) === JSON.stringify(card.fields);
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
      if (name && !this.sides.some((other) => other.name === name)) side.name = name;
    }, { renaming: true });
  }

  addSide() {
    const name = NAMES.find((unused) => !this.sides.some((side) => side.name === unused));
    this.sides.push({ name, players: !this.sides.length, members: [] });
  }

  /** Start again from sides as the API gives them: {name, players, fighters}. */
  replace(sides, rules = this.rules) {
    this.change(() => {
      const members = (fighters) => fighters.map((card) => ({ card, count: 1 }));
      this.sides = sides.map(({ name, players, fighters }) => ({ name, players, members: members(fighters) }));
      this.rules = rules;
      this.#fillOut();
    });
  }

  #fillOut() {
    while (this.sides.length < 2) this.addSide();
  }
}
