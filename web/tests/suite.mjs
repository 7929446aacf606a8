// Launches one Chromium for a test file, and gives each test a fresh profile.

import assert from "node:assert/strict";
import { after } from "node:test";
import { exported, frames, launch, ready, touch, until } from "./harness.mjs";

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

/** Taps each of the page's own buttons by its label. */
export async function tap(page, ...names) {
  for (const name of names) {
    await page.getByRole("button", { name, exact: true }).last().tap();
    await frames(page, 3);
  }
}

/** The canvas as a PNG in a data URL. */
export const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

/** Waits until nothing has been drawn for half a second's worth of frames. */
export async function settle(page) {
  await until("the picture to rest", () =>
    page.evaluate(async () => {
      const { prototype } = CanvasRenderingContext2D;
      const put = prototype.putImageData;
      let isStill = true;
      prototype.putImageData = function (...parameters) {
        isStill = false;
        put.apply(this, parameters);
      };
      for (let frame = 0; frame < 30; frame += 1) await new Promise(requestAnimationFrame);
      prototype.putImageData = put;
      return isStill;
    }),
  );
}

/** Opens the selected setting for typing, and touches the picture without tapping, which makes the page ask for the text. */
export async function startTyping(page) {
  await press(page, "Enter");
  await touch(page, [{ x: 100, y: 100 }], 0, "touchCancel");
}

/** The keys that leave a game through its pause menu, whose last button is Quit. */
export const KEYS_TO_LEAVE = "Escape ArrowUp Enter";

/** The keys that lead from a game of Life that has begun to its setting "Rule". */
export const KEYS_TO_RULE_OF_LIFE = `${KEYS_TO_LEAVE} ArrowDown Enter ArrowDown ArrowDown ArrowDown`;
