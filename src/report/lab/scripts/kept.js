// The user's best square of each class and order, in the browser's storage.
//
// A square's key is `magicwater/CLASS/ORDER/CAPACITY`, and its value is in the contest's format.
// Since the capacity is in the key, writing never overwrites a better square, and only lesser ones
// are ever removed. So tabs need no lock, however their writes interleave.

import { byId, element } from "lab/dom.js";

const KEY = /^magicwater\/([a-z-]+)\/(\d+)\/(\d+)$/;

/** @typedef {{ key: string, class: string, order: number, capacity: number }} Kept */

/**
 * What storage has refused, which lasts only as long as the page.
 * @type {Map<string, string>}
 */
const unsaved = new Map();
/** @type {(() => void)[]} */
const watchers = [];
const warning = element(
  "p",
  { id: "unsaved", className: "problem", role: "alert" },
  "This browser refuses to store your squares. Export them, under Best, before you leave.",
);

/**
 * Uses the storage, or else warns the user.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    if (!warning.isConnected) byId("message").before(warning);
    return undefined;
  }
}

/**
 * Every square that is kept, by rising order and then falling capacity.
 * @returns {Kept[]}
 */
function all() {
  const keys = [...(withStorage(Object.keys) ?? []), ...unsaved.keys()];
  const kept = keys.flatMap((key) => {
    const [, name, order, capacity] = KEY.exec(key) ?? [];
    return name ? [{ key, class: name, order: Number(order), capacity: Number(capacity) }] : [];
  });
  return kept.sort((a, b) => a.order - b.order || b.capacity - a.capacity);
}

/**
 * The best square of each order in a class.
 * @type {(name: string) => Kept[]}
 */
export const keptOf = (name) =>
  all()
    .filter((kept) => kept.class === name)
    .filter((kept, index, list) => kept.order !== list[index - 1]?.order);

/** @type {(kept: Kept) => string} */
export const textOf = ({ key }) =>
  unsaved.get(key) ?? withStorage((storage) => storage.getItem(key)) ?? "";

/**
 * Keeps a square in each of its classes where it is the best so far, and says if there was one.
 * @type {(square: Scored) => boolean}
 */
export function keep({ classes, order, capacity, text }) {
  const rivals = all().filter((kept) => kept.order === order);
  const won = classes.filter((name) =>
    rivals.every((kept) => kept.class !== name || kept.capacity < capacity),
  );
  for (const name of won) {
    const key = `magicwater/${name}/${order}/${capacity}`;
    const beaten = rivals.filter((kept) => kept.class === name);
    for (const kept of beaten) unsaved.delete(kept.key);
    unsaved.set(key, text);
    withStorage((storage) => {
      storage.setItem(key, text);
      unsaved.delete(key);
      for (const kept of beaten) storage.removeItem(kept.key);
    });
  }
  if (won.length > 0) for (const watcher of watchers) watcher();
  return won.length > 0;
}

/**
 * Calls `watcher` when this tab or another has kept a square.
 * @type {(watcher: () => void) => void}
 */
export function watchKept(watcher) {
  watchers.push(watcher);
  window.addEventListener("storage", watcher);
}
