// The exported page: its replays, its size and escaping, the picture's size, its colours, and embedding it in a frame.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PHONE, exported, folder, frames, gridling, ready, shows, stateOf, until, write } from "./harness.mjs";
import { blankPage, open, picture, press, settle } from "./suite.mjs";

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
    assert.match(await openReplay(page, "r.json"), /^This replay plays as recorded, for /);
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

test("every bundled game's whole page is under 3.5 MB", () => {
  for (const file of readdirSync(new URL("../../rulesets", import.meta.url))) {
    const { size } = statSync(fileURLToPath(exported(file.replace(".ron", ""))));
    assert.ok(size < 3.5e6, `${file}: ${size} bytes`);
  }
});

test("a new game's page has its title, icon and licences, and its text stays text", async (t) => {
  const title = "</script><!-- <b>{x}</b> & '\"";
  gridling("new mine");
  const ruleset = readFileSync(join(folder, "mine/rulesets/mine.ron"), "utf8");
  write({
    "mine/rulesets/mine.ron": ruleset.replace('"mine"', JSON.stringify(title)).replace("Collect the", '\\"><img src=x>'),
    "mine/LICENSE": "</pre><script>document.title = 'broken'</script>",
  });
  const page = await open(t, "mine --mod mine");
  assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
  assert.equal(await page.locator("img, b").count(), 0);
  assert.match(await page.textContent("pre"), /mine\/LICENSE ====\s+<\/pre>[^]*Permission is hereby[^]*symphonia/);
  assert.match(await page.getAttribute("link[rel=icon]", "href"), /^data:image\/png;base64,iVBOR/);
  // The first key passes the title screen.
  await press(page, "Enter");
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

test("a page with a wrong character in its player says that it is damaged", async (t) => {
  const whole = readFileSync(fileURLToPath(exported("sokoban")), "utf8");
  const page = await blankPage(t);
  for (const index of [1e6, whole.indexOf('<script id="parcel"') - 100]) {
    write({ "damaged.html": whole.slice(0, index) + (whole[index] === "0" ? "1" : "0") + whole.slice(index + 1) });
    await page.goto(pathToFileURL(join(folder, "damaged.html")).href);
    await page.getByText("is damaged").waitFor();
  }
});

test("the canvas fills the stage with one pixel for each of the screen's, at any density and after a rotation", async (t) => {
  for (const [deviceScaleFactor, width, height] of [[1, 1001, 1300], [1.25, 803, 1011], [2.625, 411, 801], [3, 750, 360]]) {
    const page = await open(t, "sokoban", { ...PHONE, isMobile: false, deviceScaleFactor, viewport: { width: height, height: width } });
    await page.setViewportSize({ width, height });
    await settle(page);
    const screenshot = (await page.screenshot()).toString("base64");
    const { gap, wrong } = await page.evaluate(async (base64) => {
      const canvas = document.querySelector("canvas");
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      const screen = await createImageBitmap(new Blob([bytes]));
      const box = document.querySelector("#stage").getBoundingClientRect();
      const [left, top, wide, high] = [box.x, box.y, box.width, box.height].map((length) => length * devicePixelRatio);
      // The stage's edge may lie in the middle of a pixel, so the outermost pixels are left out.
      const pixelsOf = (...drawing) => {
        const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        context.drawImage(...drawing);
        return context.getImageData(1, 1, canvas.width - 2, canvas.height - 2).data;
      };
      const [seen, expected] = [pixelsOf(screen, -Math.round(left), -Math.round(top)), pixelsOf(canvas, 0, 0)];
      const gap = Math.max(Math.abs(canvas.width - wide), Math.abs(canvas.height - high));
      return { gap, wrong: seen.filter((value, index) => value !== expected[index]).length };
    }, screenshot);
    assert.deepEqual([gap < 1, wrong], [true, 0], `at ${deviceScaleFactor}`);
    await page.close();
  }
});

test("on a desktop the picture has the window's whole height, and no button lies over it", async (t) => {
  const page = await open(t, "waka", { viewport: { width: 1920, height: 950 } });
  const box = await page.locator("canvas").boundingBox();
  assert.deepEqual([box.x, box.y, box.height, box.width > 1860], [0, 0, 950, true]);
  const buttons = await page.getByRole("button").all();
  assert.equal(buttons.length, 3);
  for (const button of buttons) assert.ok((await button.boundingBox()).x >= box.width);
});

test("an idle game draws nothing, and drawing only what changes gives the same picture as drawing it all", async (t) => {
  const page = await open(t, "sokoban");
  await settle(page);
  const first = await picture(page);
  await press(page, "ArrowUp ArrowLeft ArrowDown ArrowRight ArrowRight");
  await settle(page);
  const patched = await picture(page);
  assert.ok(patched !== first);
  await page.locator("canvas").evaluate((canvas) => {
    canvas.getContext("2d").reset();
    canvas.dispatchEvent(new Event("contextrestored"));
  });
  await settle(page);
  assert.ok((await picture(page)) === patched);
});

test("a game in a frame with no size appears when the frame gets one", async (t) => {
  write({ "tabs.html": `<iframe src="${exported("sokoban")}" width="0" height="0" style="border: 0"></iframe>` });
  const page = await blankPage(t);
  await page.goto(pathToFileURL(join(folder, "tabs.html")).href);
  const frame = page.frames()[1];
  await ready(frame);
  await page.locator("iframe").evaluate((iframe) => Object.assign(iframe, { width: 700, height: 500 }));
  await until("the picture", () => frame.evaluate("document.querySelector('canvas').height === 500"));
  assert.deepEqual(page.log, []);
});

test("the page has the game's colours, even before it runs, and then the engine's font", async (t) => {
  write({ "paper/rulesets/sokoban.patch.ron": '(window: (background: "#fdf6e3", text: "#203040", accent: "#a02020"))' });
  for (const javaScriptEnabled of [false, true]) {
    const page = await blankPage(t, { javaScriptEnabled });
    await page.goto(exported("sokoban --mod paper"));
    if (javaScriptEnabled) await until("the fonts", () => page.evaluate("document.fonts.size === 2"));
    const colours = await page.evaluate(() => {
      const styleOf = (selector) => getComputedStyle(document.querySelector(selector));
      return [document.querySelector("[name=theme-color]").content, styleOf("html").backgroundColor, styleOf("dialog").color, styleOf("h2").color];
    });
    assert.deepEqual(colours, ["#fdf6e3", "rgb(253, 246, 227)", "rgb(32, 48, 64)", "rgb(160, 32, 32)"]);
  }
});

test("the button and F11 switch full screen, and the button's label follows", async (t) => {
  const page = await open(t, "sokoban");
  await page.getByRole("button", { name: "Full screen" }).click();
  await until("full screen", () => page.evaluate("document.fullscreenElement !== null"));
  await page.getByRole("button", { name: "Leave full screen" }).waitFor();
  await press(page, "F11");
  await until("its end", () => page.evaluate("document.fullscreenElement === null"));
  await page.getByRole("button", { name: "Full screen", exact: true }).waitFor();
});

test("in a frame it waits for a click, and then its keys scroll nothing", async (t) => {
  write({ "blog.html": `<iframe src="${exported("snake")}" width="600" height="500"></iframe><p style="height: 5000px">` });
  const page = await blankPage(t);
  await page.goto(pathToFileURL(join(folder, "blog.html")).href);
  const frame = page.frames()[1];
  await ready(frame);
  await frame.getByText("Click to play").click();
  await press(page, "ArrowDown Space PageDown ArrowDown p");
  await shows(frame, "paused");
  await frames(page, 30);
  assert.equal(await page.evaluate("scrollY"), 0);
  await page.mouse.click(900, 300);
  await press(page, "Space");
  await until("the outer page to scroll by its own keys", () => page.evaluate("scrollY > 0"));
});
