// The exported page: its replays, its size and escaping, the picture's scaling, and embedding it in a frame.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PHONE, exported, folder, frames, gridling, ready, shows, stateOf, until, write } from "./harness.mjs";
import { blankPage, open, press } from "./suite.mjs";

const GAMES = readdirSync(new URL("../../rulesets", import.meta.url)).map((file) => file.replace(".ron", ""));

async function openReplay(page, file) {
  await page.setInputFiles("#replay-file", join(folder, file));
  await until("a verdict", () => page.log.some((line) => line.includes("replay")));
  return page.log.pop();
}

for (const game of GAMES) {
  test(`a replay of ${game} has the same hashes as on the desktop`, async (t) => {
    const desktop = JSON.parse(gridling(`run ${game} --seed 7 --bot random --ticks 400 --record r.json --json`));
    assert.ok(desktop.tick > 0);
    const page = await open(t, game);
    assert.equal(await openReplay(page, "r.json"), `This replay plays as recorded, to tick ${desktop.tick}.`);
    await press(page, "End");
    await until("the end", async () => (await stateOf(page)).tick === desktop.tick);
    assert.deepEqual(await stateOf(page), desktop);
  });
}

test("a replay that goes differently, or is another game's, is reported", async (t) => {
  write({ "slow/rulesets/waka.patch.ron": '(kinds: { "waka": (speed: 0.5) })' });
  gridling("run waka --mod slow --bot random --ticks 200 --record slow.json");
  gridling("run snake --ticks 5 --record snake.json");
  const page = await open(t, "waka");
  assert.match(await openReplay(page, "slow.json"), /goes differently here/);
  assert.match(await openReplay(page, "snake.json"), /another game, `snake`/);
});

test("a new game's page is under 3 MB, with its title, icon and licences, and its text stays text", async (t) => {
  const title = "</script><!-- <b>{x}</b> & '\"";
  gridling("new mine");
  const ruleset = readFileSync(join(folder, "mine/rulesets/mine.ron"), "utf8");
  write({
    "mine/rulesets/mine.ron": ruleset.replace('"mine"', JSON.stringify(title)).replace("Collect the", '\\"><img src=x>'),
    "mine/LICENSE": "</pre><script>document.title = 'broken'</script>",
  });
  const page = await open(t, "mine --mod mine");
  assert.ok(statSync(fileURLToPath(page.url())).size < 3e6);
  assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
  assert.equal(await page.locator("img, b").count(), 0);
  assert.match(await page.textContent("pre"), /mine\/LICENSE ====\s+<\/pre>[^]*Permission is hereby[^]*symphonia/);
  assert.match(await page.getAttribute("link[rel=icon]", "href"), /^data:image\/png;base64,iVBOR/);
  await press(page, "ArrowRight");
  await until("a move", async () => (await stateOf(page, "--mod mine")).tick === 1);
});

test("a truncated page says that it is incomplete", async (t) => {
  const whole = readFileSync(fileURLToPath(exported("sokoban")), "utf8");
  const page = await blankPage(t);
  for (const length of [1.5e6, whole.length - 1000]) {
    write({ "cut.html": whole.slice(0, length) });
    await page.goto(pathToFileURL(join(folder, "cut.html")).href);
    await page.getByText("is incomplete").waitFor();
  }
});

test("every pixel of the picture is one square on the screen, at any density", async (t) => {
  for (const [deviceScaleFactor, width, height] of [[1, 1001, 1300], [1.25, 803, 1011], [2.625, 411, 800], [3, 360, 750]]) {
    const page = await open(t, "waka", { ...PHONE, isMobile: false, deviceScaleFactor, viewport: { width, height } });
    await press(page, "p");
    await frames(page, 5);
    const screenshot = (await page.screenshot()).toString("base64");
    const { scale, wrong } = await page.evaluate(async (base64) => {
      const canvas = document.querySelector("canvas");
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      const screen = await createImageBitmap(new Blob([bytes]));
      const box = canvas.getBoundingClientRect();
      const [left, top, wide, high] = [box.x, box.y, box.width, box.height].map((length) => Math.round(length * devicePixelRatio));
      const pixelsOf = (...drawing) => {
        const context = new OffscreenCanvas(wide, high).getContext("2d");
        context.imageSmoothingEnabled = false;
        context.drawImage(...drawing);
        return context.getImageData(0, 0, wide, high).data;
      };
      const [seen, expected] = [pixelsOf(screen, -left, -top), pixelsOf(canvas, 0, 0, wide, high)];
      return { scale: wide / canvas.width, wrong: seen.filter((value, index) => value !== expected[index]).length };
    }, screenshot);
    assert.deepEqual([Number.isInteger(scale), wrong], [true, 0], `at ${deviceScaleFactor}, ${scale} times`);
  }
});

test("the button and F11 switch full screen", async (t) => {
  const page = await open(t, "sokoban");
  await page.getByRole("button", { name: "Full screen" }).click();
  await until("full screen", () => page.evaluate("document.fullscreenElement !== null"));
  await frames(page, 3);
  await press(page, "F11");
  await until("its end", () => page.evaluate("document.fullscreenElement === null"));
});

test("in a frame it waits for a click, and then its keys scroll nothing", async (t) => {
  write({ "blog.html": `<iframe src="${exported("snake")}" width="600" height="500"></iframe><p style="height: 5000px">` });
  const page = await blankPage(t);
  await page.goto(pathToFileURL(join(folder, "blog.html")).href);
  const frame = page.frames()[1];
  await ready(frame);
  await frame.getByText("Click or tap to play").click();
  await press(page, "ArrowDown Space PageDown ArrowDown p");
  await shows(frame, "paused");
  await frames(page, 30);
  assert.equal(await page.evaluate("scrollY"), 0);
  await page.mouse.click(900, 300);
  await press(page, "Space");
  await until("the outer page to scroll by its own keys", () => page.evaluate("scrollY > 0"));
});
