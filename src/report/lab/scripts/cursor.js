// A grid of buttons as one stop of the Tab key, with the arrow keys moving inside it.

import { element } from "lab/dom.js";

/** @type {Record<string, [number, number] | undefined>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The buttons for a grid, numbered row by row in their values.
 * @type {(grid: HTMLElement, rows: number, columns: number) => HTMLButtonElement[]}
 */
export function makeCells(grid, rows, columns) {
  grid.style.setProperty("--rows", `${rows}`);
  grid.style.setProperty("--columns", `${columns}`);
  return Array.from({ length: rows * columns }, (_, cell) =>
    element("button", { type: "button", value: `${cell}`, tabIndex: cell === 0 ? 0 : -1 }),
  );
}

/** @type {(event: Event) => number | undefined} */
export const cellOf = ({ target }) =>
  target instanceof HTMLButtonElement ? Number(target.value) : undefined;

/** @type {(cell: number, columns: number, first?: number) => string} */
export const position = (cell, columns, first = 1) =>
  `row ${Math.floor(cell / columns) + first}, column ${(cell % columns) + first}`;

/** @type {(grid: HTMLElement) => void} */
export function steer(grid) {
  const cells = grid.getElementsByTagName("button");
  grid.addEventListener("focusin", (event) => {
    grid.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    cells[cellOf(event) ?? 0].tabIndex = 0;
  });
  grid.addEventListener("keydown", (event) => {
    const [cell, move] = [cellOf(event), MOVES[event.key]];
    if (cell === undefined || !move || event.altKey || event.metaKey) return;
    event.preventDefault();
    const columns = Number(grid.style.getPropertyValue("--columns"));
    const column = (cell % columns) + move[1];
    if (column >= 0 && column < columns) cells[cell + move[0] * columns + move[1]]?.focus();
  });
}
