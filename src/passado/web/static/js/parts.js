// What several pages show. parts.css and controls.css style it.

import { Problem, wasAborted } from "./api.js";
import { $, fill, h, icon } from "./dom.js";
import { capital, share, typeset } from "./format.js";

export const bar = (chance) => h("span.bar", { style: { "--share": Math.max(0, Math.min(1, share(chance))) } });

export const gauge = ({ label, left, most }) =>
  h("span.gauge", h("span", label), h("span.figure", h("b", left), `/${most}`), bar(most ? left / most : 0));

export const tags = (texts) => h("span.tags", texts.map((text) => h("span.tag", text)));

export const field = (label, control) => h("label.field", h("span", label), control);

/** Buttons of which one is pressed. `options` holds [value, text] pairs. */
export function segmented(label, options, chosen, choose) {
  const press = (event, value) => {
    for (const button of group.children) button.setAttribute("aria-pressed", button === event.currentTarget);
    choose(value);
  };
  const button = ([value, text]) =>
    h("button", {
      type: "button",
      "aria-pressed": value === chosen,
      "data-key": `${label} ${value}`,
      onclick: (event) => press(event, value),
    }, text);
  const group = h(".segmented", { role: "group", "aria-label": label }, options.map(button));
  return group;
}

/** A job's progress, with `update` to give to `job` as its `onProgress`. */
export function progress(cancel) {
  const [label, meter] = [h("span.muted", "Starting"), bar(0)];
  const stop = cancel && h("button.quiet.compact", { type: "button", onclick: cancel }, "Cancel");
  const update = (stage, done) => {
    label.textContent = capital(stage);
    meter.style.setProperty("--share", done);
  };
  return { element: h(".stack.tight", h(".row.spread", label, stop), meter), update };
}

/** The events of a roll, line by line. `rules` maps a rule's id to its wording. */
export function working(events, rules = new Map()) {
  const cite = (id) => id && h("span.rule", { title: rules.get(id) }, id);
  const term = ({ value, cause, rule }, place) => {
    const number = place ? `${value < 0 ? "−" : "+"}\u00a0${Math.abs(value)}` : value;
    return h("span.term", { title: [rule, rules.get(rule)].filter(Boolean).join(": ") }, " ", h("b", number), `\u00a0${cause}`);
  };
  const lines = {
    heading: (event) => h("li.heading", event.text),
    dice: (event) => h("li", event.faces.map((face) => h("span.face", face)), h("span.muted", ` ${event.dice} for ${event.text}`)),
    sum: (event) => h("li", `${event.text} `, h("strong", event.total), event.terms && [" =", event.terms.map(term)]),
    note: (event) => h("li", typeset(event.text), " ", cite(event.rule)),
  };
  return h("ol.working", events.map((event) => lines[event.kind](event)));
}

/** A passing message. `action` is [text, function], for a button beside it. */
export function toast(message, { bad = false, action } = {}) {
  const close = () => note.remove();
  const note = h(bad ? ".toast.bad" : ".toast",
    h("span", message),
    action && h("button.compact", { onclick: () => (close(), action[1]()) }, action[0]),
    h("button.quiet.compact", { "aria-label": "Dismiss", onclick: close }, icon("close")));
  fill($("#toasts"), note);
  setTimeout(close, bad || action ? 12000 : 3000);
}

/** For `.catch`: shows an error, unless it is only that a newer question replaced this one. */
export function complain(error) {
  if (wasAborted(error)) return;
  if (error.status === undefined) console.error(error);
  toast(capital(error.message), { bad: true });
}

/** A modal dialog, which is removed when it closes. */
export function dialog(title, ...content) {
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() },
    h(".stack",
      h(".row.spread", h("h2", title),
        h("button.quiet", { "aria-label": "Close", onclick: () => box.close() }, icon("close"))),
      content));
  box.addEventListener("mousedown", ({ clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    if (target === box && (x < left || x > right || y < top || y > bottom)) box.close();
  });
  document.body.append(box);
  box.showModal();
  return box;
}

export const PASTED = "pasted text";
export const pasted = (text) => new File([text], PASTED);

/** A place to choose files. `take` is called with the Files, which may be dropped or pasted anywhere in `area`. */
export function dropZone(text, take, area = document.body) {
  const takeAll = async (files) => files.length > 0 && take([...files]).catch(complain);
  const input = h("input.unseen", { type: "file", multiple: true });
  input.addEventListener("change", () => takeAll(input.files).then(() => (input.value = "")));
  for (const type of ["dragover", "dragleave", "drop"]) {
    area.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      area.classList.toggle("dragging", type === "dragover");
      if (type === "drop") takeAll(event.dataTransfer.files);
    });
  }
  area.addEventListener("paste", (event) => {
    if (event.target.closest?.("input, textarea")) return;
    const text = event.clipboardData.getData("text/plain");
    event.stopPropagation();
    takeAll(text.trim() ? [pasted(text)] : event.clipboardData.files);
  });
  return h("label.drop", icon("upload"), h("span", text), input);
}

export async function copy(text, said = "Copied.") {
  try {
    await navigator.clipboard.writeText(text);
    toast(said);
  } catch {
    // Over the local network a page may not use the clipboard.
    const box = h("textarea", { readonly: true, rows: 3, "aria-label": "Text to copy", value: text });
    dialog("Copy this", box);
    box.select();
  }
}

export function download(name, text, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

/** Save what the API gives just as it is. Read and written again here, 2.0 would become 2. */
export async function downloadFrom(path, name) {
  const response = await fetch(`/api/v1${path}`);
  if (!response.ok) throw new Problem(response.status, await response.json());
  download(name, await response.blob(), "application/json");
}
