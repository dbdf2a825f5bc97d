// The odds of one Action, and every other action and defence ranked beside it.

import { latestOnly, post, wasAborted } from "../api.js";
import { patiently } from "../connection.js";
import { $, fill, h } from "../dom.js";
import { capital, percent, share } from "../format.js";
import { columns } from "./chart.js";
import { barCell, figure, rowHead, split, table, tile } from "./figures.js";
import { phraseField } from "./phrase.js";
import { action } from "./setup.js";

const FAILURES = { miss: "Misses", defence: "Stopped by the defence", armor: "Stopped by armour" };
const MOST_EFFECTS = 5;

const harmful = (odds) => Object.entries(odds?.damage ?? {}).map(([amount, chance]) => [Number(amount), share(chance)]).filter(([amount]) => amount);

/** `change(edits)` alters the setup, and `lead(sentence, stale)` says what leads the page. */
export function oddsView({ change, lead }) {
  const nextSignal = latestOnly();
  const fields = {
    do: phraseField("Action", "do", (typed) => change({ do: typed })),
    defend: phraseField("Defence", "defend", (typed) => change({ defend: typed })),
  };
  fill($("#phrases"), fields.do.element, fields.defend.element);
  fill($("#words"), fields.do.words, fields.defend.words);

  const choose = (key, phrase) => (fields[key].set(phrase), change({ [key]: phrase }));

  function ranking(key, title, options, chosen) {
    const most = Math.max(...options.map((option) => option.mean_damage)) || 1;
    const row = (option) =>
      h("tr", { "data-chosen": option[key] === chosen },
        rowHead(h("button", { type: "button", "aria-pressed": option[key] === chosen, "data-key": `${key} ${option[key]}`, onclick: () => choose(key, option[key]) }, option[key])),
        figure(percent(option.hit)), figure(option.mean_damage.toFixed(2)),
        option.mean_damage ? barCell(option.mean_damage / most) : h("td.meter.muted.small", Object.keys(option.effects)[0]),
        figure(percent(option.down)));
    return options.length > 1 && h(".ranking", table([title, ">Hit", ">Damage", "(Compared)", ">Drop"], options.map(row)));
  }

  function draw(found, { form }) {
    const { odds, refusal, options, defences, rulings } = found;
    const given = rulings.join(", ");
    for (const note of document.querySelectorAll(".unruled")) note.textContent = given && `This does not follow ${given}, which is for the odds alone.`;
    const update = (key, offered, verbs, common) =>
      fields[key].update({ chosen: odds?.[key], offered: offered?.map((option) => option[key]), refusal: refusal?.field === key ? refusal.error : null, verbs, common });
    update("do", options, form.verbs, form.scene);
    update("defend", defences, form.defences, form.scene.filter(({ name }) => name === "mod"));
    lead(found.sentence ?? capital(refusal.error), !odds);
    fill($("#outcome"), odds && outcome(odds, found.before));
    fill($("#rankings"),
      given && h("p.muted.small", `Both rankings follow ${given}, in each row that shows it.`),
      ranking("do", "Options, best first", options, odds?.do),
      odds && ranking("defend", `${odds.defender}'s defences`, defences, odds.defend));
  }

  return {
    reset: (setup) => Object.entries(fields).forEach(([key, field]) => field.set(setup[key])),
    stop: nextSignal,
    async ask(setup, game) {
      try {
        const signal = nextSignal();
        draw(await patiently(() => post("/compare", action(setup), { signal })), game);
      } catch (error) {
        if (wasAborted(error)) return;
        if (error.status === undefined) throw error;
        lead(capital(error.message), true);
        for (const id of ["#outcome", "#rankings"]) fill($(id));
      }
    },
  };
}

function outcome(odds, before) {
  const compared = (label, spell) =>
    tile(label, spell(odds), before && (spell(before) === spell(odds) ? "unchanged" : `was ${spell(before)}`));
  const through = Math.max(0, share(odds.hit) - share(odds.stopped.armor));
  const fates = [
    { kind: "through", label: odds.mean_damage ? "Gets through" : "Succeeds", share: through },
    ...["armor", "defence", "miss"].map((kind) => ({ kind, label: FAILURES[kind], share: share(odds.stopped[kind]) })),
  ].filter((fate) => fate.share > 1e-12);
  const chances = harmful(odds);
  const effects = Object.entries(odds.effects).map(([name, chance]) => h("span.tag", `${name} `, h("b", percent(chance))));
  return [
    odds.reminders.map((text) => h("p.notice.small", text)),
    h("dl.tiles",
      compared(odds.blows > 1 ? "First blow hits" : "Hits", (one) => percent(one.hit)),
      compared("Mean damage", (one) => one.mean_damage.toFixed(2)),
      compared("No damage", (one) => percent(one.damage[0])),
      compared("Drops them", (one) => percent(one.down))),
    h(".stack.tight", split(fates),
      h("ul.legend", fates.map((fate) => h("li", { "data-kind": fate.kind }, `${fate.label} `, h("b", percent(fate.share)))),
        before && chances.length > 0 && h("li.was", "Without the house rules"))),
    chances.length > 0 && columns({
      title: odds.blows > 1 ? `Damage over ${odds.blows} blows` : "Damage",
      chances,
      before: harmful(before),
      mean: odds.mean_damage / (1 - share(odds.damage[0])),
      unit: "damage",
    }),
    effects.length > 0 && h(".tags", effects.splice(0, MOST_EFFECTS),
      effects.length > 0 && h("details.small", h("summary.muted", `${effects.length} rarer`), h(".tags", effects))),
  ];
}
