// Draws the square that is shown: stone, water, spillways and line sums.

import { makeCells, position } from "lab/cursor.js";
import { byId, element, field } from "lab/dom.js";
import { view, watch } from "lab/shown.js";

/** The colours that lab.css has besides colour 0, the blue of the largest body. */
const OTHER_COLOURS = 6;
/** Below these widths of a cell, in pixels, its depth and then its number cannot be read. */
const [DENSE, TINY] = [34, 15];

export const board = byId("board");
const viewport = byId("viewport");
/** @type {HTMLButtonElement[]} */
export let cells = [];
/** @type {HTMLElement[]} */
let sums = [];
let shape = "";

/** @type {(body: number) => string} */
export const colourOf = (body) => `body-${body && 1 + ((body - 1) % OTHER_COLOURS)}`;

/** @type {(view: View) => void} */
function layOut({ rows, columns }) {
  const sum = () => element("span", { className: "sum" });
  cells = makeCells(board, rows, columns);
  sums = Array.from({ length: rows + columns }, sum);
  const row = (/** @type {number} */ row) => cells.slice(row * columns, (row + 1) * columns);
  const withSums = sums.slice(0, rows).flatMap((sum, index) => [...row(index), sum]);
  // Both diagonals share the last corner.
  sums.push(sum());
  board.replaceChildren(...withSums, ...sums.slice(rows));
  board.ariaLabel = `${rows} by ${columns} grid`;
}

/** @type {(numbers: string[]) => (number: string) => number} */
function scale(numbers) {
  const [least, most] = [Math.min(...numbers.map(Number)), Math.max(...numbers.map(Number))];
  return (number) => (Number(number) - least) / (most - least || 1);
}

/** @type {(view: View) => void} */
function drawCells(view) {
  const looks = cells.map(() => "");
  for (const [index, body] of view.bodies.entries()) {
    for (const cell of body.cells) looks[cell] = `wet ${colourOf(index)}`;
    looks[body.spillway] = "spillway";
  }
  const [highness, deepness] = [scale(view.heights), scale(view.depths)];
  for (const [cell, button] of cells.entries()) {
    const [height, depth, look] = [view.heights[cell], view.depths[cell], looks[cell]];
    const isWet = depth !== "0";
    const shade = (isWet ? deepness(depth) : highness(height)).toFixed(2);
    const note = isWet ? `, depth ${depth}` : look && ", spillway";
    const title = `${position(cell, view.columns)}: ${height}${note}`;
    // Most cells are as they were, and touching them would cost a layout.
    if (button.title !== title) {
      Object.assign(button, { title, ariaLabel: title, textContent: height });
      button.dataset.depth = isWet ? `+${depth}` : "";
    }
    if (button.className !== look) button.className = look;
    button.style.setProperty("--shade", shade);
  }
  const longest = Math.max(...view.heights.map((height) => height.length));
  board.style.setProperty("--digits", `${longest}`);
}

/** @type {(view: View) => void} */
function drawSums(view) {
  const straight = view.rows + view.columns;
  for (const [index, place] of sums.entries()) {
    const lines = index < straight ? [view.sums[index]] : view.sums.slice(straight);
    const texts = lines.map(({ sum, excess }, nth) =>
      index < straight ? [sum, excess ?? ""].join("\n").trim() : `${"↘↙"[nth]}${excess ?? sum}`,
    );
    place.textContent = texts.join("\n");
    place.title = lines.map(({ line, sum }) => `${line} sums to ${sum}`).join("\n");
    place.classList.toggle("problem", lines.some(({ excess }) => excess));
  }
}

/** Leaves out what would be too small to read, and then offers to zoom. */
function fit() {
  if (!view || viewport.matches(".zoomed")) return;
  const width = cells[0].offsetWidth;
  viewport.classList.toggle("dense", width < DENSE);
  viewport.classList.toggle("tiny", width < TINY);
  field("zoom").disabled = width >= DENSE;
}

/** @type {(isZoomed: boolean) => void} */
export function zoom(isZoomed) {
  viewport.classList.toggle("zoomed", isZoomed);
  byId("zoom").ariaPressed = `${isZoomed}`;
  fit();
}

/**
 * Fades all the cells but these; with none, it fades none.
 * @type {(pointed: number[]) => void}
 */
export function pointAt(pointed) {
  for (const button of board.querySelectorAll(".pointed")) button.classList.remove("pointed");
  for (const cell of pointed) cells[cell].classList.add("pointed");
  board.classList.toggle("pointing", pointed.length > 0);
}

watch((view) => {
  const isNewShape = shape !== `${view.rows}x${view.columns}`;
  shape = `${view.rows}x${view.columns}`;
  if (isNewShape) layOut(view);
  pointAt([]);
  drawCells(view);
  drawSums(view);
  if (isNewShape) zoom(false);
});
window.addEventListener("resize", fit);
