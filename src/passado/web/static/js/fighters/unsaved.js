// The edits that are still to be saved, each with a way to mend or discard it.

import { h } from "../dom.js";
import { drafts } from "../kept/drafts.js";

/**
 * @typedef {import("../kept/drafts.js").Draft} Draft
 * @param {string} except The id of the one that is in the form.
 * @param {{open: (draft: Draft) => void, discard: (draft: Draft) => void}} actions
 */
export function unsaved(except, { open, discard }) {
  const line = (/** @type {Draft} */ draft) => {
    const name = draft.base.name ?? draft.fields.name ?? "A new fighter";
    /** @type {(verb: string, act: (draft: Draft) => void) => HTMLElement} */
    const button = (verb, act) =>
      h("button.compact", { "aria-label": `${verb} the changes to ${name}`, onclick: () => act(draft) }, verb);
    return h(
      ".notice.row.small",
      h("span.grow", `${name} has changes that are not saved.`),
      button("Open", open),
      button("Discard", discard),
    );
  };
  return drafts()
    .filter(({ id }) => id !== except)
    .map(line);
}
