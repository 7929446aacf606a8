// Playing in the page with keys, the mouse, gamepads and touch, and its sound.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, frames, pointOn, shows, stateOf, touch, until, write } from "./harness.mjs";
import { entity, open, press } from "./suite.mjs";

write({ "room.xsb": "#######\n#     #\n#  @$.#\n#     #\n#######\n\n#####\n#@$.#\n#####\n" });
const ROOM = "sokoban --map room.xsb";
const keeper = (page) => stateOf(page).then((state) => [entity(state, "keeper").x, entity(state, "keeper").y]);
const pixels = (page) =>
  page.locator("canvas").evaluate((canvas) => [...new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)]);
const tap = async (page, name) => {
  await page.getByRole("button", { name, exact: true }).tap();
  await frames(page, 3);
};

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

test("the level picker opens a level, and a click in a pause opens the inspector", async (t) => {
  const page = await open(t, ROOM);
  await press(page, "ArrowLeft ArrowRight p");
  await frames(page, 30);
  const paused = await pixels(page);
  const { x, y } = await pointOn(page, 0.5, 0.5);
  await page.mouse.click(x, y);
  // The limit is more pixels than the animation of a few cells could change.
  await until("the inspector's panel", async () => (await pixels(page)).filter((pixel, index) => pixel !== paused[index]).length > 10_000);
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
  const picture = () => page.evaluate(() => document.querySelector("canvas").toDataURL());
  await frames(page, 5);
  const seen = new Set();
  // Generations wait while the eraser is down.
  await until("generations to continue", async () => seen.add(await picture()).size > 5);
});

test("each frame of a 60 Hz display plays one tick, however late its callback runs", async (t) => {
  const before = () => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => (callback.name === "runFrame" ? (window.nextFrame = callback) : request(callback));
  };
  const page = await open(t, "life --seed 1", { before });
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

test("a tap digs in Mines, and a long press or the Flag button flags", async (t) => {
  const page = await open(t, "mines --seed 1", PHONE);
  const middle = await pointOn(page, 0.5, 0.5);
  const progress = () => stateOf(page).then(({ tick, vars }) => [tick, vars.digs]);
  const { width } = await page.locator("#picture").boundingBox();
  assert.ok(width > 1.5 * PHONE.viewport.width, "the picture's empty sides make way for the board");
  await touch(page, [middle], 90);
  assert.deepEqual(await progress(), [1, 0]);
  await tap(page, "Flag");
  await touch(page, [middle]);
  assert.deepEqual(await progress(), [2, 0]);
  await tap(page, "Dig");
  await touch(page, [middle]);
  assert.deepEqual(await progress(), [3, 1]);
});

test("a swipe moves the penguin, by one cell however slow it is", async (t) => {
  const page = await open(t, "antarctic --seed 1 --set whales=0", PHONE);
  const before = entity(await stateOf(page), "player");
  const { x, y } = await pointOn(page, 0.5, 0.5);
  await touch(page, [0, 10, 30, 60, 90].map((by) => ({ x: x + by, y: y + by / 10 })), 40);
  const after = await stateOf(page);
  assert.deepEqual([after.tick, entity(after, "player").x, entity(after, "player").y], [1, before.x + 1, before.y]);
});

test("the buttons are the game's actions, and reach its undo, levels and menu", async (t) => {
  const labels = (page) => page.locator(".buttons button").evaluateAll((all) => all.map((button) => button.ariaLabel));
  assert.ok((await labels(await open(t, "blast", PHONE))).includes("Bomb"));
  const page = await open(t, ROOM, PHONE);
  for (const name of ["up", "left", "Undo"]) await tap(page, name);
  assert.deepEqual(await keeper(page), [3, 1]);
  for (const name of ["Levels", "right", "OK"]) await tap(page, name);
  await shows(page, "level 2");
  await tap(page, "Menu");
  assert.deepEqual((await labels(page)).slice(-2), ["OK", "Back"]);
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

test("a phone gets a prompt to type a setting into, and help that it can read", async (t) => {
  const page = await open(t, "life", PHONE);
  await tap(page, "Help");
  assert.match(await page.locator("dialog[open]").innerText(), /each generation[^]*Pinch/);
  await tap(page, "Close");
  for (const name of ["Menu", "down", "OK", "down", "down", "down", "OK"]) await tap(page, name);
  await page.getByLabel("Type a value").fill("B36/S23");
  await page.locator("#question").getByText("OK").tap();
  await tap(page, "Back");
  await until("the setting", () => page.evaluate("Object.values(localStorage).join().includes('B36/S23')"));
});

test("every button is in reach, upright and sideways", async (t) => {
  for (const game of ["life", "delve", ROOM]) {
    for (const viewport of [{ width: 360, height: 600 }, { width: 667, height: 331 }]) {
      const page = await open(t, game, { ...PHONE, viewport });
      const isCovered = (button) => {
        const { left, right, top, bottom, width, height } = button.getBoundingClientRect();
        const edges = [[left + 1, top + height / 2], [right - 1, top + height / 2], [left + width / 2, top + 1], [left + width / 2, bottom - 1]];
        return edges.some(([x, y]) => document.elementFromPoint(x, y) !== button);
      };
      for (const button of await page.locator(".buttons button").all()) {
        assert.equal(await button.evaluate(isCovered), false, `${game}, ${await button.getAttribute("aria-label")}`);
      }
      await page.close();
    }
  }
});

test("sound and music start after the first gesture", async (t) => {
  const before = () => {
    window.loudest = null;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  };
  const page = await open(t, "delve", { before });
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
  await frames(page, 30);
  assert.doesNotMatch(await page.getAttribute("#picture", "aria-label"), /paused/);
  await setHidden(true);
  await setHidden(false);
  await shows(page, "paused");
});
