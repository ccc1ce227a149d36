// Lets the user paint the wet cells of a square, and searches for one that has them.

import { cellOf, makeCells, position, steer } from "lab/cursor.js";
import { byId, field, onUse, say } from "lab/dom.js";
import { search } from "lab/search.js";
import { view } from "lab/shown.js";
import { CLASSES, offerClasses } from "lab/standing.js";

/** Something to start from: a face. */
const FIRST_PICTURE = ".w..w./.w..w./....../w....w/ww..ww/.wwww.";

const canvas = byId("canvas");
const order = field("paint-order");
/** @type {HTMLButtonElement[]} */
let cells = [];
/**
 * While a stroke lasts, whether it makes cells wet or dry.
 * @type {boolean | undefined}
 */
let brush;

const isWet = (/** @type {number} */ cell) => cells[cell].ariaPressed === "true";

/** @type {(cell: number, wet: boolean) => void} */
function paint(cell, wet) {
  cells[cell].ariaPressed = `${wet}`;
}

/**
 * The rows of the interior, joined by `/`, with `w` for wet and `.` for dry.
 * @returns {string}
 */
function picture() {
  const side = Math.sqrt(cells.length);
  const mark = (/** @type {number} */ cell) =>
    `${cell > 0 && cell % side === 0 ? "/" : ""}${isWet(cell) ? "w" : "."}`;
  return cells.map((_, cell) => mark(cell)).join("");
}

/**
 * Makes a canvas for the chosen order, with as much of a picture as fits.
 * @param {string} picture
 */
function stretch(picture) {
  const [side, rows] = [Number(order.value) - 2, picture.split("/")];
  cells = makeCells(canvas, side, side);
  for (const [cell, button] of cells.entries()) {
    button.ariaLabel = position(cell, side, 2);
    paint(cell, rows[Math.floor(cell / side)]?.[cell % side] === "w");
  }
  canvas.replaceChildren(...cells);
}

canvas.addEventListener("pointerdown", (event) => {
  const cell = cellOf(event);
  if (cell === undefined || event.button !== 0) return;
  // A finger would otherwise keep reporting the cell that it touched first.
  cells[cell].releasePointerCapture(event.pointerId);
  brush = !isWet(cell);
  paint(cell, brush);
});
canvas.addEventListener("pointerover", (event) => {
  const cell = cellOf(event);
  if (cell !== undefined && brush !== undefined && event.buttons) paint(cell, brush);
});
window.addEventListener("pointerup", () => {
  brush = undefined;
});
canvas.addEventListener("click", (event) => {
  const [cell, isByKey] = [cellOf(event), event.detail === 0];
  if (cell !== undefined && isByKey) paint(cell, !isWet(cell));
});

order.addEventListener("change", () => order.reportValidity() && stretch(picture()));
onUse("clear", () => order.reportValidity() && stretch(""));
onUse("trace", () => {
  if (!view.mask || view.rows > Number(order.max)) {
    return say(`Patterns are painted for squares of order 3 to ${order.max}.`, "problem");
  }
  order.value = `${view.rows}`;
  stretch(view.mask);
});
onUse("paint", () => {
  const goal = { order: Number(order.value), class: field("paint-class").value };
  search({ ...goal, pattern: picture() }, !field("raise").checked);
});
offerClasses("paint-class", CLASSES);
steer(canvas);
order.value = order.defaultValue;
stretch(FIRST_PICTURE);
