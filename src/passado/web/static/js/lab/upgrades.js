// What the attacker should buy or learn next against this defender.

import { post } from "../api.js";
import { $, h } from "../dom.js";
import { percent, plural } from "../format.js";
import { complain, toast } from "../parts.js";
import { errand } from "./errand.js";
import { barCell, estimate, figure, notes, points, rowHead, table } from "./figures.js";

const METHODS = {
  exact: "Each duel is solved exactly, with best play. ",
  mixed: "Figures without a margin are solved exactly, with best play. The rest are sampled. ",
  sampled: "Each purchase is sampled. ",
};

const price = (cost, currency) => `${cost.toLocaleString("en")} ${currency}`;
const gain = (share, margin) => [`${share < 0 ? "−" : "+"}${points(Math.abs(share))}`, margin > 0 && h("span.muted.small", ` ±${points(margin)}`)];

/** `replace(fields)` puts a changed attacker in the lab. */
export function upgradesView({ replace }) {
  const form = $("#upgrades-form");
  const work = errand($("#upgrades-result"), () => $("button", form).focus());
  let asked;

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    work.run("/improve", { ...asked, budget: form.elements.budget.value.trim() || null }, report);
  });

  async function buy({ name, changes }) {
    const { a, rules } = asked;
    const sheet = await post("/sheet", { fighter: a, set: changes, rules });
    replace(sheet.card.fields);
    $("button", form).focus();
    toast(`${sheet.card.name} now has ${name}.`, { action: ["Undo", () => replace(a)] });
  }

  function report(found) {
    const clear = found.purchases.filter((purchase) => purchase.rank);
    const unclear = found.purchases.filter((purchase) => !purchase.rank);
    const [best] = clear;
    const row = (purchase) =>
      h("tr",
        rowHead(purchase.name, purchase.value_rank?.[0] === 1 && [" ", h("span.tag", "best value")]),
        figure(price(purchase.cost, purchase.currency)), figure(percent(purchase.win)), figure(gain(purchase.gain, purchase.margin)),
        barCell(purchase.rank ? purchase.gain / best.gain : 0),
        figure(h("button.compact", { type: "button", "aria-label": `Try ${purchase.name}`, onclick: () => buy(purchase).catch(complain) }, "Try")));
    const listed = (purchases) => table(["Purchase", ">Cost", ">Wins", ">Gain", "(Compared)", "(Try)"], purchases.map(row));
    const now = estimate({ value: found.win, margin: found.margin });
    const { basket, method, sampled_tactics: tactics } = found;
    return [
      h("p.verdict", best ? [`${best.name} takes ${found.fighter}'s chance of winning from `, now, ` to ${percent(best.win)}.`] : [`Nothing clearly improves on ${found.fighter}'s `, now, "."]),
      basket && h("p.notice", h("b", "Best for the budget: "),
        `${basket.names.join(", ")}, for ${Object.entries(basket.cost).map(([currency, cost]) => price(cost, currency)).join(" and ")}, wins ${percent(basket.win)}.`),
      best && listed(clear),
      unclear.length > 0 && h("details", h("summary.muted", `${unclear.length} with no clear gain${method === "mixed" ? ", or only sampled" : ""}`), listed(unclear)),
      h("div",
        h("p.muted.small", METHODS[method],
          tactics && `A sample is ${plural(found.fights, "duel")} of ${tactics.a} against ${tactics.b} tactics, which may differ from best play; ± is a 95% margin. `,
          method === "sampled" && found.exact_win !== null && `With best play, the chance now is ${percent(found.exact_win)}.`),
        notes("Left out", found.left_out)),
    ];
  }

  return {
    stop: work.clear,
    ask({ a, b, rules, first, only, until }, _, names) {
      asked = { a, opponents: [b], rules, first, only, until };
      $("#upgrades-about").textContent = `What should ${names.a} buy or learn next, to beat ${names.b}?`;
      work.clear();
    },
  };
}
