// A list of fighters to choose from: the user's own, then the game's samples.

import { fill, h, icon } from "./dom.js";
import { plural } from "./format.js";
import { dropZone, toast } from "./parts.js";
import { shelved, shelveFile, unshelve } from "./shelf.js";

const FEW = 10;

export const summary = (card) =>
  [
    card.gauges.filter((gauge) => gauge.most).slice(0, 2).map(figure),
    card.conditions,
    card.weapons.join(", "),
  ].flat().filter(Boolean).join(" · ");

const figure = ({ label, left, most }) => `${label} ${left}${left < most ? `/${most}` : ""}`;

/**
 * `game()` gives the game shown, and `buttons(card)` what can be done with a fighter.
 * `onRead` hears of each file that is dropped in `area`.
 */
export function library({ game, buttons, onRead, area }) {
  const search = h("input", { type: "search", placeholder: "Find a fighter", "aria-label": "Find a fighter", oninput: draw });
  const problems = h(".notice.bad.small", { role: "alert" });
  const list = h(".library.stack.tight");

  async function take(files) {
    const reads = [];
    for (const file of files) reads.push(await shelveFile(file).catch((error) => ({ fighters: [], problems: [error.message] })));
    fill(problems, reads.flatMap((read) => read.problems).map((problem) => h("p", problem)));
    const good = reads.filter((read) => read.sides || read.fighters.length > 0);
    const what = good.some((read) => read.sides) ? "an encounter" : plural(good.flatMap((read) => read.fighters).length, "fighter");
    if (good.length > 0) toast(`Read ${what} from ${files.length > 1 ? plural(good.length, "file") : files[0].name}.`);
    search.value = "";
    for (const read of good) onRead?.(read);
    draw();
  }

  function row(card, own) {
    const forget = () => (unshelve(card), draw());
    return h("li",
      h(".who",
        h("b", card.name),
        h("span.muted.small", summary(card)),
        card.warnings.length > 0 && h("details.small",
          h("summary", plural(card.warnings.length, "warning")),
          card.warnings.map((warning) => h("p", warning)))),
      own && h("button.quiet.compact.muted", { type: "button", "aria-label": `Forget ${card.name}`, title: "Forget", onclick: forget }, icon("trash")),
      buttons(card));
  }

  function draw() {
    const [own, { samples }] = [shelved(game().id), game()];
    const wanted = (card) => `${card.name} ${summary(card)}`.toLowerCase().includes(search.value.toLowerCase());
    const group = (title, cards, isOwn) =>
      cards.length > 0 && [h("h2.eyebrow", title), h("ul", cards.map((card) => row(card, isOwn)))];
    search.hidden = own.length + samples.length <= FEW && !search.value;
    fill(list, group("Yours", own.filter(wanted), true), group("Samples", samples.filter(wanted), false));
    if (!list.firstChild) fill(list, h("p.empty", "No fighter here by that name."));
  }

  const drop = dropZone("Drop or choose a roster, actor or fighter file", take, area);
  return { element: h(".stack", drop, problems, search, list), draw };
}
