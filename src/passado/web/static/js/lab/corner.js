// One of the two fighters, editable in place.

import { $, fill, h, icon } from "../dom.js";
import { vitals, warnings } from "../fighters/facts.js";
import { FighterForm } from "../fighters/form.js";
import { takeFilesQuietly } from "../kept/dropping.js";
import { keep } from "../kept/items.js";
import { library } from "../library.js";
import { complain, dialog, dropZone, toast } from "../parts.js";

const roomy = matchMedia("(min-width: 46rem)");

export class Corner {
  /** What POST /sheet last gave, or null until then and while a field is at fault. */
  sheet = null;
  faulty = false;

  /** `onChange()` hears of each check of the fighter, and `onPick(fields)` of another being chosen. */
  constructor(element, { rules, onChange, onPick, onRead }) {
    Object.assign(this, { element, rules, onChange, onPick, onRead });
    dropZone("", (files) => this.drop(files), element);
  }

  async drop(files) {
    for (const read of await takeFilesQuietly(files)) await this.onRead(read);
  }

  show(game, fields) {
    const state = h(".stack.tight");
    const onChecked = (sheet) => {
      [this.sheet, this.faulty] = [sheet, !sheet];
      if (sheet) fill(state, vitals(sheet.show), warnings(sheet.show.warnings, this.form));
      else $("details", this.element).open = true;
      this.onChange();
    };
    this.form?.close();
    this.form = new FighterForm(game.form, fields, { rules: this.rules, onChecked });
    [this.sheet, this.faulty] = [null, false];
    const role = this.element.getAttribute("aria-label").toLowerCase();
    const tool = (label, onclick, ...content) =>
      h("button.quiet.compact.muted", { type: "button", "aria-label": label, title: label, "data-key": label, onclick }, content);
    fill(this.element,
      h("header", h("div", this.form.name),
        tool(`Save the ${role} with your fighters`, () => this.#save(), icon("shelf")),
        tool(`Change the ${role}`, () => this.#choose(game), "Change")),
      state,
      h("details.edit", { open: roomy.matches || $("details", this.element)?.open }, h("summary", "Edit"), this.form.element));
    this.form.check();
  }

  #save() {
    if (!this.sheet) return toast("Mend the marked field first.", { bad: true });
    keep("fighter", this.sheet.card.fields).catch(complain);
  }

  #choose(game) {
    const take = (card) => {
      const { fields } = this.form;
      box.close();
      this.onPick(card.fields);
      toast(`${card.name} steps in.`, { action: ["Undo", () => this.form.fields.game === fields.game && this.onPick(fields)] });
    };
    const area = h("div");
    const list = library({
      game: () => game,
      area,
      buttons: (card) => h("button.compact", { "aria-label": `Use ${card.name}`, onclick: () => take(card) }, "Use"),
      onRead: ({ fighters: [only, ...more] }) => only?.game === game.id && !more.length && take(only),
    });
    list.draw();
    area.append(list.element);
    const box = dialog(`Choose the ${this.element.getAttribute("aria-label").toLowerCase()}`, area);
  }
}
