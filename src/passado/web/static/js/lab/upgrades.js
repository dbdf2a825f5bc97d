// What the attacker should buy or learn next against this defender.

import { post } from "../api.js";
import { $, fill, h } from "../dom.js";
import { plural } from "../format.js";
import { complain, toast } from "../parts.js";
import { errand } from "./errand.js";
import { barCell, estimate, figure, notes, points, roughly, rowHead, table, unsettled } from "./figures.js";
import { terms } from "./terms.js";

const METHODS = {
  exact: "Each duel is solved exactly, with best play. ",
  search: "Each duel is searched for best play, then played out under the full rules; ± is a 95% margin. ",
};

const price = (cost, currency) => `${cost.toLocaleString("en")} ${currency}`;
const gain = (share, margin) => [`${share < 0 ? "−" : "+"}${points(Math.abs(share))}`, margin > 0 && h("span.muted.small", ` ±${points(margin)}`)];

/** `replace(fields)` puts a changed attacker in the lab. */
export function upgradesView({ change, remember, replace }) {
  const form = $("#upgrades-form");
  const work = errand($("#upgrades-result"), () => $("button", form).focus());
  let asked;

  form.addEventListener("input", () => remember({ budget: form.elements.budget.value }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    work.run("/improve", { ...asked, budget: form.elements.budget.value.trim() || null }, report, report);
  });

  async function buy({ name, changes }) {
    const { a, rules } = asked;
    const sheet = await post("/sheet", { fighter: a, set: changes, rules });
    replace(sheet.card.fields);
    $("button", form).focus();
    toast(`${sheet.card.name} now has ${name}.`, { action: ["Undo", () => replace(a)] });
  }

  function report(found, stopped) {
    const clear = found.purchases.filter((purchase) => purchase.rank);
    const unclear = found.purchases.filter((purchase) => !purchase.rank);
    const [best] = clear;
    const row = (purchase) =>
      h("tr",
        rowHead(purchase.name, purchase.value_rank?.[0] === 1 && [" ", h("span.tag", "best value")]),
        figure(price(purchase.cost, purchase.currency)), figure(roughly(purchase.win, purchase.margin)), figure(gain(purchase.gain, purchase.margin)),
        barCell(purchase.rank ? purchase.gain / best.gain : 0),
        figure(h("button.compact", { type: "button", "aria-label": `Try ${purchase.name}`, "data-key": purchase.name, onclick: () => buy(purchase).catch(complain) }, "Try")));
    const listed = (purchases) => table(["Purchase", ">Cost", ">Wins", ">Gain", "(Compared)", "(Try)"], purchases.map(row));
    const now = estimate({ value: found.win, margin: found.margin });
    const { afar, basket, method, untried } = found;
    const idle = Object.entries(found.budget ?? {}).filter(([currency, cost]) => cost && clear.every((purchase) => purchase.currency !== currency));
    const nothing = found.provisional ? [`${found.fighter} now wins `, now, "."] : [`Nothing clearly improves on ${found.fighter}'s `, now, "."];
    const left = untried ? `${plural(untried, "purchase")} ${stopped ? "not tried" : "still to try"}` : "the rest is being worked out";
    return [
      h("p.verdict", best ? [`${best.name} takes ${found.fighter}'s chance of winning from `, now, ` to ${roughly(best.win, best.margin)}.`] : nothing),
      found.provisional && h("p.notice.small", `${stopped ? "Stopped early" : "So far"}: ${left}.`),
      unsettled(found),
      afar && h("p.notice.small",
        `They start in reach, where ${afar.gunners.join(" and ")} would rather shoot from afar. From ${afar.distance} m, ${found.fighter} wins `,
        estimate({ value: afar.win, margin: afar.margin }), !afar.settled && ", by a search that had not settled",
        ". Give that distance to rank the purchases from there."),
      !found.provisional && (best || !unclear.length) && idle.length > 0 && h("p.notice.small", `The ${idle.map(([currency, cost]) => price(cost, currency)).join(" and ")} buys nothing that clearly helps.`),
      basket && h("p.notice", h("b", "Best for the budget: "),
        `${basket.names.join(", ")}, for ${Object.entries(basket.cost).map(([currency, cost]) => price(cost, currency)).join(" and ")}, wins ${roughly(basket.win, basket.margin)}.`),
      best && listed(clear),
      unclear.length > 0 && h("details", h("summary.muted", `${unclear.length} with no clear gain`), listed(unclear)),
      h("div",
        h("p.muted.small", METHODS[method]),
        notes("Left out", found.left_out)),
    ];
  }

  return {
    stop: work.clear,
    ask(setup, game, names) {
      const { a, b, rules, hold, first, only, also, until, save, distance } = setup;
      asked = { a, opponents: [b], rules, hold, first, only, until, save, distance };
      form.elements.budget.value = setup.budget;
      const held = hold ? `, starting with ${names[hold]}'s hold` : "";
      const narrower = only && also.length ? ` Unlike the duel, this does not weigh ${also.join(" or ")}.` : "";
      $("#upgrades-about").textContent = `What should ${names.a} buy or learn next, to beat ${names.b}${held}?${narrower}`;
      fill($("#upgrades-terms"), terms(setup, game.form, names, change));
      work.clear();
    },
  };
}
