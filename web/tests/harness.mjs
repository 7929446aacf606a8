// Exports games with the real command, and opens them in a real Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
const TIMEOUT_MS = 60_000;

export const folder = mkdtempSync(join(tmpdir(), "gridling-web-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

/**
 * Runs the `gridling` command in the test folder.
 * @param {string} line The arguments, separated by spaces.
 * @param {"inherit" | "pipe"} [errors] Where standard error goes.
 * @returns {string} Standard output.
 */
export function gridling(line, errors = "inherit") {
  const env = { ...process.env, GRIDLING_DATA: join(folder, "data") };
  const program = process.env.GRIDLING ?? "gridling";
  return execFileSync(program, line.split(" "), { cwd: folder, env, encoding: "utf8", stdio: ["ignore", "pipe", errors] });
}

/** @param {Record<string, string>} files */
export function write(files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** @type {Map<string, string>} */
const pages = new Map();

/**
 * Exports a game as a page, unless that has been done already.
 * @param {string} game A ruleset and its options.
 * @returns {string} The page's address.
 */
export function exported(game) {
  const name = pages.get(game) ?? `${pages.size}.html`;
  if (!pages.has(game)) gridling(`export ${game} --web ${name}`);
  pages.set(game, name);
  return pathToFileURL(join(folder, name)).href;
}

/** @param {string} program A name on the PATH, or a path. */
export function findProgram(program) {
  const path = spawnSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).stdout.trim();
  assert.ok(path, `${program} is missing. ./test.sh installs what the tests need.`);
  return path;
}

/** @param {string[]} [args] */
export function launch(args = []) {
  const executablePath = findProgram(process.env.CHROMIUM ?? "chromium");
  return chromium.launch({ executablePath, args: ["--disable-quic", ...args] });
}

/** @param {Page | import("playwright-core").Frame} page */
export async function ready(page) {
  await until("the page to be ready", () => page.evaluate(() => performance.getEntriesByName("ready").length > 0));
}

/**
 * @param {string} what
 * @param {() => unknown} condition
 */
export async function until(what, condition) {
  const end = Date.now() + TIMEOUT_MS;
  while (!(await condition())) {
    assert.ok(Date.now() < end, `timed out waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/**
 * Waits until the picture's description, which is the desktop's window title, has these words.
 * @param {Page} page
 * @param {string} words
 */
export async function shows(page, words) {
  await until(words, async () => (await page.getAttribute("#picture", "aria-label"))?.includes(words));
}

/**
 * Downloads the page's replay, and has the desktop play it and check its hashes.
 * @param {Page} page
 * @param {string} [mods]
 * @returns {Promise<any>} The last state.
 */
export async function stateOf(page, mods = "") {
  // The dialog takes the focus, which drops any key press that is still queued.
  await frames(page, 20);
  await page.getByRole("button", { name: "More" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save replay").click()]);
  await download.saveAs(join(folder, "downloaded.json"));
  return JSON.parse(gridling(`replay downloaded.json --json ${mods}`.trim()));
}

/**
 * Waits for `count` animation frames.
 * @param {Page} page
 * @param {number} count
 */
export async function frames(page, count) {
  await page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame += 1) await new Promise(requestAnimationFrame);
  }, count);
}

/**
 * The page coordinates of a point that is given as fractions of the picture's width and height.
 * @param {Page} page
 * @param {number} across
 * @param {number} down
 */
export async function pointOn(page, across, down) {
  const box = await page.locator("#picture").boundingBox();
  assert.ok(box);
  return { x: box.x + across * box.width, y: box.y + down * box.height };
}

/**
 * Moves one finger along the points, rests it at the last for `rest` frames, and lifts it.
 * @param {Page} page
 * @param {{ x: number, y: number }[]} points
 * @param {"touchEnd" | "touchCancel"} [ending]
 */
export async function touch(page, points, rest = 0, ending = "touchEnd") {
  const browser = await page.context().newCDPSession(page);
  const send = (/** @type {"touchStart" | "touchMove" | "touchEnd" | "touchCancel"} */ type, /** @type {typeof points} */ touchPoints) =>
    browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  // The events are sent together, so that a busy machine does not turn a tap into a long press.
  const sent = points.map((point, index) => send(index ? "touchMove" : "touchStart", [point]));
  if (rest > 0) await Promise.all(sent).then(() => frames(page, rest));
  await Promise.all([...sent, send(ending, [])]);
  await frames(page, 3);
}
