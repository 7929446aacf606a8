// A short run in Firefox and in WebKit, which is Safari's engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { launchFirefox } from "./firefox.mjs";
import { folder, gridling, ready, until, write } from "./harness.mjs";
import { embedded, hosted } from "./server.mjs";
import { launchWebKit } from "./webkit.mjs";

write({ "room.xsb": "########\n#      #\n# @$  .#\n#      #\n########\n" });
const ROOM = "sokoban --map room.xsb --seed 1";
const isShown = (browser, selector) => browser.evaluate(`document.querySelector("${selector}").getClientRects().length > 0`);

async function play(browser, keys) {
  for (const key of keys.split(" ")) await browser.press(key);
  // Opening a dialog would drop any key press that is still queued.
  await browser.evaluate(async () => {
    for (let frame = 0; frame < 20; frame += 1) await new Promise(requestAnimationFrame);
  });
}

async function saveReplay(browser) {
  await browser.click("#open-more");
  await browser.click("#save-replay");
}

/** Checks that the page's replay has the same hashes and final state as playing `inputs` on the desktop. */
function assertSameAsOnDesktop(replay, inputs) {
  write({ "page.json": replay, "inputs.txt": inputs });
  const desktop = JSON.parse(gridling(`run ${ROOM} --input inputs.txt --record desktop.json --json`));
  const lastHash = (text) => JSON.parse(text).checks.at(-1)[1];
  assert.equal(lastHash(replay), lastHash(readFileSync(join(folder, "desktop.json"), "utf8")));
  assert.deepEqual(JSON.parse(gridling("replay page.json --json")), desktop);
}

async function openFramed(browser, options) {
  await browser.goto(embedded(ROOM, options));
  await browser.enterFrame();
  await ready(browser);
}

for (const [name, launch] of [["Firefox", launchFirefox], ["WebKit", launchWebKit]]) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser?.close());

    test("a game that is played, reloaded and continued has the desktop's hashes", async () => {
      await browser.goto(hosted(ROOM));
      await ready(browser);
      assert.equal(await isShown(browser, "#own-tab"), false);
      await play(browser, "ArrowRight ArrowUp ArrowLeft");
      await browser.reload();
      await ready(browser);
      await play(browser, "z ArrowRight");
      await browser.evaluate("void (download = (name, text) => (window.downloaded = text))");
      await saveReplay(browser);
      assertSameAsOnDesktop(await browser.evaluate("downloaded"), "right up right");
    });

    test("the desktop's replay of a real-time game has the same hashes", async () => {
      const { tick } = JSON.parse(gridling("run waka --seed 7 --bot random --ticks 400 --record r.json --json"));
      await browser.goto(hosted("waka"));
      await ready(browser);
      await browser.evaluate("void (console.log = (text) => text.includes('replay') && (window.verdict = text))");
      await browser.evaluate(`openFile(new File([${JSON.stringify(readFileSync(join(folder, "r.json"), "utf8"))}], "r.json"))`);
      await until("a verdict", () => browser.evaluate("window.verdict"));
      const seconds = Math.floor(tick / 60);
      assert.equal(await browser.evaluate("verdict"), `This replay plays as recorded, for 0:0${seconds}.`);
    });

    test("in a strict sandbox the dialogs close, and a replay comes as text", async () => {
      await openFramed(browser, { sandbox: "allow-scripts" });
      assert.equal(await isShown(browser, "#own-tab"), true);
      assert.equal(await isShown(browser, "#message"), false);
      await browser.click("#curtain");
      await play(browser, "ArrowDown");
      await saveReplay(browser);
      assertSameAsOnDesktop(await browser.evaluate("document.querySelector('#copy-text').value"), "down");
      await browser.click("#copy-all + button");
      assert.equal(await browser.evaluate("document.querySelector('dialog[open]')"), null);
    });

    if (name !== "WebKit") return;

    test("a frame of the same origin gets no offer of a tab", async () => {
      await openFramed(browser, { host: "127.0.0.1" });
      assert.equal(await isShown(browser, "#own-tab"), false);
    });

    test("a cross-origin frame that may open no tab gives its address, and can still be played", async () => {
      await openFramed(browser, { sandbox: "allow-scripts allow-same-origin" });
      await browser.click("#open-own-tab");
      assert.equal(await isShown(browser, "#copy"), true);
      assert.equal(await browser.evaluate("document.querySelector('#copy-text').value"), hosted(ROOM));
      await browser.click("#copy-all + button");
      await browser.click("#stay-in-frame");
      assert.equal(await isShown(browser, "#own-tab"), false);
      await browser.click("#curtain");
      await play(browser, "ArrowUp");
      await saveReplay(browser);
      assertSameAsOnDesktop(await browser.evaluate("document.querySelector('#copy-text').value"), "up");
    });

    test("a cross-origin frame offers its own tab before the game begins, and that tab has the site's own storage", async () => {
      await browser.goto(hosted(ROOM));
      await browser.evaluate("localStorage.setItem('mark', 'lasting')");
      for (const sandbox of [undefined, "allow-scripts allow-same-origin allow-popups"]) {
        const [outer] = await browser.tabs();
        await openFramed(browser, { sandbox });
        assert.equal(await browser.evaluate("localStorage.getItem('mark')"), null);
        await browser.click("#open-own-tab");
        assert.equal(await isShown(browser, "#curtain"), true);
        await until("a new tab", async () => (await browser.tabs()).length === 2);
        await browser.switchToTab((await browser.tabs()).find((tab) => tab !== outer));
        await ready(browser);
        assert.equal(await browser.evaluate("localStorage.getItem('mark')"), "lasting");
        assert.equal(await isShown(browser, "#own-tab"), false);
        await browser.closeTab();
        await browser.switchToTab(outer);
      }
    });
  });
}
