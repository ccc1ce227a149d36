// Deals the shards of a census to every core, and adds up their counts.

import { histogram } from "lab/chart.js";
import { CORES, Core } from "lab/core.js";
import { byId, count, field, onUse, showFigures } from "lab/dom.js";

/** Enough for the count to move smoothly, and for the cores to end together. */
const SHARDS = 128;

/**
 * The workers of the census under way.
 * @type {Core[]}
 */
let cores = [];

/** @type {(capacities: number[], patterns: number, share: number, seconds: number) => void} */
function showCounts(capacities, patterns, share, seconds) {
  const squares = capacities.reduce((sum, number) => sum + number, 0);
  const water = capacities.reduce((sum, number, capacity) => sum + number * capacity, 0);
  byId("squares").textContent = count(squares);
  byId("census-progress").setAttribute("value", `${share}`);
  showFigures("census-figures", [
    ["mean", squares ? (water / squares).toFixed(2) : "–"],
    ["greatest", squares ? `${capacities.length - 1}` : "–"],
    ["patterns", count(patterns)],
    ["time", `${seconds.toFixed(1)} s`],
  ]);
  byId("histogram").replaceChildren(...(squares ? [histogram(capacities)] : []));
}

/** @param {string} state */
function end(state) {
  for (const core of cores.splice(0)) core.end();
  byId("census-state").textContent = state;
  byId("count").textContent = "Count them";
}

async function takeCensus() {
  const job = { order: Number(field("census-order").value), class: field("census-class").value };
  const name = `${job.class} squares of order ${job.order}`;
  const [began, patterns] = [performance.now(), new Set()];
  /** @type {number[]} */
  const capacities = [];
  let [dealt, done] = [0, 0];
  const work = async (/** @type {Core} */ core) => {
    while (dealt < SHARDS) {
      const part = await core.ask("tally", { ...job, shard: dealt++, shards: SHARDS });
      for (const [capacity, squares] of part.capacities.entries()) {
        capacities[capacity] = (capacities[capacity] ?? 0) + squares;
      }
      for (const pattern of part.patterns) patterns.add(pattern);
      showCounts(capacities, patterns.size, ++done / SHARDS, (performance.now() - began) / 1000);
    }
  };
  showCounts([], 0, 0, 0);
  byId("census-result").hidden = false;
  byId("census-state").textContent = `${name} so far`;
  byId("count").textContent = "Stop";
  cores = Array.from({ length: CORES }, () => new Core());
  try {
    await Promise.all(cores.map(work));
  } finally {
    end(done === SHARDS ? `${name} in all` : "before it failed");
  }
}

onUse("census", () => (cores.length > 0 ? end("when it was stopped") : takeCensus()));
