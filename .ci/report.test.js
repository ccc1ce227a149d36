// Drives the page named by $REPORT in the Chromium on the PATH.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

test("the atlas sorts, and a pattern opens by keyboard, with no console error", async (context) => {
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!request.isNavigationRequest()) faults.push(`fetched ${request.url()}`);
  });
  await page.goto(pathToFileURL(process.env.REPORT ?? "reports/index.html").href);

  const atlas = page.locator("#atlas-5");
  const first = atlas.locator("details").first();
  for (const [name, label] of [["frequency", "8"], ["label", "1"], ["greatest capacity", "70"]]) {
    await atlas.getByRole("button", { name }).click();
    assert.equal(await first.getAttribute("data-label"), label);
  }
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.ok(await first.getByText("magicwater list 5 --pattern").isVisible());
  assert.ok(await first.getByText("A highest-holding square, with 69.").isVisible());
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  assert.deepEqual(faults, []);
});
