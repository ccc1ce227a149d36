// The address carries the square that is shown: `#class=magic&square=3x3:2,7,6,9,5,1,4,3,8`.

import { complain } from "lab/dom.js";
import { show, view, watch } from "lab/shown.js";

/** Browsers limit how often the address may change, and a search changes the square often. */
const SETTLING_MILLISECONDS = 300;
let settling = 0;

export const linkToShown = () =>
  new URL(`#class=${view.class}&square=${view.square}`, location.href).href;

/** Shows the address's square, and says whether it has one. */
export async function followLink() {
  clearTimeout(settling);
  const fields = new URLSearchParams(location.hash.slice(1));
  const square = fields.get("square");
  if (square === null) return false;
  try {
    await show(square, fields.get("class") ?? "magic");
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

window.addEventListener("hashchange", followLink);
watch(() => {
  clearTimeout(settling);
  const update = () => history.replaceState(null, "", linkToShown());
  settling = window.setTimeout(update, SETTLING_MILLISECONDS);
});
