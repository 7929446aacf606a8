// Prints how soon a page is ready and how fast it runs on a phone's screen, as JSON. `benches/targets/page.rs` runs it.
// The arguments are a game with its options, and `turns` if that game is turn-based.

import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { PHONE, exported, launch, ready, stateOf } from "./harness.mjs";

const PLAY_MS = 10_000;
/** Long enough for any hold at the start of a game to end. */
const WARM_UP_MS = 3_000;

/**
 * Runs in the page. Plays for a while through the touch buttons, and times each frame. A real-time game is started or
 * resumed, left alone, and paused. A turn-based one gets its next turn as soon as the last has been animated.
 * @param {{ duration: number, isTurnBased: boolean }} options
 */
async function play({ duration, isTurnBased }) {
  const FRAMES_PER_TURN = 7;
  const tap = (/** @type {Element | null | undefined} */ button) => {
    const { x, y, width, height } = button?.getBoundingClientRect() ?? new DOMRect();
    const options = { bubbles: true, pointerType: "touch", clientX: x + width / 2, clientY: y + height / 2 };
    for (const type of ["pointerdown", "pointerup"]) button?.dispatchEvent(new PointerEvent(type, options));
  };
  const labelled = (/** @type {string} */ label) => document.querySelector(`button[aria-label="${label}"]`);
  const ways = document.querySelectorAll("#ways button");
  tap(labelled("Start") ?? labelled("Resume"));

  const began = await new Promise(requestAnimationFrame);
  let [now, frames] = [began, 0];
  for (; now - began < duration; frames += 1) {
    if (isTurnBased && frames % FRAMES_PER_TURN === 0) {
      const hasEnded = /won|lost/.test(document.querySelector("canvas")?.ariaLabel ?? "");
      tap(hasEnded ? labelled("Undo") : ways[Math.floor(frames / FRAMES_PER_TURN / 3) % ways.length]);
    }
    now = await new Promise(requestAnimationFrame);
  }
  tap(labelled("Pause"));
  return { frames, seconds: (now - began) / 1000 };
}

const game = process.argv[2] ?? "";
const isTurnBased = process.argv[3] === "turns";
exported("sokoban");
const exportBegan = performance.now();
const address = exported(game);
const exportMs = performance.now() - exportBegan;

const browser = await launch();
const page = await browser.newPage({ ...PHONE, viewport: { width: 390, height: 844 } });
await page.goto(address);
await ready(page);
const readyMs = await page.evaluate(() => performance.getEntriesByName("ready")[0]?.startTime);
// A tap above the board passes a title.
await page.touchscreen.tap(195, 2);
await page.evaluate(play, { duration: WARM_UP_MS, isTurnBased });
const first = await stateOf(page);
const { frames, seconds } = await page.evaluate(play, { duration: PLAY_MS, isTurnBased });
const ticks = (await stateOf(page)).tick - first.tick;
await browser.close();

const figures = {
  export_ms: exportMs,
  bytes: statSync(fileURLToPath(address)).size,
  ready_ms: readyMs,
  frames_per_second: frames / seconds,
  ticks_per_second: ticks / seconds,
};
console.log(JSON.stringify(figures));
