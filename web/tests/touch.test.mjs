// Playing on a phone: gestures on the picture, and the page's own buttons and their layout.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, frames, pointOn, shows, stateOf, touch, until, write } from "./harness.mjs";
import { KEYS_TO_LEAVE, KEYS_TO_RULE_OF_LIFE, entity, open, picture, press, settle, startTyping, tap } from "./suite.mjs";

write({
  "room.xsb": "#######\n#     #\n#  @$.#\n#     #\n#######\n\n#####\n#@$.#\n#####\n",
  "many.xsb": Array.from({ length: 90 }, (_, level) => `${"#".repeat(5 + level)}\n#@$.${"#".repeat(1 + level)}\n${"#".repeat(5 + level)}\n\n`).join(""),
});
const ROOM = "sokoban --map room.xsb";
const keeper = (page) => stateOf(page).then((state) => [entity(state, "keeper").x, entity(state, "keeper").y]);
const labels = (page, group) => page.locator(`${group} button`).evaluateAll((all) => all.map((button) => button.ariaLabel));
const offsetBy = ({ x, y }, offsets) => offsets.map(([across, down]) => ({ x: x + across, y: y + down }));

async function centreOfPad(page) {
  const { x, y, width, height } = await page.locator("#ways").boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("a tap digs in Mines, and a long press or the Flag button flags", async (t) => {
  const page = await open(t, "mines --seed 1", PHONE);
  const middle = await pointOn(page, 0.5, 0.5);
  const progress = () => stateOf(page).then(({ tick, vars }) => [tick, vars.digs]);
  await touch(page, [middle], 90);
  assert.deepEqual(await progress(), [1, 0]);
  await tap(page, "Flag");
  await touch(page, [middle]);
  assert.deepEqual(await progress(), [2, 0]);
  await tap(page, "Dig");
  await touch(page, [middle]);
  assert.deepEqual(await progress(), [3, 1]);
});

test("a swipe moves the penguin by one cell, however slow or curved it is", async (t) => {
  const page = await open(t, "antarctic --seed 1 --set whales=0", PHONE);
  const before = entity(await stateOf(page), "player");
  await touch(page, offsetBy(await pointOn(page, 0.5, 0.5), [[0, 0], [20, 1], [45, 5], [70, 30], [75, 70], [40, 100]]), 40);
  const after = await stateOf(page);
  assert.deepEqual([after.tick, entity(after, "player").x, entity(after, "player").y], [1, before.x + 1, before.y]);
});

test("a swipe or the pad starts a real-time game, and resumes a paused one", async (t) => {
  const page = await open(t, "waka --seed 1 --set lives=99", PHONE);
  const swipe = async () => touch(page, offsetBy(await pointOn(page, 0.1, 0.1), [[0, 0], [20, 0], [50, 0]]));
  await swipe();
  // The game begins with a hold.
  await frames(page, 200);
  assert.ok((await stateOf(page)).tick > 0);
  for (const resume of [swipe, () => tap(page, "Left")]) {
    await shows(page, "paused");
    await resume();
    await tap(page, "Pause");
  }
});

test("the pad's corners press the nearest direction, and a thumb slides from one to the next without wavering", async (t) => {
  const page = await open(t, ROOM, PHONE);
  const centre = await centreOfPad(page);
  await touch(page, offsetBy(centre, [[-62, -67]]));
  assert.deepEqual(await keeper(page), [3, 1]);
  await touch(page, offsetBy(centre, [[-50, 0], [-40, 42], [-42, 40], [-40, 42], [0, 50]]));
  const { tick } = await stateOf(page);
  assert.deepEqual([tick, await keeper(page)], [3, [2, 2]]);
});

test("a pad with eight ways has an arrow for each, and chooses among them by angle", async (t) => {
  const page = await open(t, "delve", PHONE);
  const centre = await centreOfPad(page);
  await page.evaluate(() => {
    window.held = [];
    addEventListener("pointerdown", () => window.held.push(document.querySelector(".held").ariaLabel));
  });
  const ways = { Right: [1, 0], "Down right": [1, 1], Down: [0, 1], "Down left": [-1, 1], Left: [-1, 0], "Up left": [-1, -1], Up: [0, -1], "Up right": [1, -1] };
  for (const [name, [x, y]] of Object.entries(ways)) {
    const box = await page.getByRole("button", { name, exact: true }).boundingBox();
    const side = (offset) => Math.trunc(offset / 30) || 0;
    assert.deepEqual([side(box.x + box.width / 2 - centre.x), side(box.y + box.height / 2 - centre.y)], [x, y], name);
    await touch(page, offsetBy(centre, [[66 * x, 66 * y]]));
  }
  assert.deepEqual(await page.evaluate("held"), Object.keys(ways));
});

test("the buttons are the game's actions and the commands of play, and a menu has none", async (t) => {
  assert.deepEqual(await labels(await open(t, "blast", PHONE), "#actions"), ["Bomb"]);
  const page = await open(t, ROOM, PHONE);
  assert.deepEqual(await labels(page, "#commands"), ["Pause", "Undo", "Hint"]);
  await tap(page, "Up", "Left", "Undo");
  assert.deepEqual(await keeper(page), [3, 1]);
  await press(page, KEYS_TO_LEAVE);
  await frames(page, 3);
  assert.deepEqual(await labels(page, ".buttons"), []);
});

test("a list is scrolled by dragging it, and a tap opens what is under the finger", async (t) => {
  const page = await open(t, "sokoban --map many.xsb", PHONE);
  const isInGame = async () => (await labels(page, "#ways")).length > 0;
  const pickAfterDrags = async (drags) => {
    await press(page, "o");
    await until("the levels", async () => !(await isInGame()));
    await frames(page, 3);
    const start = await pointOn(page, 0.3, 0.6);
    for (let drag = 0; drag < drags; drag += 1) await touch(page, offsetBy(start, [[0, 0], [0, -100], [0, -250]]), 20);
    // A tap may fall between two levels.
    for (const point of offsetBy(start, [[0, 0], [-25, -25], [25, -50]])) {
      if (!(await isInGame())) await touch(page, [point]);
    }
    return Number(/level (\d+)/.exec(await page.getAttribute("#picture", "aria-label"))[1]);
  };
  const first = await pickAfterDrags(0);
  assert.ok(first > 1);
  assert.ok((await pickAfterDrags(4)) > 2 * first);
});

test("one tap mutes the sound, and the button follows the key and the stored setting", async (t) => {
  const page = await open(t, ROOM, PHONE);
  const becomes = (pressed) => page.getByRole("button", { name: "Mute", pressed }).waitFor();
  await tap(page, "Mute");
  await becomes(true);
  await page.reload();
  await becomes(true);
  await press(page, "m");
  await becomes(false);
});

test("the picture is for a touch screen from the start, and then for the device that was used last", async (t) => {
  const page = await open(t, ROOM, PHONE);
  const rested = () => settle(page).then(() => picture(page));
  const forTouch = await rested();
  await press(page, "v");
  assert.ok((await rested()) !== forTouch);
  await touch(page, [await pointOn(page, 0.5, 0.5)], 0, "touchCancel");
  assert.ok((await rested()) === forTouch);
});

test("the stage keeps its size through a zoom, a pause and the ending", async (t) => {
  for (const viewport of [PHONE.viewport, { width: 320, height: 568 }, { width: 844, height: 390 }]) {
    for (const [game, buttons] of [
      ["delve", ["Show the whole board", "Follow the player", "Pause", "Resume"]],
      [ROOM, ["Pause", "Resume", "Right"]],
    ]) {
      const page = await open(t, game, { ...PHONE, deviceScaleFactor: 1, viewport });
      const stage = await page.locator("#stage").boundingBox();
      for (const name of buttons) {
        await tap(page, name);
        assert.deepEqual(await page.locator("#stage").boundingBox(), stage, `${game}, ${name}`);
      }
      if (game === ROOM) await shows(page, "won");
      await page.close();
    }
  }
});

test("a phone gets a prompt to type a setting into", async (t) => {
  const page = await open(t, "life", PHONE);
  await press(page, "d");
  await frames(page, 60);
  await press(page, KEYS_TO_RULE_OF_LIFE);
  await startTyping(page);
  await page.getByLabel("Type a value").fill("B36/S23");
  await tap(page, "OK");
  await press(page, "Escape");
  await until("the setting", () => page.evaluate("Object.values(localStorage).join().includes('B36/S23')"));
});

/** Runs in the page. Lists what is wrong with the visible buttons and texts. */
function layoutProblems() {
  const scope = document.querySelector("dialog[open]") ?? document.querySelector("#controls");
  const [pad, stage] = ["#ways", "#stage"].map((selector) => document.querySelector(selector).getBoundingClientRect());
  const gap = (a, b) => Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
  const problems = [];
  for (const target of scope.querySelectorAll("button:not([hidden], #ways *), summary, #ways:not(:empty)")) {
    if (scope.open) target.scrollIntoView({ block: "center" });
    const box = target.getBoundingClientRect();
    const { left, right, top, bottom, width, height } = box;
    const edges = [[left + 1, top + height / 2], [right - 1, top + height / 2], [left + width / 2, top + 1], [left + width / 2, bottom - 1]];
    const faults = {
      small: Math.min(width, height) < 44,
      covered: edges.some(([x, y]) => !target.contains(document.elementFromPoint(x, y))),
      "over the stage": !scope.open && gap(box, stage) < 0,
      "near the pad": target.matches("#commands *") && pad.width > 0 && gap(box, pad) < 20,
    };
    problems.push(...Object.keys(faults).filter((fault) => faults[fault]).map((fault) => `${target.ariaLabel ?? target.textContent} is ${fault}`));
  }
  const hasSmallText = (found) => parseFloat(getComputedStyle(found).fontSize) < 14;
  return [...problems, ...[...scope.querySelectorAll("*")].filter(hasSmallText).map((found) => `${found.tagName} has small text`)];
}

test("every button is large enough and in reach, upright and sideways", async (t) => {
  for (const game of ["life", "mines", "delve", ROOM]) {
    const page = await open(t, game, { ...PHONE, deviceScaleFactor: 1 });
    for (const [width, height] of [[320, 568], [390, 664], [667, 331], [844, 390]]) {
      await page.setViewportSize({ width, height });
      await frames(page, 3);
      assert.deepEqual(await page.evaluate(layoutProblems), [], `${game} at ${width} by ${height}`);
      await tap(page, "More");
      assert.deepEqual(await page.evaluate(layoutProblems), [], `More at ${width} by ${height}`);
      await tap(page, "Close");
    }
    await page.close();
  }
});
