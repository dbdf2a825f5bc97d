// A list of fighters to choose from: the user's own, then the game's samples.

import { latestOnly, request } from "./api.js";
import { fill, h, icon } from "./dom.js";
import { doubt } from "./doubts.js";
import { arrived } from "./kept/arrival.js";
import { exportAll, showBin, showVersions } from "./kept/dialogs.js";
import { takeFiles } from "./kept/dropping.js";
import { address, cardOf, forget, list as listKept } from "./kept/items.js";
import { askForText } from "./kept/pasting.js";
import { complain, dropZone } from "./parts.js";

const FEW = 10;
const ENCODINGS = ["cp1250", "cp1251", "cp1253", "cp1254", "mac-roman", "shift-jis", "gbk", "big5", "euc-kr"];
const TITLES = { encounter: "Your encounters", rules: "Your house rules", fighter: "Yours" };
const MOST_LISTED = 200;

export const summary = (card) =>
  [
    card.gauges.filter((gauge) => gauge.most).slice(0, 2).map(figure),
    card.conditions,
    card.weapons.join(", "),
  ].flat().filter(Boolean).join(" · ");

const figure = ({ label, left, most }) => `${label} ${left}${left < most ? `/${most}` : ""}`;

/**
 * `game()` gives the game shown, and `buttons(card)` what can be done with a fighter.
 * `onRead` hears of each file that is dropped in `area`. `open(item)` lists encounters and house rules too.
 */
export function library({ game, buttons, onRead, area, open }) {
  const search = h("input", { type: "search", placeholder: "Find a fighter", "aria-label": "Find a fighter", maxlength: 200, oninput: () => reload() });
  const problems = h(".notice.bad.small", { role: "alert" });
  const list = h(".library.stack.tight");
  const nextSignal = latestOnly();
  const limits = { encounter: 3, rules: 3, fighter: 50 };
  let [loaded, pages] = [null, []];

  async function load() {
    const [signal, kinds] = [nextSignal(), open ? Object.keys(TITLES) : ["fighter"]];
    await arrived;
    const page = async (kind) => ({ kind, ...(await listKept({ kind, game: loaded, search: search.value, limit: limits[kind] }, { signal })) });
    const found = await Promise.all(kinds.map(page));
    // Drawing the same again would take a button from under the click that gave this window the focus.
    if (JSON.stringify(found) === JSON.stringify(pages) && drawnFor === search.value) return;
    pages = found;
    draw();
  }

  let drawnFor;
  const reload = () => load().catch(complain);
  addEventListener("kept", () => list.isConnected && reload());

  let [lastFiles, doubtful] = [[], []];
  const encoding = h("input", { list: "encodings", maxlength: 40, placeholder: "Unicode or Windows-1252", "aria-label": "Encoding", onchange: () => reread().catch(complain) });
  const recode = h("details.small", { hidden: true }, h("summary.muted", "Letters look wrong? Name the file's encoding"),
    encoding, h("datalist", { id: "encodings" }, ENCODINGS.map((value) => h("option", { value }))));

  /** Those just added under misread names go to the bin. */
  async function reread() {
    for (const { uid } of doubtful) await request("DELETE", address(uid));
    if (lastFiles.length) await take(lastFiles, encoding.value.trim());
  }

  /** An encoding is named for the files that have just come, and for no later one. */
  async function take(files, named = "") {
    [search.value, encoding.value] = ["", named];
    const taken = await takeFiles((lastFiles = files), named);
    const cards = taken.reads.flatMap((read) => read.fighters);
    doubtful = cards.filter((card) => card.revision === 1 && card.warnings.some((text) => text.includes("--encoding")));
    recode.hidden = false;
    recode.open ||= doubtful.length > 0 || taken.problems.some((text) => text.includes("encoding"));
    fill(problems, taken.problems.map((problem) => h("p", problem)));
    for (const read of taken.reads) await onRead?.(read);
  }

  const tool = (label, title, symbol, act) =>
    h("button.quiet.compact.muted", { type: "button", "aria-label": label, title, onclick: () => act().catch(complain) }, icon(symbol));
  const tools = (kept) => kept.uid && [
    kept.revision > 1 && tool(`Earlier versions of ${kept.name}`, "Earlier versions", "undo", () => showVersions(kept)),
    tool(`Forget ${kept.name}`, "Put in the bin", "trash", () => forget(kept)),
  ];

  function row(card) {
    return h("li",
      h(".who",
        h("b", card.name),
        h("span.muted.small", summary(card)),
        doubt(card.warnings)),
      h(".buttons", tools(card), buttons(card)));
  }

  function keptRow(item) {
    if (item.kind === "fighter") return row(cardOf(item));
    const about = item.kind === "rules" ? Object.keys(item.fields.rules).join(", ") : Object.keys(item.fields.sides).join(" against ");
    return h("li", h(".who", h("b", item.name), h("span.muted.small", about)), tools(item),
      h("button.compact", { "aria-label": `Use ${item.name}`, onclick: () => open(item).catch(complain) }, "Use"));
  }

  function draw() {
    const { id, samples } = game();
    if (loaded !== id) {
      [loaded, pages] = [id, []];
      reload();
    }
    drawnFor = search.value;
    const wanted = (card) => `${card.name} ${summary(card)}`.toLowerCase().includes(search.value.toLowerCase());
    const group = (title, rows, more) => rows.length > 0 && [h("h2.eyebrow", title), h("ul", rows, more)];
    const rest = (kind, count) => count > 0 && h("li.muted.small", `And ${count.toLocaleString("en")} more, which a search finds.`,
      limits[kind] < MOST_LISTED && h("button.quiet.compact.push", { type: "button", onclick: () => ((limits[kind] = MOST_LISTED), reload()) }, "Show more"));
    search.hidden = pages.reduce((all, { total }) => all + total, samples.length) <= FEW && !search.value;
    fill(list,
      pages.map(({ kind, items, total }) => group(TITLES[kind], items.map(keptRow), rest(kind, total - items.length))),
      group("Samples", samples.filter(wanted).map(row)));
    if (!list.firstChild) fill(list, h("p.empty", "No fighter here by that name."));
  }

  const drop = dropZone("Drop or choose fighters, a roster or a pack", take, area);
  const quiet = (text, symbol, act) => h("button.quiet.compact.muted", { type: "button", onclick: () => act().catch(complain) }, icon(symbol), text);
  const foot = !area && h(".row.spread", quiet("Export everything", "download", exportAll), quiet("The bin", "trash", showBin));
  const paste = quiet("Paste a stat block", "copy", async () => askForText(take));
  return { element: h(".stack", h(".stack.tight", drop, paste), recode, problems, search, list, foot), draw, take };
}
