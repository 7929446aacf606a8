// Scores and key bindings in a page, which get their dates and their storage from the browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { frames, ready, stateOf, until } from "./harness.mjs";
import { open, press } from "./suite.mjs";

/** The first stored text that contains `words`. */
const storedWith = (page, words) => page.evaluate((part) => Object.values(localStorage).find((text) => text.includes(part)), words);

test("a score is dated in the browser's time zone", async (t) => {
  const page = await open(t, "sokoban", { timezoneId: "Asia/Kolkata" });
  await press(page, "ArrowRight ArrowRight ArrowRight");
  await until("a score", () => storedWith(page, '"scores"'));
  const { date } = JSON.parse(await storedWith(page, '"scores"')).scores[0];
  assert.equal(date.offset_seconds, 5.5 * 3600);
  assert.ok(Math.abs(date.unix_seconds - Date.now() / 1000) < 3600);
});

test("a key that is changed from the pause menu still works after a reload", async (t) => {
  const page = await open(t, "sokoban");
  // These keys open Settings, Controls, "Move left" and its first key, and then press the new key.
  for (const key of "Escape ArrowUp ArrowUp ArrowUp Enter End Enter Enter Enter u".split(" ")) {
    await press(page, key);
    await frames(page, 2);
  }
  await until("the new key to be stored", () => storedWith(page, "sokoban/left"));
  await page.reload();
  await ready(page);
  await press(page, "u");
  await until("a move", async () => (await stateOf(page)).tick === 1);
});
