// Starts the lab. Each of the other scripts wires up its own part of the page.

import { say } from "lab/dom.js";

/** Without a link, the lab opens on the project's best magic square of this order. */
const FIRST_ORDER = 7;

async function start() {
  // Imported here, so that a browser that cannot run the module is told so.
  const [{ followLink }, { show }, { shelfOf }] = await Promise.all([
    import("lab/link.js"),
    import("lab/shown.js"),
    import("lab/standing.js"),
    import("lab/best.js"),
    import("lab/census.js"),
    import("lab/facts.js"),
    import("lab/opening.js"),
    import("lab/painter.js"),
    import("lab/swapping.js"),
    import("lab/toolbar.js"),
  ]);
  if (!(await followLink())) await show(shelfOf("magic", FIRST_ORDER)?.best?.square ?? "", "magic");
  document.querySelector("main")?.removeAttribute("inert");
}

start().catch((error) => {
  say(`The lab needs a browser with WebAssembly SIMD, and could not start: ${error}`, "problem");
});
