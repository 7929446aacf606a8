// Saves, and what becomes of them when storage or a script fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import { exported, frames, gridling, ready, shows, stateOf, until, write } from "./harness.mjs";
import { open, press } from "./suite.mjs";

write({
  "one.xsb": "########\n#@   $.#\n########\n\n#####\n#@$.#\n#####\n",
  "two.xsb": "#########\n#@    $.#\n#########\n",
});
const ONE = "sokoban --map one.xsb";
const moves = (page, mods) => stateOf(page, mods).then((state) => state.vars.moves);
const message = (page) => page.getByRole("alert").textContent();
const storedNames = (page) => page.evaluate("Object.keys(localStorage).join(' ')");

async function go(page, address) {
  await page.goto(address);
  await ready(page);
}

test("a game survives a reload with its history, apart from another export's", async (t) => {
  const page = await open(t, ONE);
  await press(page, "ArrowRight ArrowRight");
  await page.reload();
  await ready(page);
  assert.equal(await moves(page), 2);
  await go(page, exported("sokoban --map two.xsb"));
  assert.equal(await moves(page), 0);
  await go(page, exported(ONE));
  await press(page, "z");
  assert.equal(await moves(page), 1);
});

test("a best result and the next level are kept", async (t) => {
  const page = await open(t, ONE);
  await press(page, "ArrowRight ArrowRight ArrowRight ArrowRight");
  await shows(page, "level 2");
  await page.reload();
  await shows(page, "level 2");
  assert.match(await storedNames(page), /gridling\/sokoban-\w+\/best\//);
});

test("forbidden storage is a warning, and the game is kept while the page is open", async (t) => {
  const before = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  const page = await open(t, ONE, { before });
  assert.match(await message(page), /forbids/);
  await press(page, "ArrowRight Escape Enter");
  assert.equal(await moves(page), 1);
});

/** Leaves room for so many characters. */
function fillStorage(page, room) {
  return page.evaluate((room) => {
    localStorage.setItem("room", "x".repeat(room));
    for (let size = 1 << 22, number = 0; size >= 1; number += 1) {
      try {
        localStorage.setItem(`filler${number}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
    localStorage.removeItem("room");
  }, room);
}

test("full storage costs no game that was stored, and no result that fits", async (t) => {
  const page = await open(t, ONE);
  await press(page, "ArrowRight ArrowRight ArrowRight r ArrowRight Escape");
  const saves = () => page.evaluate("Object.entries(localStorage).filter(([name]) => name.includes('/saves/')).sort()");
  const before = await saves();
  assert.equal(before.length, 2);
  await fillStorage(page, 400);
  // The earlier game, which is one push from its end.
  await press(page, "ArrowDown Enter ArrowDown ArrowDown Enter Enter ArrowRight");
  await shows(page, "level 2");
  await page.reload();
  await ready(page);
  assert.deepEqual(await saves(), before);
  assert.match(await storedNames(page), /\/best\//);
});

test("full storage is a warning, and the save is written once there is room", async (t) => {
  const page = await open(t, ONE);
  await fillStorage(page, 0);
  await press(page, "ArrowRight Escape");
  assert.match(await message(page), /storage is full/);
  await page.evaluate("localStorage.clear()");
  await press(page, "Enter ArrowRight");
  await page.reload();
  await ready(page);
  assert.equal(await moves(page), 2);
});

/** Its 150th move runs the script, which is later than any trial run gets. */
function faultyMod(name, script) {
  write({
    [`${name}/scripts/sokoban/fault.rhai`]: `${script}\nfn end_tick(game) { if game.moves == 150 { fault(game); } super::end_tick(game); }`,
  });
  return `${ONE} --mod ${name}`;
}

async function walk(page, pairs) {
  await press(page, Array(pairs).fill("ArrowRight ArrowLeft").join(" "));
}

for (const [name, script] of [
  ["typo", "fn fault(game) { [1][game.moves] }"],
  ["endless", "fn fault(game) { 1 + fault(game) }"],
]) {
  test(`the script error "${name}" reads as on the desktop, and stops nothing else`, async (t) => {
    const game = faultyMod(name, script);
    write({ "keys.txt": "right left ".repeat(75) });
    let onDesktop = "";
    assert.throws(
      () => gridling(`run ${game} --input keys.txt`, "pipe"),
      (error) => Boolean((onDesktop = error.stderr.trim())),
    );
    const page = await open(t, game);
    await walk(page, 75);
    await shows(page, "error");
    const noteOnInputFile = "  = note: that tick's input is `left`, at keys.txt:1:821";
    assert.equal(`${page.log.pop()}\n${noteOnInputFile}`, onDesktop);
    assert.equal(await moves(page, `--mod ${name}`), 149);
  });
}

test("a stack overflow shows a message, and the game goes on from its save", async (t) => {
  const nested = (depth) => (depth === 0 ? "deep(n - 1)" : `(1 + ${nested(depth - 1)})`);
  const game = faultyMod("deep", `fn deep(n) { if n == 0 { 0 } else { ${nested(36)} } }\nfn fault(game) { deep(250) }`);
  const page = await open(t, game);
  await walk(page, 74);
  assert.equal(await moves(page, "--mod deep"), 148);
  await walk(page, 1);
  assert.match(await message(page), /goes on from its last save.*deeper than this browser allows/s);
  await press(page, "z");
  assert.equal(await moves(page, "--mod deep"), 147);
});

test("a game that traps by itself is not started for ever", async (t) => {
  const page = await open(t, "life");
  await page.evaluate(() => {
    CanvasRenderingContext2D.prototype.putImageData = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await until("it to give up", async () => page.log.some((line) => line.includes("cannot go on")));
  await frames(page, 30);
  assert.equal(page.log.filter((line) => line.includes("unreachable")).length, 3);
});
