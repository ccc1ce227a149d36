// Runs a search on every core, and shows and keeps the best square that any of them reports.

import { curve } from "lab/chart.js";
import { CORES, Core, catalogue } from "lab/core.js";
import { byId, complain, count, field, onUse, several, showFigures } from "lab/dom.js";
import { keep } from "lab/kept.js";
import { replace, show, view, watch } from "lab/shown.js";
import { CLASSES, gap, offerClasses, shelfOf } from "lab/standing.js";
import { revealSquare } from "lab/tabs.js";

/** The steps between two reports of a worker: about a twentieth of a second. */
const SLICE = 40_000;
const REFRESH_MILLISECONDS = 200;

const wantedCores = () => (field("cores").checkValidity() ? field("cores").valueAsNumber : CORES);

class Run {
  /** @type {Scored | undefined} */
  best;
  /** @type {{ seconds: number, capacity: number }[]} */
  #gains = [];
  #steps = 0;
  #began = performance.now();
  #cores = Array.from({ length: wantedCores() }, () => new Core());
  #clock = setInterval(() => this.#refresh(), REFRESH_MILLISECONDS);

  /**
   * @param {Goal} goal
   * @param {boolean} firstWillDo
   */
  constructor(goal, firstWillDo) {
    this.goal = goal;
    this.firstWillDo = firstWillDo;
    // The record of all squares is no measure for those of one pattern.
    this.record = goal.pattern ? undefined : shelfOf(goal.class, goal.order)?.record;
    const wanted = `${goal.class} squares of order ${goal.order}`;
    const state = `Searching ${wanted}${goal.pattern ? " with this pattern" : ""}`;
    byId("run-state").textContent = `${state}, on ${several(this.#cores.length, "core")}.`;
    byId("run").hidden = byId("stop").hidden = false;
    this.#refresh();
    Promise.race(this.#cores.map((core) => this.#work(core))).then(
      (why) => this.end(why),
      (error) => {
        this.end("");
        byId("run").hidden = true;
        complain(error);
      },
    );
  }

  /**
   * Keeps one worker busy until there is a reason to end, which it returns.
   * @param {Core} core
   */
  async #work(core) {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    let progress = await core.ask("begin", { ...this.goal, seed });
    for (;;) {
      if (progress.better) this.#offer(progress.better);
      if (this.best && this.firstWillDo) return "Found.";
      const isMaximal = this.record?.proved && this.best?.capacity === this.record.capacity;
      if (progress.finished || isMaximal) return "Finished: no square holds more.";
      progress = await core.ask("advance", { steps: SLICE });
      this.#steps += SLICE;
    }
  }

  /** @param {Scored} square */
  #offer(square) {
    const old = this.best;
    if (old && old.capacity >= square.capacity) return;
    this.best = square;
    this.#gains.push({ seconds: this.#seconds(), capacity: square.capacity });
    keep(square);
    const shown = old ? replace(old.square, square.square) : show(square.square, this.goal.class);
    shown.catch(complain);
  }

  #seconds() {
    return (performance.now() - this.#began) / 1000;
  }

  #refresh() {
    const seconds = this.#seconds();
    showFigures("run-figures", [
      ["best", this.best ? count(this.best.capacity) : "none yet"],
      ["time", `${seconds.toFixed(1)} s`],
      ["steps a second", `${(this.#steps / (seconds || 1) / 1e6).toFixed(2)} M`],
    ]);
    const hasCurve = this.best && !this.firstWillDo;
    const drawn = hasCurve ? [curve(this.#gains, seconds, this.record?.capacity)] : [];
    byId("curve").replaceChildren(...drawn);
    offerToFollow();
  }

  /** @param {string} why */
  end(why) {
    if (this.#cores.length === 0) return;
    for (const core of this.#cores.splice(0)) core.end();
    clearInterval(this.#clock);
    this.#refresh();
    const standing = this.best && this.record && gap(this.best.capacity, this.record);
    const outcome = this.best
      ? `It holds ${count(this.best.capacity)}${standing ? `: ${standing}` : ""}.`
      : "No square with this pattern was found, though there may be one.";
    byId("run-state").textContent = `${why} ${outcome}`;
    byId("stop").hidden = true;
    if (this.best && this.firstWillDo) revealSquare();
  }
}

/** @type {Run | undefined} */
let run;

/** The board follows a search until the user shows something else. */
function offerToFollow() {
  byId("follow").hidden = !run?.best || run.best.square === view.square;
}

/** @type {(goal: Goal, firstWillDo?: boolean) => void} */
export function search(goal, firstWillDo = false) {
  run?.end("");
  run = new Run(goal, firstWillDo);
}

const orders = catalogue.map((shelf) => shelf.order);
Object.assign(field("search-order"), { min: Math.min(...orders), max: Math.max(...orders) });
field("cores").value = `${CORES}`;
offerClasses("search-class", CLASSES);
onUse("search", () =>
  search({ order: Number(field("search-order").value), class: field("search-class").value }),
);
onUse("improve", () => search({ order: view.rows, class: view.class, from: view.square }));
onUse("stop", () => run?.end("Stopped."));
onUse("follow", () => run?.best && show(run.best.square, run.goal.class));
watch(offerToFollow);
