// Waka Waka Arcade and Penguin Hunt Expedition, played by touch on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, frames, pointOn, shows, stateOf, touch, until, write } from "./harness.mjs";
import { open, tap } from "./suite.mjs";

// The chick is in the middle, so a test can find it without knowing the layout.
write({ "pond.txt": "@....\n.....\n..p..\n.....\n.....\n" });

/** Taps above the board, since a tap on an animal would also point at it. */
async function tapPicture(page) {
  await touch(page, [await pointOn(page, 0.5, 0.02)]);
  await frames(page, 40);
}

const countWhitePixels = (page) =>
  page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xffffffff).length;
  });

test("a win at par in the Expedition leads to the next sea", async (t) => {
  const page = await open(t, "expedition", PHONE);
  await tapPicture(page);
  await tap(page, "Right", "Right");
  await shows(page, "level 1, won");
  await until("the second sea", async () => {
    await tapPicture(page);
    return (await page.getAttribute("#picture", "aria-label")).includes("level 2");
  });
});

test("holding a finger on an animal shows its next move, and plays no turn", async (t) => {
  const page = await open(t, "expedition --map pond.txt", PHONE);
  await tapPicture(page);
  const before = await countWhitePixels(page);
  await touch(page, [await pointOn(page, 0.5, 0.57)], 90);
  assert.ok((await countWhitePixels(page)) > before + 1000, "the white arrow is missing");
  assert.equal((await stateOf(page)).tick, 0);
});

test("Waka Waka Arcade starts from its title, and the pad steers Waka to fruit", async (t) => {
  const page = await open(t, "waka-arcade --seed 1", PHONE);
  await tapPicture(page);
  await tap(page, "Right");
  // The start jingle holds the game for 150 frames.
  await frames(page, 260);
  const { vars } = await stateOf(page);
  assert.ok(vars.score > 0 && vars.round_number === 1, JSON.stringify(vars));
});
