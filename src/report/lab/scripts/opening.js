// Takes grids from typed or pasted text, and from files.

import { desk } from "lab/core.js";
import { byId, chooseFile, complain, field, isTyping, onUse, showRemarks } from "lab/dom.js";
import { show, view } from "lab/shown.js";
import { openTab, revealSquare } from "lab/tabs.js";

/** @type {(name: string, file: Blob) => Promise<void>} */
async function open(name, file) {
  const reading = await desk.ask("read", { name, shape: field("shape").value }, file);
  const { found, notes, errors } = reading;
  showRemarks("read-remarks", reading);
  byId("choice").replaceChildren(...found.map(({ title, square }) => new Option(title, square)));
  byId("choosing").hidden = found.length < 2;
  const needsAttention = found.length !== 1 || notes.length + errors.length > 0;
  if (needsAttention) openTab("open");
  if (found.length > 0) await show(found[0].square, view.class);
  if (!needsAttention) revealSquare();
}

const openText = () => open("the text", new Blob([field("text").value]));
const openFile = (/** @type {File} */ file) => open(file.name, file);

onUse("open", openText);
onUse("open-file", () => chooseFile().then(openFile));
field("choice").onchange = () => show(field("choice").value, view.class).catch(complain);

window.addEventListener("paste", ({ clipboardData }) => {
  const text = clipboardData?.getData("text");
  if (isTyping() || !text) return;
  field("text").value = text;
  openText().catch(complain);
});
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openFile(file).catch(complain);
});
