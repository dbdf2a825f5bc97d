// Building the page. Text only ever becomes text nodes, so a fighter's name can never become markup.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked", "selected"]);

/** The values that the server rendered the page with. */
export const given = JSON.parse(document.getElementById("given")?.textContent ?? "{}");

export const $ = (selector, within = document) => within.querySelector(selector);

/** h("button.primary", {onclick, "aria-pressed": true, style: {"--share": 0.5}}, "text", child, [more]) */
export const h = (name, ...rest) => build((tag) => document.createElement(tag), name, rest);
export const svg = (name, ...rest) => build((tag) => document.createElementNS(SVG, tag), name, rest);

export const icon = (name) =>
  svg("svg.icon", { "aria-hidden": true }, svg("use", { href: `/static/icons.svg#${name}` }));

function build(create, name, rest) {
  const [tag, ...classes] = name.split(".");
  const element = create(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  element.append(...nodes(rest));
  for (const [key, value] of Object.entries(attributes)) setAttribute(element, key, value);
  if (classes.length) element.classList.add(...classes);
  return element;
}

function setAttribute(element, key, value) {
  if (value === undefined || value === null) return;
  if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
  else if (key === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
  else if (LIVE_PROPERTIES.has(key)) element[key] = value;
  else if (key.startsWith("aria-")) element.setAttribute(key, value);
  else if (value !== false) element.setAttribute(key, value === true ? "" : value);
}

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** Replace an element's children. The focus returns to the new element with the same `data-key`. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...nodes(children));
  if (focused) $(`[data-key="${CSS.escape(focused)}"]`, element)?.focus({ preventScroll: true });
}

/** A value that this browser keeps between visits: remembered("name", fallback).get() and .set(value). */
export function remembered(name, fallback) {
  const key = `passado.${name}`;
  return {
    get() {
      try {
        return JSON.parse(localStorage.getItem(key)) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set: (value) => localStorage.setItem(key, JSON.stringify(value)),
  };
}

export function debounce(action, milliseconds) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}
