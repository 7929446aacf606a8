// Playing in the page with keys, the mouse and gamepads, and its sound. `touch.test.mjs` has the rest.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, frames, pointOn, ready, shows, stateOf, until, write } from "./harness.mjs";
import { entity, open, picture, press, tap } from "./suite.mjs";

write({ "room.xsb": "#######\n#     #\n#  @$.#\n#     #\n#######\n\n#####\n#@$.#\n#####\n" });
const ROOM = "sokoban --map room.xsb";
const keeper = (page) => stateOf(page).then((state) => [entity(state, "keeper").x, entity(state, "keeper").y]);
const pixels = (page) =>
  page.locator("canvas").evaluate((canvas) => [...new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)]);

/** Presses `key` until Waka heads `way`. It retries, because the hold at the start may outlast a press. */
async function turnWaka(page, key, way) {
  await until(`Waka to head ${way}`, async () => {
    await press(page, key);
    await frames(page, 30);
    const heading = entity(await stateOf(page), "waka").heading;
    // `stateOf` has paused the game.
    await shows(page, "paused");
    await press(page, "p");
    return heading === way;
  });
}

test("real keys turn Waka, and holding Z rewinds", async (t) => {
  const page = await open(t, "waka --seed 1 --set lives=99");
  await turnWaka(page, "ArrowRight", "right");
  await turnWaka(page, "a", "left");
  const before = (await stateOf(page)).tick;
  await page.keyboard.down("z");
  await frames(page, 10);
  await page.keyboard.up("z");
  assert.ok((await stateOf(page)).tick < before);
});

test("a click on a still board opens the inspector", async (t) => {
  const page = await open(t, "antarctic --seed 1");
  await frames(page, 30);
  const before = await pixels(page);
  const { x, y } = await pointOn(page, 0.5, 0.5);
  await page.mouse.click(x, y);
  // The limit is more pixels than the animation of a few cells could change.
  await until("the inspector's panel", async () => (await pixels(page)).filter((pixel, index) => pixel !== before[index]).length > 10_000);
});

test("the level picker opens a level", async (t) => {
  const page = await open(t, ROOM);
  await press(page, "o 2 Enter");
  await shows(page, "level 2");
});

test("the mouse digs and flags in Mines", async (t) => {
  const page = await open(t, "mines --seed 1");
  const fresh = await stateOf(page);
  const { x, y } = await pointOn(page, 0.5, 0.5);
  await page.mouse.click(x, y, { button: "right" });
  await page.mouse.click(x, y);
  await frames(page, 30);
  assert.equal((await stateOf(page)).vars.digs, fresh.vars.digs, "a flag guards its cell");
  await page.mouse.click(x, y, { button: "right" });
  await page.mouse.click(x, y);
  await until("a dig", async () => (await stateOf(page)).vars.digs === 1);
});

const asMac = () => Object.defineProperty(navigator, "platform", { value: "MacIntel" });

/** A Ctrl+click in which Ctrl is pressed over another cell, and released before the mouse button. */
async function controlClick(page, { x, y }) {
  await page.mouse.move(x - 100, y);
  await page.keyboard.down("Control");
  await frames(page, 3);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.keyboard.up("Control");
  await frames(page, 3);
  await page.mouse.up();
}

test("Ctrl+click flags on a Mac, but digs elsewhere and in a game that plays with Ctrl", async (t) => {
  write({ "ctrl/rulesets/mines.patch.ron": '(actions: { "flag": (keys: ["MouseRight", "Control"]) })' });
  for (const [mods, before, digs] of [["", asMac, 0], ["", undefined, 1], [" --mod ctrl", asMac, 1]]) {
    const page = await open(t, `mines --seed 1${mods}`, { before });
    await controlClick(page, await pointOn(page, 0.5, 0.5));
    const state = await stateOf(page, mods.trim());
    assert.deepEqual([state.tick > 0, state.vars.digs], [true, digs], mods);
  }
});

test("a Ctrl+click on a Mac ends with its button, though Ctrl came up first", async (t) => {
  const page = await open(t, "life --seed 1", { before: asMac });
  await controlClick(page, await pointOn(page, 0.5, 0.5));
  await frames(page, 5);
  const seen = new Set();
  // Generations wait while the eraser is down.
  await until("generations to continue", async () => seen.add(await picture(page)).size > 5);
});

