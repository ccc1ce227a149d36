// The tabs of the tools. The arrow keys move between them.

import { byId } from "lab/dom.js";

const tabs = [...document.querySelectorAll("button")].filter((button) => button.role === "tab");
/** @type {(tab: Element) => string} */
const panelOf = (tab) => tab.getAttribute("aria-controls") ?? "";

/** @type {(panel: string) => void} */
export function openTab(panel) {
  for (const tab of tabs) {
    const isOpen = panelOf(tab) === panel;
    Object.assign(tab, { ariaSelected: `${isOpen}`, tabIndex: isOpen ? 0 : -1 });
    byId(panelOf(tab)).hidden = !isOpen;
  }
}

/** Brings the square into sight where it is above the tools, as on a phone. */
export const revealSquare = () => byId("capacity").scrollIntoView({ block: "nearest" });

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => openTab(panelOf(tab)));
  tab.addEventListener("keydown", ({ key }) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = move && tabs.at((index + move) % tabs.length);
    if (!next) return;
    next.focus();
    next.click();
  });
}
openTab("water");
