// Prints how soon a page is ready and how fast it ticks, as JSON. `benches/targets/page.rs` runs it.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { exported, launch, ready, stateOf } from "./harness.mjs";

const PLAY_MS = 10_000;
/** Long enough for any hold at the start of a game to end. */
const WARM_UP_MS = 3_000;

const game = process.argv[2] ?? "";
exported("sokoban");
const exportBegan = performance.now();
const address = exported(game);
const exportMs = performance.now() - exportBegan;

const browser = await launch();
const page = await browser.newPage();
await page.goto(address);
await ready(page);
const readyMs = await page.evaluate(() => performance.getEntriesByName("ready")[0]?.startTime);
await page.waitForTimeout(WARM_UP_MS);

// Saving a replay pauses the game. The page's own clock measures the time between two pauses.
const first = await stateOf(page);
const playedMs = await page.evaluate(async (duration) => {
  const togglePause = () => {
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "KeyP", key: "p" }));
    return performance.now();
  };
  const began = togglePause();
  await new Promise((resolve) => setTimeout(resolve, duration));
  return togglePause() - began;
}, PLAY_MS);
const ticks = (await stateOf(page)).tick - first.tick;
await browser.close();

const file = readFileSync(fileURLToPath(address));
const figures = {
  export_ms: exportMs,
  bytes: file.length,
  parcel_bytes: Number(/id="parcel"[^>]*data-bytes="(\d+)"/.exec(file.toString())?.[1]),
  ready_ms: readyMs,
  ticks_per_second: (1000 * ticks) / playedMs,
};
console.log(JSON.stringify(figures));
