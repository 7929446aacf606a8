// A pack's title screen in a page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, pointOn, stateOf, touch, until, write } from "./harness.mjs";
import { open, press } from "./suite.mjs";

write({
  "titled/rulesets/sokoban.patch.ron": `(screens: { "title": (on: "title", background: "#123456") })`,
  "corridor.xsb": "#######\n#@ $ .#\n#######\n",
});
const GAME = "sokoban --mod titled --map corridor.xsb";

/** Whether the picture's corner has the title's background. */
const showsTitle = (page) =>
  page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(1, 1, 1, 1);
    return data.join() === "18,52,86,255";
  });

test("a tap or a key passes the title, and makes no move", async (t) => {
  const byTap = async (page) => touch(page, [await pointOn(page, 0.4, 0.5)]);
  const byKey = (page) => press(page, "ArrowRight");
  for (const { options, pass } of [{ options: PHONE, pass: byTap }, { options: {}, pass: byKey }]) {
    const page = await open(t, GAME, options);
    await until("the title", () => showsTitle(page));
    await pass(page);
    await until("the game", async () => !(await showsTitle(page)));
    await press(page, "ArrowRight");
    assert.equal((await stateOf(page, "--mod titled")).tick, 1);
  }
});
