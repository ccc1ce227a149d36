// The square that is shown, and the history of those before it.

import { desk } from "lab/core.js";

/** @typedef {{ square: string, class: string }} Place */

/** @type {Place[]} */
const past = [];
/** @type {Place[]} */
const future = [];
/** @type {((view: View, edited?: View) => void)[]} */
const watchers = [];
/** Changes wait for each other, so that each edits the result of the one before. */
let queue = Promise.resolve();

/** @type {View} */
export let view;

/** Calls `watcher` with each new view and, if it is an edit, the view that was edited. */
export const watch = (/** @type {(typeof watchers)[0]} */ watcher) => watchers.push(watcher);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** @type {() => Place} */
const here = () => ({ square: view.square, class: view.class });

/**
 * Shows what `next` asks for, if anything, once `remember` has put the history right.
 * @param {() => Requests["view"][0] | undefined} next
 * @param {() => void} remember
 */
function change(next, remember) {
  const done = queue.then(async () => {
    const request = next();
    if (!request) return;
    const [before, after] = [view, await desk.ask("view", request)];
    if (before) remember();
    view = after;
    for (const watcher of watchers) watcher(view, request.edit && before);
  });
  // The caller hears of a failure; the next change goes ahead regardless.
  queue = done.catch(() => {});
  return done;
}

function step() {
  past.push(here());
  future.length = 0;
}

/** @type {(square: string, judgedAs: string) => Promise<void>} */
export const show = (square, judgedAs) => change(() => ({ square, class: judgedAs }), step);

/** @type {(edit: Edit) => Promise<void>} */
export const edit = (edit) => change(() => ({ ...here(), edit }), step);

/**
 * Shows `square` in place of `old`, as the same step of history, unless the user has moved on.
 * @type {(old: string, square: string) => Promise<void>}
 */
export function replace(old, square) {
  const next = () => (view.square === old ? { ...here(), square } : undefined);
  return change(next, () => {});
}

/** @type {(from: Place[], to: Place[]) => Promise<void>} */
function travel(from, to) {
  const remember = () => {
    from.pop();
    to.push(here());
  };
  return change(() => from.at(-1), remember);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
