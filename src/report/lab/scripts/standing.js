// The classes, and how a capacity stands to the record of its class and order.

import { catalogue } from "lab/core.js";
import { byId, count } from "lab/dom.js";

/** The classes that can be searched. */
export const CLASSES = [...new Set(catalogue.map((shelf) => shelf.class))];

/**
 * What each class asks of the numbers 1 to n².
 * @type {Record<string, string>}
 */
export const RULES = {
  magic: "Rows, columns and both diagonals have the same sum.",
  "semi-magic": "Rows and columns have the same sum.",
  associative: "Magic, and cells opposite through the centre sum to n² + 1.",
  pandiagonal: "Magic, and so are the diagonals that wrap round.",
  number: "The numbers 1 to n², in any arrangement.",
  ultramagic: "Both associative and pandiagonal.",
  concentric: "Magic, with equal sums also in each square left by peeling off a border.",
};

/** @type {(id: string, classes: string[]) => void} */
export const offerClasses = (id, classes) =>
  byId(id).replaceChildren(...classes.map((name) => new Option(name)));

/** @type {(name: string, order: number) => Shelf | undefined} */
export const shelfOf = (name, order) =>
  catalogue.find((shelf) => shelf.class === name && shelf.order === order);

/** @type {(record: NonNullable<Shelf["record"]>) => string} */
export const recordName = ({ proved }) => (proved ? "proved maximum" : "record");

/** @type {(capacity: number, record: NonNullable<Shelf["record"]>) => string} */
export function gap(capacity, record) {
  const over = capacity - record.capacity;
  if (over === 0) return `equals the ${recordName(record)}`;
  return `${count(Math.abs(over))} ${over > 0 ? "over" : "short of"} the ${recordName(record)}`;
}
