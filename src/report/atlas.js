// Sorts the atlas, and keeps an opened card in sight.

/**
 * Puts the cards in the order of one of their data fields: labels rising, anything else falling.
 * @param {Element} cards
 * @param {string} key
 */
function sortCards(cards, key) {
  /** @type {(card: HTMLElement, field: string) => number} */
  const value = (card, field) => Number(card.dataset[field]);
  const sorted = [...cards.querySelectorAll("details")].sort(
    (a, b) =>
      (key === "label" ? 0 : value(b, key) - value(a, key)) ||
      value(a, "label") - value(b, "label"),
  );
  cards.append(...sorted);
}

for (const atlas of document.querySelectorAll(".atlas")) {
  const cards = atlas.querySelector(".cards");
  const buttons = atlas.querySelectorAll("button");
  atlas.querySelector(".sorting")?.removeAttribute("hidden");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      for (const other of buttons) other.setAttribute("aria-pressed", String(other === button));
      if (cards) sortCards(cards, button.dataset.key ?? "label");
    });
  }
}

// An open card takes a row of its own, and the last one closes, so it is seldom where it was.
for (const card of document.querySelectorAll(".cards details")) {
  card.addEventListener("toggle", () => {
    const block = card.clientHeight < window.innerHeight ? "nearest" : "start";
    if (card.hasAttribute("open")) card.scrollIntoView({ block });
  });
}
