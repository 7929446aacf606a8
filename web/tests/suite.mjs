// One browser for a file's tests, and a fresh profile for each.

import assert from "node:assert/strict";
import { after } from "node:test";
import { exported, launch, ready } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());

/** The test fails if the page throws, or asks for anything but files of the test's own. */
export async function blankPage(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 760 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.log = [];
  page.on("console", (message) => (message.type() === "error" ? faults : page.log).push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file:|data:|blob:|http:\/\/(127\.0\.0\.1|localhost):)/.test(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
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
