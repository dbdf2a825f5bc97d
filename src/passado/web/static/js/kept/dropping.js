// A file is taken for what it is, wherever it is dropped.

import { post } from "../api.js";
import { plural } from "../format.js";
import { PASTED, toast } from "../parts.js";
import { address, announce, cardOf, offer } from "./items.js";
import { showUnderstood } from "./pasting.js";

/**
 * @typedef {import("./items.js").Item} Item
 * @typedef {{kind: string, items: Item[], replaced: Record<string, number>, problems: string[],
 *   fights: {id: string, name: string}[]}} Intake
 * @typedef {{fighters: import("./items.js").Card[], encounter?: Item, rules?: Item}} Read
 */

/**
 * Keep the files, and say what came of it. Gives what each held for the page to use, and the problems.
 * @param {File[]} files
 * @param {string} [encoding]
 * @returns {Promise<{reads: Read[], problems: string[]}>}
 */
export async function takeFiles(files, encoding = "") {
  /** @type {Map<File, Intake>} */
  const taken = new Map();
  /** @type {Map<File, string>} */
  const refusals = new Map();
  /** @type {(file: File, beside: string[]) => Promise<void>} */
  const send = async (file, beside) => {
    const query = new URLSearchParams([
      ["name", file.name],
      ["encoding", encoding],
      ...beside.map((one) => ["beside", one]),
    ]);
    try {
      taken.set(file, await post(`/library/files?${query}`, file));
      refusals.delete(file);
    } catch (error) {
      refusals.set(file, /** @type {Error} */ (error).message);
    }
  };
  for (const file of files) await send(file, []);
  // An encounter is refused until the files that it names are in.
  const beside = [...taken].map(([{ name }, { items }]) => `${name}:${items.map(({ uid }) => uid).join(",")}`);
  for (const file of beside.length ? [...refusals.keys()] : []) await send(file, beside);

  const intakes = [...taken.values()];
  const problems = [...intakes.flatMap((intake) => intake.problems), ...refusals.values()];
  if (intakes.length) tell(intakes, files.length > 1 ? plural(intakes.length, "file") : files[0].name);
  announce();
  const usable = intakes.filter(({ kind }) => kind !== "fight" && kind !== "library");
  const reads = usable.map(({ kind, items }) =>
    kind === "fighters" ? { fighters: items.map(cardOf) } : { fighters: [], [kind]: items[0] },
  );
  if (files[0].name === PASTED && reads[0]?.fighters.length) showUnderstood(reads[0].fighters, problems);
  return { reads, problems };
}

/**
 * @param {Intake[]} intakes
 * @param {string} source
 */
function tell(intakes, source) {
  const items = intakes.flatMap((intake) => intake.items);
  const fights = intakes.flatMap((intake) => intake.fights);
  const replaced = intakes.flatMap((intake) => Object.entries(intake.replaced));
  const count = (/** @type {string} */ kind) => items.filter((item) => item.kind === kind).length;
  const what = [
    count("fighter") && plural(count("fighter"), "fighter"),
    count("encounter") && plural(count("encounter"), "encounter"),
    count("rules") && "house rules",
    fights.length && plural(fights.length, "fight"),
  ].filter(Boolean);
  const read = `Read ${what.length ? what.join(" and ") : "nothing new"} from ${source}.`;
  if (replaced.length) {
    const names = replaced.map(([uid]) => items.find((item) => item.uid === uid)?.name);
    const which = names.length > 3 ? names.length : names.join(", ");
    offer(`${read} Replaced ${which}; the earlier version is kept.`, "Undo", async () => {
      for (const [uid, to] of replaced.reverse()) await post(`${address(uid)}/revert`, { to });
      announce();
    });
  } else if (fights.length === 1) {
    offer(read, "Open", () => location.assign(`/fights/${encodeURIComponent(fights[0].id)}`));
  } else if (items.length === 1 && items[0].kind === "encounter" && location.pathname !== "/") {
    offer(read, "Set it up", () => location.assign(`/?encounter=${items[0].uid}`));
  } else {
    toast(read);
  }
}

/**
 * For a page with no list to show problems in.
 * @param {File[]} files
 */
export async function takeFilesQuietly(files) {
  const { reads, problems } = await takeFiles(files);
  if (problems.length) toast(problems.slice(0, 3).join(" "), { bad: true });
  return reads;
}
