// Saves, and what happens to them when storage or a script fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exported, folder, frames, gridling, ready, shows, stateOf, until, write } from "./harness.mjs";
import { KEYS_TO_LEAVE, open, press } from "./suite.mjs";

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
  await shows(page, "won");
  await press(page, "Enter");
  await shows(page, "level 2");
  assert.equal((await stateOf(page)).outcome, "won");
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
  assert.match(await message(page), /does not let this page store/);
  await press(page, `ArrowRight ${KEYS_TO_LEAVE} Enter`);
  assert.equal(await moves(page), 1);
});

/** Fills `localStorage`, leaving space for `room` characters. */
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

test("in full storage the oldest earlier games are deleted, and nothing else is", async (t) => {
  const page = await open(t, ONE);
  await press(page, `${Array(6).fill("ArrowRight r").join(" ")} ArrowRight ${KEYS_TO_LEAVE}`);
  await fillStorage(page, 0);
  const fillers = async () => (await storedNames(page)).match(/filler/g).length;
  const fillersBefore = await fillers();
  await press(page, `Enter ArrowRight r ArrowRight ArrowRight ArrowRight ${KEYS_TO_LEAVE}`);
  await until("the message", async () => /Storage was full, so .* deleted/.test(await message(page)));
  const names = await storedNames(page);
  assert.ok(!names.includes(".earlier/1-") && names.includes(".earlier/6-") && names.includes(".earlier/7-"), names);
  assert.equal(await fillers(), fillersBefore);
  await page.reload();
  await ready(page);
  assert.equal(await moves(page), 3);
});

test("a game that is too large for the room left costs no other game anything", async (t) => {
  write({ "large.xsb": "########\n#@   $.#\n########\n\n".repeat(4000) });
  const page = await open(t, ONE);
  await press(page, `${Array(5).fill("ArrowRight r").join(" ")} ArrowRight ${KEYS_TO_LEAVE}`);
  await fillStorage(page, 0);
  const before = (await storedNames(page)).split(" ").sort();
  await go(page, exported("sokoban --map large.xsb"));
  await press(page, `ArrowRight ${KEYS_TO_LEAVE} Enter ArrowRight r ArrowRight ${KEYS_TO_LEAVE} Enter`);
  assert.match(await message(page), /storage is full/);
  assert.deepEqual((await storedNames(page)).split(" ").sort(), before);
});

test("closing a tab with a finished game leaves another tab's game to be continued", async (t) => {
  const finished = await open(t, "sokoban --map two.xsb");
  await press(finished, "ArrowRight ArrowRight ArrowRight ArrowRight ArrowRight");
  await shows(finished, "won");
  const live = await finished.context().newPage();
  await go(live, finished.url());
  await press(live, `r ArrowRight ArrowRight ${KEYS_TO_LEAVE}`);
  await finished.goto("about:blank");
  await live.reload();
  await ready(live);
  assert.equal(await moves(live), 2);
});

test("progress goes through a file into another browser, and not into another game", async (t) => {
  const first = await open(t, ONE);
  await press(first, "ArrowRight r ArrowRight ArrowRight");
  await frames(first, 20);
  await first.getByRole("button", { name: "More" }).click();
  const [download] = await Promise.all([first.waitForEvent("download"), first.getByRole("button", { name: "Save progress" }).click()]);
  const file = join(folder, download.suggestedFilename());
  await download.saveAs(file);
  const load = async (page, words) => {
    await page.getByRole("button", { name: "More" }).click();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: "Load progress" }).click()]);
    await chooser.setFiles(file);
    await until(words, async () => (await page.locator("#message-text").textContent()).includes(words));
    await page.getByRole("button", { name: "OK" }).first().click();
  };

  const second = await open(t, ONE);
  await load(second, "Your progress is loaded");
  assert.equal(await moves(second), 2);
  assert.match(await storedNames(second), /\.earlier\/1-/);
  const full = await open(t, ONE);
  await fillStorage(full, 0);
  await load(full, "storage is full");
  await go(second, exported("sokoban --map two.xsb"));
  await load(second, "progress of another game");
  assert.equal(await moves(second), 0);
});

test("two collections of one name keep their own saves, and an edited one reaches its player", async (t) => {
  const level = (steps) => `${"#".repeat(steps + 4)}\n#@${" ".repeat(steps - 1)}$.#\n${"#".repeat(steps + 4)}\n\n`;
  write({ "first/levels.xsb": level(2) + level(3), "second/levels.xsb": level(7) + level(8) });
  const page = await open(t, "sokoban --map first/levels.xsb");
  await press(page, "ArrowRight");
  await frames(page, 20);
  await go(page, exported("sokoban --map second/levels.xsb"));
  assert.equal(await moves(page), 0);
  write({ "first/levels.xsb": level(2) + level(1) + level(4) });
  await go(page, exported("sokoban --map ./first/levels.xsb"));
  await press(page, "ArrowRight Enter ArrowRight");
  await shows(page, "level 2, won");
});

test("what the last release's page has stored opens whole", async (t) => {
  const stored = readFileSync(new URL("../../tests/fixtures/second-release/page-storage.json", import.meta.url), "utf8");
  const page = await open(t, ONE);
  await page.evaluate((entries) => Object.assign(localStorage, entries), JSON.parse(stored));
  await go(page, exported("sokoban"));
  await shows(page, "level 2");
  await press(page, "z");
  assert.equal(await moves(page), 5);
  await press(page, "o");
  await until("the result to move", async () => /sokoban-6950c67d\/best\/sokoban-/.test(await storedNames(page)));
});

test("full storage is a warning, and the save is written once there is room", async (t) => {
  const page = await open(t, ONE);
  await fillStorage(page, 0);
  await press(page, `ArrowRight ${KEYS_TO_LEAVE}`);
  assert.match(await message(page), /storage is full/);
  await page.evaluate("localStorage.clear()");
  await page.reload();
  await ready(page);
  assert.equal(await moves(page), 1);
});

/** Writes a mod that calls `fault` in `script` on move 150, which no check at export reaches. Returns its arguments. */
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

test("a stack overflow shows a message, and the game continues from its save", async (t) => {
  const nested = (depth) => (depth === 0 ? "deep(n - 1)" : `(1 + ${nested(depth - 1)})`);
  const game = faultyMod("deep", `fn deep(n) { if n == 0 { 0 } else { ${nested(36)} } }\nfn fault(game) { deep(250) }`);
  const page = await open(t, game);
  await walk(page, 74);
  assert.equal(await moves(page, "--mod deep"), 148);
  await walk(page, 1);
  assert.match(await message(page), /continues from its last save.*nested too deeply for this browser/s);
  await press(page, "z");
  assert.equal(await moves(page, "--mod deep"), 147);
});

test("a game that traps by itself is not restarted for ever", async (t) => {
  const page = await open(t, "life");
  await page.evaluate(() => {
    CanvasRenderingContext2D.prototype.putImageData = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await press(page, "d");
  await until("the restarts to stop", async () => page.log.some((line) => line.includes("cannot run")));
  await frames(page, 30);
  assert.equal(page.log.filter((line) => line.includes("unreachable")).length, 3);
});
