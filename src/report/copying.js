// The Copy button under each square.

const NEWS_MILLISECONDS = 1500;

for (const square of document.querySelectorAll(".square")) {
  const [button, text] = [square.querySelector("button"), square.querySelector(".text")];
  if (!button || !text) continue;
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
      setTimeout(() => button.replaceChildren("Copy"), NEWS_MILLISECONDS);
    } catch {
      // A page served without encryption has no clipboard.
      prompt("Copy this:", text.textContent);
    }
  });
}
