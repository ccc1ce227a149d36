// The two charts: a search's best capacity over time, and a census by capacity.

import { count } from "lab/dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 210, 70, 408, 22, 170];
/** The curve's time axis starts here, in seconds. It is logarithmic, since gains come early. */
const EARLIEST = 0.05;

/** @type {(tag: string, attributes: object, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @type {(x: number, y: number, anchor: string, words: string) => SVGElement} */
const label = (x, y, anchor, words) => shape("text", { x, y, "text-anchor": anchor }, words);

/** @type {(low: number, high: number, from: number, to: number) => (value: number) => number} */
const scale = (low, high, from, to) => (value) =>
  from + Math.max(0, (value - low) / (high - low)) * (to - from);

/**
 * A few round whole numbers between two ends.
 * @type {(low: number, high: number) => number[]}
 */
function ticks(low, high) {
  const rough = Math.max(1, (high - low) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const [first, last] = [Math.ceil(low / step), Math.floor(high / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * @param {string} title
 * @param {[number, string][]} across the place and text of each tick
 * @param {[number, string][]} up
 * @param {SVGElement[]} marks
 */
function chart(title, across, up, marks) {
  return shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
    ...[BOTTOM, ...up.map(([y]) => y)].map((y) =>
      shape("path", { class: "rule", d: `M${LEFT} ${y}H${RIGHT}` }),
    ),
    ...up.map(([y, words]) => label(LEFT - 6, y + 4, "end", words)),
    ...across.map(([x, words]) => label(x, BOTTOM + 17, "middle", words)),
    label((LEFT + RIGHT) / 2, HEIGHT - 4, "middle", title),
    ...marks,
  );
}

/**
 * @param {{ seconds: number, capacity: number }[]} gains at least one, in order
 * @param {number} now in seconds
 * @param {number} [record]
 */
export function curve(gains, now, record) {
  const best = gains[gains.length - 1].capacity;
  const high = Math.max(best, record ?? 0);
  // The first squares hold far less than the rest, whose steps they would flatten.
  const least = gains.find(({ capacity }) => capacity >= 0.97 * best)?.capacity ?? best;
  const low = Math.max(0, least - 1 - 0.15 * (high - least));
  const y = scale(low, Math.max(high, 1), BOTTOM, TOP);
  const end = Math.max(now, 1);
  const ofLogarithm = scale(Math.log(EARLIEST), Math.log(end), LEFT, RIGHT);
  const x = (/** @type {number} */ seconds) => ofLogarithm(Math.log(seconds));
  const seen = gains.filter(({ capacity }) => capacity >= low);
  const steps = seen.map(({ seconds, capacity }) => `H${x(seconds)}V${y(capacity)}`).join("");
  const goal = (/** @type {number} */ record) => [
    shape("path", { class: "goal", d: `M${LEFT} ${y(record)}H${RIGHT}` }),
    label(LEFT + 4, y(record) - 6, "start", `record ${count(record)}`),
  ];
  const times = [0.1, 1, 10, 100, 1e3, 1e4, 1e5].filter((seconds) => seconds <= end);
  return chart(
    "best capacity, by seconds",
    times.map((seconds) => [x(seconds), `${seconds}`]),
    ticks(low, high).map((capacity) => [y(capacity), count(capacity)]),
    [
      ...(record !== undefined && record >= low ? goal(record) : []),
      shape("path", { class: "trace", d: `M${x(seen[0].seconds)} ${BOTTOM}${steps}H${x(now)}` }),
    ],
  );
}

/** @param {number[]} squares how many there are of each capacity */
export function histogram(squares) {
  const most = Math.max(1, ...squares);
  const [x, y] = [scale(-0.5, squares.length - 0.5, LEFT, RIGHT), scale(0, most, BOTTOM, TOP)];
  const brief = new Intl.NumberFormat("en", { notation: "compact" });
  const bars = squares.map((number, at) => {
    const d = `M${x(at - 0.42)} ${BOTTOM}V${y(number)}H${x(at + 0.42)}V${BOTTOM}z`;
    return shape("path", { class: "bar", d }, shape("title", {}, `${count(number)} hold ${at}`));
  });
  return chart(
    "squares, by capacity",
    ticks(0, squares.length - 1).map((capacity) => [x(capacity), `${capacity}`]),
    ticks(0, most).map((number) => [y(number), brief.format(number)]),
    bars,
  );
}
