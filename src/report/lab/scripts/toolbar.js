// The buttons under the square, and their keys.

import { zoom } from "lab/board.js";
import { desk } from "lab/core.js";
import { byId, download, field, isTyping, onUse, say } from "lab/dom.js";
import { keep } from "lab/kept.js";
import { linkToShown } from "lab/link.js";
import { canRedo, canUndo, edit, redo, undo, view, watch } from "lab/shown.js";

/** @type {(text: string, news: string) => Promise<void>} */
async function copy(text, news) {
  try {
    await navigator.clipboard.writeText(text);
    say(news);
  } catch {
    // A page served without encryption has no clipboard.
    prompt("Copy this:", text);
  }
}

onUse("undo", undo);
onUse("redo", redo);
onUse("zoom", () => zoom(byId("zoom").ariaPressed !== "true"));
for (const turn of /** @type {const} */ (["rotate", "transpose", "complement"])) {
  onUse(turn, () => edit(turn));
}
onUse("copy", () => copy(view.text, "Copied, in the contest’s format."));
onUse("copy-link", () => copy(linkToShown(), "Copied a link to this square."));
onUse("save-svg", async () => {
  const name = `square-${view.rows}x${view.columns}-${view.capacity}.svg`;
  download(name, "image/svg+xml", await desk.ask("draw", { square: view.square }));
});
onUse("keep", () => {
  const isKept = view.scored && keep(view.scored);
  say(isKept ? "Kept among your best squares." : "You have one that holds as much already.");
});

window.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || isTyping()) return;
  const button = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!button) return;
  event.preventDefault();
  byId(button).click();
});

watch((view) => {
  field("undo").disabled = !canUndo();
  field("redo").disabled = !canRedo();
  field("keep").disabled = view.faultCount > 0;
});
