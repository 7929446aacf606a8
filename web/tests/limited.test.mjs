// The page where the browser restricts it: in a sandboxed frame, on an iPhone, or without persistent storage.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, exported, frames, gridling, ready, stateOf, until, write } from "./harness.mjs";
import { embedded } from "./server.mjs";
import { KEYS_TO_RULE_OF_LIFE, blankPage, open, press, startTyping, tap } from "./suite.mjs";

const NO_FORMS_MODALS_OR_DOWNLOADS = "allow-scripts allow-same-origin";
const openDialogs = (frame) => frame.locator("dialog[open]").evaluateAll((all) => all.map((dialog) => dialog.id));

async function openSandboxed(t, game, sandbox = NO_FORMS_MODALS_OR_DOWNLOADS) {
  const page = await blankPage(t, PHONE);
  await page.goto(embedded(game, { sandbox, host: "127.0.0.1" }));
  const frame = page.frames()[1];
  await ready(frame);
  await frame.getByText("Tap to play").tap();
  return frame;
}

test("in a sandbox, More closes by touch", async (t) => {
  const frame = await openSandboxed(t, "sokoban");
  assert.equal(await frame.locator("#own-tab").isVisible(), false);
  await tap(frame, "More");
  assert.deepEqual(await openDialogs(frame), ["more"]);
  await tap(frame, "Close");
  assert.deepEqual(await openDialogs(frame), []);
});

test("in a sandbox, a phone can type a setting, or cancel", async (t) => {
  const frame = await openSandboxed(t, "life");
  // The menu has an extra row once the game has begun.
  await press(frame.page(), "d");
  await frames(frame, 60);
  await press(frame.page(), KEYS_TO_RULE_OF_LIFE);
  const askFor = async (expected) => {
    await startTyping(frame.page());
    assert.match(await frame.locator("dialog[open]").innerText(), new RegExp(`^Rule: ${expected}`));
  };
  for (const [before, typed, finish] of [
    ["Classic", "B36/S23", () => frame.locator("#question").getByText("OK").tap()],
    ["HighLife", "B37/S23", () => press(frame.page(), "Enter")],
    ["B37/S23", "B38/S23", () => tap(frame, "Cancel")],
  ]) {
    await askFor(before);
    await frame.page().keyboard.type(typed);
    await finish();
    await frames(frame, 3);
    assert.deepEqual(await openDialogs(frame), []);
  }
  await askFor("B37/S23");
});

test("a download that a sandbox blocks can be copied as text, in the frame and in a tab that it opens", async (t) => {
  const frame = await openSandboxed(t, "sokoban", `${NO_FORMS_MODALS_OR_DOWNLOADS} allow-popups`);
  const [tab] = await Promise.all([frame.page().waitForEvent("popup"), frame.evaluate("void open(location.href)")]);
  await ready(tab);
  await frame.page().context().grantPermissions(["clipboard-read"]);
  for (const game of [tab, frame]) {
    await tap(game, "More", "Save replay");
    assert.match(await game.locator("dialog[open]").innerText(), /may block downloads.*sokoban-replay\.json/);
    await tap(game, "Copy");
    assert.equal(await game.getByRole("status").textContent(), "Copied.");
    write({ "copied.json": await tab.evaluate("navigator.clipboard.readText()") });
    assert.equal(JSON.parse(gridling("replay copied.json --json")).outcome, "running");
    await tap(game, "Close");
    assert.deepEqual(await openDialogs(game), []);
  }
});

test("persistent storage is requested once, at a gesture after there is progress", async (t) => {
  const before = () => {
    window.requests = 0;
    navigator.storage.persist = async () => void (window.requests += 1);
  };
  const page = await open(t, "sokoban", { before });
  await press(page, "m");
  await frames(page, 5);
  assert.equal(await page.evaluate("requests"), 0);
  await press(page, "ArrowUp ArrowLeft ArrowDown ArrowRight");
  await stateOf(page);
  await until("the request", () => page.evaluate("requests > 0"));
  await press(page, "z z");
  await frames(page, 5);
  assert.equal(await page.evaluate("requests"), 1);
});

test("a preview with scripts off says that the page must be hosted", async (t) => {
  const page = await blankPage(t, { ...PHONE, javaScriptEnabled: false });
  await page.goto(exported("sokoban"));
  assert.match(await page.innerText("#curtain"), /iPhone.*must be hosted/);
});

test("a browser that lacks what the game needs is told what that is", async (t) => {
  for (const [feature, advice] of [["DecompressionStream", /iOS 16\.4/], ["WebAssembly", /Lockdown Mode/]]) {
    const page = await blankPage(t, PHONE);
    await page.addInitScript(`delete window.${feature}`);
    await page.goto(exported("sokoban"));
    assert.match(await page.innerText("#curtain"), advice);
  }
});

test("without the Fullscreen API there is no button, and asking for full screen does not stop the game", async (t) => {
  const before = () => {
    delete Element.prototype.requestFullscreen;
    for (const name of ["fullscreenEnabled", "fullscreenElement", "exitFullscreen"]) delete Document.prototype[name];
  };
  const page = await open(t, "sokoban", { ...PHONE, before });
  assert.equal(await page.locator("#fullscreen").isVisible(), false);
  await press(page, "F11");
  await frames(page, 3);
  assert.deepEqual(page.log, ["The browser does not allow full screen here."]);
});

test("sound claims an audio session that an iPhone's silent switch does not mute", async (t) => {
  const page = await open(t, "sokoban", { before: () => (navigator.audioSession = { type: "auto" }) });
  await press(page, "ArrowUp");
  assert.equal(await page.evaluate("navigator.audioSession.type"), "playback");
});
