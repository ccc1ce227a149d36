// Opens the pages in the folder $REPORTS, from their files, in the Chromium on the PATH.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };

/** @type {(name: string) => string} */
export const address = (name) => `${pathToFileURL(process.env.REPORTS ?? "reports")}/${name}`;

/**
 * A tab in a new profile. The test fails if a page of that profile logs an error or fetches.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function newTab(test, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ permissions, ...options });
  context.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const faults = [];
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    const isOwn = request.isNavigationRequest() || /^(data|blob):/.test(request.url());
    if (!isOwn) faults.push(`fetched ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}

/**
 * Waits until an element has some text.
 * @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>}
 */
export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page) => Promise<string>} */
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** @type {(page: Page) => Promise<void>} */
export async function assertFitsPhone(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, PHONE.viewport.width);
}
