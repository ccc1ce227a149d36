// Swaps two cells: by two clicks, taps or presses of Enter, or by a drag with the mouse.

import { board, cells } from "lab/board.js";
import { desk } from "lab/core.js";
import { cellOf, steer } from "lab/cursor.js";
import { byId, complain, count, several } from "lab/dom.js";
import { edit, view, watch } from "lab/shown.js";

const hint = byId("hint");
/** @type {number | undefined} */
let chosen;
/**
 * Where the mouse button went down, while it is down.
 * @type {number | undefined}
 */
let pressed;

/** @type {(cell?: number) => void} */
function choose(cell) {
  board.querySelector(".chosen")?.classList.remove("chosen");
  chosen = cell;
  if (cell === undefined) {
    hint.textContent = "Choose two cells to swap them.";
  } else {
    cells[cell].classList.add("chosen");
    hint.textContent = `Swap ${view.heights[cell]} with which?`;
  }
}

/** @type {(one: number, other: number) => void} */
function swap(one, other) {
  choose();
  if (one !== other) edit({ swap: [one, other] }).catch(complain);
}

/**
 * Says what a swap with the cell under the pointer, or under the focus, would come to.
 * @param {Event} event
 */
async function preview(event) {
  const other = cellOf(event);
  if (other === undefined) return;
  if (pressed !== undefined && pressed !== other) choose(pressed);
  const [one, { square, heights }] = [chosen, view];
  if (one === undefined || one === other) return;
  const after = await desk.ask("view", { square, class: view.class, edit: { swap: [one, other] } });
  if (chosen !== one) return;
  const outcome = `holds ${count(after.capacity)}, ${several(after.faultCount, "fault")}`;
  hint.textContent = `${heights[one]} ↔ ${heights[other]}: ${outcome}`;
}

steer(board);
watch(() => choose());
board.addEventListener("click", (event) => {
  const cell = cellOf(event);
  if (cell === undefined) return;
  if (chosen === undefined) choose(cell);
  else swap(chosen, cell);
});
board.addEventListener("keydown", ({ key }) => key === "Escape" && choose());
board.addEventListener("pointerover", preview);
board.addEventListener("focusin", preview);
board.addEventListener("pointerdown", (event) => {
  // A finger that moves is scrolling the page.
  if (event.pointerType === "mouse" && event.button === 0) pressed = cellOf(event);
});
window.addEventListener("pointerup", (event) => {
  const isOnBoard = event.target instanceof Node && board.contains(event.target);
  const cell = isOnBoard ? cellOf(event) : undefined;
  if (pressed !== undefined && cell !== pressed) swap(pressed, cell ?? pressed);
  pressed = undefined;
});
