// Launches one Chromium for a test file, and gives each test a fresh profile.

import assert from "node:assert/strict";
import { after } from "node:test";
import { exported, launch, ready } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());

/** Opens an empty page. The test fails if the page throws, logs an error, or requests anything but the test's own files. */
export async function blankPage(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 760 }, ...options });
  const page = await context.newPage();
  const errors = [];
  page.log = [];
  page.on("console", (message) => (message.type() === "error" ? errors : page.log).push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => /^(file:|data:|blob:|http:\/\/(127\.0\.0\.1|localhost):)/.test(request.url()) || errors.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

export async function open(test, game, { before, ...options } = {}) {
  const address = exported(game);
  const page = await blankPage(test, options);
  if (before) await page.addInitScript(before);
  await page.goto(address);
  await ready(page);
  return page;
}

export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

export const entity = (state, kind) => state.entities.find((found) => found.kind === kind);
