// Gives the values of each chart: point at one, touch it, or step through them with the arrow keys.

/** @typedef {{ x: number, y: number, words: string }} Value */

/** @param {SVGSVGElement} chart */
function makeReadable(chart) {
  /** @type {Value[]} */
  const values = (chart.dataset.readings ?? "").split("|").map((reading) => {
    const [x, y, ...words] = reading.split(" ");
    return { x: Number(x), y: Number(y), words: words.join(" ") };
  });
  const [frame, label] = [document.createElement("div"), document.createElement("output")];
  frame.className = "readable";
  chart.replaceWith(frame);
  frame.append(chart, label);
  chart.tabIndex = 0;
  let current = -1;

  /** @param {number} index of a value, or -1 for none */
  function show(index) {
    current = index;
    const { x, y, words } = values[index] ?? { x: 0, y: 0, words: "" };
    frame.style.setProperty("--x", `${(100 * x) / chart.viewBox.baseVal.width}%`);
    frame.style.setProperty("--y", `${(100 * y) / chart.viewBox.baseVal.height}%`);
    label.textContent = words;
  }

  /** @type {(distance: (value: Value) => number) => void} */
  function showNearest(distance) {
    const distances = values.map(distance);
    const least = Math.min(...distances);
    if (least < Infinity) show(distances.indexOf(least));
  }

  /** @param {PointerEvent} event */
  function point({ clientX, clientY }) {
    const at = new DOMPoint(clientX, clientY).matrixTransform(chart.getScreenCTM()?.inverse());
    showNearest(({ x, y }) => Math.hypot(x - at.x, "bars" in chart.dataset ? 0 : y - at.y));
  }

  chart.addEventListener("pointermove", point);
  chart.addEventListener("pointerdown", point);
  chart.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && show(-1));
  chart.addEventListener("blur", () => show(-1));
  chart.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const climb = "bars" in chart.dataset ? 0 : { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step && !climb) return;
    event.preventDefault();
    const from = values[current];
    if (climb && from) {
      // The next row that way, and in it the nearest value.
      const rise = (/** @type {number} */ y) => (y - from.y) * climb;
      showNearest(({ x, y }) => (rise(y) > 0 ? 1000 * rise(y) + Math.abs(x - from.x) : Infinity));
    } else {
      show(Math.min(Math.max(current + (step ?? 1), 0), values.length - 1));
    }
    label.scrollIntoView({ block: "nearest" });
  });
}

for (const chart of document.querySelectorAll("svg")) {
  if (chart.dataset.readings) makeReadable(chart);
}
