// Earlier versions, the bin, and asking for a name.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { capital, plural, typeset } from "../format.js";
import { complain, dialog, downloadFrom, toast } from "../parts.js";
import { address, change, list } from "./items.js";

/** @typedef {import("./items.js").Item} Item */

const MOST_SHOWN = 100;

/** @param {string} time */
export const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} title
 * @param {string} detail
 * @param {string} verb
 * @param {(() => Promise<unknown>) | null} act
 */
function line(title, detail, verb, act) {
  const attributes = { "aria-label": `${verb} ${title}`, onclick: () => act?.().catch(complain) };
  const button = act && h("button.compact", attributes, verb);
  return h("li", h(".who", h("b", title), h("span.muted.small", detail)), button);
}

/** @param {{uid: string, name: string}} item */
export async function showVersions({ uid, name }) {
  /** @type {{versions: (Item & {changes: string})[]}} */
  const { versions } = await get(`${address(uid)}/versions`);
  const rows = versions.map(({ revision, changed, changes, fields }, place) => {
    const restore = async () => {
      box.close();
      const now = await change("POST", `${address(uid)}/revert`, { to: revision });
      const asThen = JSON.stringify(now.fields) === JSON.stringify(fields);
      toast(
        `${name} ${asThen ? "is as it was" : "keeps today’s wounds, and has the sheet as it was"} at revision ${revision}.`,
      );
    };
    return line(`Revision ${revision}`, `${when(changed)} · ${typeset(changes)}`, "Restore", place ? restore : null);
  });
  const box = dialog(`Versions of ${name}`, h(".library.wrapped", h("ul", rows)));
}

export async function showBin() {
  const rows = h("ul");
  const search = h("input", { type: "search", placeholder: "Find in the bin", "aria-label": "Find in the bin" });
  const empty = h("button.danger", "Empty the bin");

  async function draw() {
    const wanted = { deleted: "true", search: search.value };
    const [{ items, total }, { fights }] = await Promise.all([
      list({ ...wanted, limit: MOST_SHOWN }),
      get(`/fights?${new URLSearchParams(wanted)}`),
    ]);
    const row = (/** @type {Item} */ { uid, name, kind, deleted }) =>
      line(name, `${capital(kind ?? "fight")} · deleted ${when(String(deleted))}`, "Undelete", () =>
        change("POST", `${kind ? address(uid) : `/fights/${uid}`}/undelete`).then(draw),
      );
    const more = total > items.length && h("li.muted", `And ${total - items.length} more; search for one.`);
    fill(rows, fights.map(row), items.map(row), more, !total && !fights.length && h("li.muted", "Nothing here."));
    empty.hidden = search.value !== "" || (!total && !fights.length);
  }

  search.addEventListener("input", () => draw().catch(complain));
  empty.addEventListener("click", async () => {
    if (!confirm("Erase all that is in the bin? This cannot be undone.")) return;
    const answer = await change("DELETE", "/library/bin").catch(complain);
    box.close();
    if (answer) toast(`Erased ${plural(answer.erased, "thing")} for good.`);
  });
  await draw();
  const box = dialog("The bin", search, h(".library", rows), empty);
}

export async function exportAll() {
  const name = `passado-${new Date().toISOString().slice(0, 10)}.json`;
  await downloadFrom("/library/export", name);
}

/**
 * Ask for a name until `use` takes it.
 * @param {string} title
 * @param {string} usual
 * @param {(name: string) => Promise<unknown>} use
 */
export function askName(title, usual, use) {
  const input = h("input.grow", { value: usual, maxlength: 90, required: true, "aria-label": "Name" });
  const problem = h("p.error", { role: "alert" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    use(input.value).then(
      () => box.close(),
      (error) => fill(problem, capital(error.problem ?? error.message)),
    );
  };
  const box = dialog(title, h("form.row", { onsubmit }, input, h("button.primary", "Save")), problem);
  input.select();
}
