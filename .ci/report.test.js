// The main uses of the report.

import assert from "node:assert/strict";
import test from "node:test";
import { address, assertFitsPhone, clipboard, newTab, PHONE, sees } from "./browser.js";

/** @typedef {import("playwright-core").Locator} Locator */

/** @type {(context: import("node:test").TestContext) => ReturnType<typeof newTab>} */
async function openReport(context) {
  const page = await newTab(context, PHONE);
  await page.goto(address("index.html"));
  return page;
}

/** @type {(part: Locator) => Promise<boolean>} */
const isOnScreen = (part) =>
  part.evaluate((part) => {
    const { left, top, bottom } = part.getBoundingClientRect();
    return left >= 0 && top >= -1 && bottom <= window.innerHeight + 1;
  });

test("the first screen has a square, which copies and opens in the lab", async (context) => {
  const page = await openReport(context);
  const square = page.locator(".idea .square");
  assert.ok(await isOnScreen(square));
  await square.getByRole("button", { name: "Copy" }).click();
  await sees(page, ".idea button", "Copied");
  const text = await clipboard(page);
  assert.match(text, /^(\((\d+,){4}\d+\)(, )?){5}$/);
  await square.locator(".drawing").click();
  assert.equal(await page.evaluate(() => `${getSelection()}`.trim()), text);
  await square.getByRole("link", { name: "Open in the lab" }).click();
  await sees(page, "#capacity", /^69$/);
});

test("the atlas sorts, and a card opens by keyboard and in sight", async (context) => {
  const page = await openReport(context);
  const atlas = page.locator("#atlas-5");
  const [first, later] = [0, 40].map((nth) => atlas.locator("details").nth(nth));
  for (const [name, label] of [["frequency", "8"], ["label", "1"], ["greatest capacity", "70"]]) {
    await atlas.getByRole("button", { name }).click();
    assert.equal(await first.getAttribute("data-label"), label);
  }
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.ok(await first.getByText("magicwater list 5 --pattern").isVisible());
  assert.ok(await first.getByText("A highest-holding square, with 69.").isVisible());

  await later.evaluate((card) => card.scrollIntoView({ block: "end" }));
  await Promise.all([
    later.evaluate((card) => new Promise((done) => card.addEventListener("toggle", () => done(0)))),
    later.locator("summary").tap(),
  ]);
  assert.ok(await isOnScreen(later.locator("summary")));
  assert.ok(await isOnScreen(later.locator(".readable")));
  await assertFitsPhone(page);
});

test("a chart gives its values, and a scrolled table keeps its row names", async (context) => {
  const page = await openReport(context);
  const chart = page.getByRole("img", { name: "order 4 by capacity, linear" });
  await chart.press("ArrowRight");
  await sees(page, "output", /^capacity 0: 137$/);
  const { width = 0 } = (await chart.boundingBox()) ?? {};
  await chart.tap({ position: { x: width - 5, y: 50 } });
  await sees(page, "output", /^capacity 15: 12$/);

  const row = page.getByRole("row", { name: /^ultramagic 5/ });
  await row.getByRole("cell").last().scrollIntoViewIfNeeded();
  assert.ok(await isOnScreen(row.getByRole("rowheader")));
});
