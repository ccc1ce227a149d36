// Says in words what the square that is shown holds, and what is wrong with it.

import { colourOf, pointAt } from "lab/board.js";
import { byId, complain, count, element, field, several, showFigures } from "lab/dom.js";
import { keptOf, watchKept } from "lab/kept.js";
import { show, view, watch } from "lab/shown.js";
import { gap, offerClasses, RULES, recordName, shelfOf } from "lab/standing.js";

/** The most bodies that are listed. */
const MAX_BODIES = 100;

/**
 * An item that picks out its cells while the pointer or the focus is on it.
 * @type {(text: string, className: string, cells: number[]) => HTMLElement}
 */
function item(text, className, cells) {
  const [on, off] = [() => pointAt(cells), () => pointAt([])];
  const pointing = { onmouseenter: on, onfocus: on, onmouseleave: off, onblur: off };
  return element("li", { className, tabIndex: 0, ...pointing }, text);
}

/** @type {(total: number, listed: number) => HTMLElement[]} */
const rest = (total, listed) =>
  total > listed ? [element("li", {}, `and ${count(total - listed)} more`)] : [];

/** @type {(view: View, edited?: View) => void} */
function showHeadline(view, edited) {
  const change = edited ? BigInt(view.capacity) - BigInt(edited.capacity) : 0n;
  byId("capacity").textContent = count(view.capacity);
  byId("change").textContent = change ? `(${change > 0 ? "+" : ""}${count(`${change}`)})` : "";
  const record = shelfOf(view.class, view.rows)?.record;
  const standing = record ? `: ${gap(Number(view.capacity), record)}` : "";
  const isValid = view.faultCount === 0;
  byId("verdict").className = isValid ? "" : "problem";
  byId("verdict").textContent = isValid
    ? `✓ ${view.class}, order ${view.rows}${standing}`
    : `✗ no ${view.class} square: ${several(view.faultCount, "fault")}`;
}

function showStanding() {
  const order = view.rows === view.columns ? view.rows : 0;
  const { record, best } = shelfOf(view.class, order) ?? {};
  const yours = keptOf(view.class).find((kept) => kept.order === order);
  const figure = (/** @type {{ capacity: number } | null | undefined} */ mark) =>
    mark ? count(mark.capacity) : "–";
  showFigures("standing", [
    [record ? recordName(record) : "record", figure(record)],
    ["project’s best", figure(best)],
    ["your best", figure(yours)],
  ]);
  byId("source").textContent = record ? `Source: ${record.source}.` : "";
}

/** @type {(view: View) => void} */
function showRules(view) {
  const faults = view.faults.map(({ text, cells }) => item(text, "problem", cells));
  field("judge").value = view.class;
  byId("rule").textContent = RULES[view.class];
  byId("classes").textContent = `Its classes: ${view.classes.join(", ") || "none"}.`;
  byId("faults").replaceChildren(...faults, ...rest(view.faultCount, faults.length));
}

/** @type {(view: View) => void} */
function showBodies(view) {
  const bodies = view.bodies.slice(0, MAX_BODIES).map((body, index) => {
    const size = `${body.lake ? "Lake" : "Pond"} of ${several(body.cells.length, "cell")}`;
    const spill = `spills over ${body.level}`;
    const text = `${size} holds ${count(body.volume)}, ${spill}`;
    return item(text, colourOf(index), [...body.cells, body.spillway]);
  });
  byId("bodies").replaceChildren(...bodies, ...rest(view.bodies.length, bodies.length));
  const sentences = [
    bodies.length === 0 && "It holds no water.",
    view.islands > 0 && `${several(view.islands, "island")}.`,
    view.label && `Pattern ${view.pattern}, label ${view.label} in the report.`,
  ];
  byId("pattern").textContent = sentences.filter(Boolean).join(" ");
}

offerClasses("judge", Object.keys(RULES));
field("judge").onchange = () => show(view.square, field("judge").value).catch(complain);
for (const watcher of [showHeadline, showStanding, showRules, showBodies]) watch(watcher);
watchKept(showStanding);