test("each frame of a 60 Hz display plays one tick, however late its callback runs", async (t) => {
  const before = () => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => (callback.name === "runFrame" ? (window.nextFrame = callback) : request(callback));
  };
  const page = await open(t, "life --seed 1", { before });
  await press(page, "d");
  await page.evaluate(() => {
    for (let frame = 0; frame < 120; frame += 1) window.nextFrame(1000 + (frame * 1000) / 60 + 0.5 * Math.sin(frame * frame));
  });
  assert.equal((await stateOf(page)).tick, 120);
});

test("a pad without the standard mapping moves by its hat, and not by its higher buttons", async (t) => {
  const before = () => {
    const axes = [0, 0, -1, -1, 0, 0, 0, 0, 0, 9 / 7];
    window.pad = { index: 0, mapping: "", buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes };
    navigator.getGamepads = () => [window.pad];
  };
  const page = await open(t, ROOM, { before });
  for (const step of ["pad.buttons[14].pressed = true", "pad.buttons[14].pressed = false", "pad.axes[9] = -1", "pad.axes[9] = 9 / 7"]) {
    await page.evaluate(step);
    await frames(page, 2);
  }
  assert.deepEqual(await keeper(page), [3, 1]);
});

test("a gamepad's D-pad and stick move the keeper", async (t) => {
  const before = () => {
    window.pad = { index: 0, mapping: "standard", buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes: [0, 0] };
    navigator.getGamepads = () => [null, window.pad];
  };
  const page = await open(t, ROOM, { before });
  for (const step of ["pad.buttons[14].pressed = true", "pad.buttons[14].pressed = false", "pad.axes[1] = -1", "pad.axes[1] = 0"]) {
    await page.evaluate(step);
    await frames(page, 2);
  }
  await frames(page, 30);
  assert.deepEqual(await keeper(page), [2, 1]);
});

test("a key or a button gives a hint, which the save remembers", async (t) => {
  for (const [options, ask] of [[{}, (page) => press(page, "t")], [PHONE, (page) => tap(page, "Hint")]]) {
    const page = await open(t, ROOM, options);
    await press(page, "ArrowUp");
    const isHinted = () => stateOf(page).then(() => page.evaluate(`Object.values(localStorage).join().includes('"hinted"')`));
    assert.equal(await isHinted(), false);
    await ask(page);
    await until("a hint", isHinted);
  }
});

/** Runs in the page, and keeps the highest sample that has been played in `loudest`. */
function trackLoudestSample() {
  window.loudest = null;
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
    start.call(this, when);
  };
}

test("a made sound plays, and a lasting variable outlasts a reload and a restart", async (t) => {
  write({
    "lasts/rulesets/sokoban.patch.ron": `(
      variables: (steps: 0), lasting: { "steps": "total" }, events: { "step": (sound: (make: "coin")) })`,
    "lasts/scripts/sokoban/steps.rhai": "fn end_tick(game) { game.steps += 1; super::end_tick(game); }",
    "hall.xsb": "########\n#@  $ .#\n########\n",
  });
  const page = await open(t, "sokoban --mod lasts --map hall.xsb", { before: trackLoudestSample });
  await press(page, "ArrowRight ArrowRight");
  await until("the sound", () => page.evaluate("loudest > 0.001"));
  await frames(page, 20);
  await page.reload();
  await ready(page);
  await press(page, "r");
  await frames(page, 5);
  await press(page, "ArrowRight");
  const { tick, vars } = await stateOf(page, "--mod lasts");
  assert.deepEqual([tick, vars.steps], [1, 3]);
});

test("sound and music start after the first gesture", async (t) => {
  const page = await open(t, "delve", { before: trackLoudestSample });
  await frames(page, 30);
  assert.equal(await page.evaluate("loudest"), null);
  await press(page, "v");
  await until("music", () => page.evaluate("loudest > 0.001"));
});

test("a hidden tab pauses the game", async (t) => {
  const page = await open(t, "life --seed 1");
  const setHidden = (isHidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, isHidden);
  await press(page, "d");
  await frames(page, 30);
  assert.doesNotMatch(await page.getAttribute("#picture", "aria-label"), /paused/);
  await setHidden(true);
  await setHidden(false);
  await shows(page, "paused");
});
