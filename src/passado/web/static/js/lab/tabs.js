// The lab's tabs, which the arrow keys move between.

import { $ } from "../dom.js";
import { inThisTab } from "./session.js";

const tabs = [...document.querySelectorAll("[role=tab]")];

export const currentTab = () => tabs.find((tab) => tab.ariaSelected === "true").dataset.tab;

const last = inThisTab("lab");
export const lastTab = () => last.get("tab");

export function showTab(name) {
  const shown = tabs.find((tab) => tab.dataset.tab === name) ?? tabs[0];
  last.set("tab", shown.dataset.tab);
  for (const tab of tabs) {
    tab.ariaSelected = tab === shown;
    tab.tabIndex = tab === shown ? 0 : -1;
    $(`#${tab.dataset.tab}`).hidden = tab !== shown;
  }
}

for (const [place, tab] of tabs.entries()) {
  tab.addEventListener("click", () => showTab(tab.dataset.tab));
  tab.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: place - 1, ArrowRight: (place + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    showTab(tabs.at(to).dataset.tab);
    tabs.at(to).focus();
  });
}
