// Exports games with the real command, and opens them in a real Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
const PATIENCE_MS = 60_000;

export const folder = mkdtempSync(join(tmpdir(), "gridling-web-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

/**
 * @param {string} line Its words are the arguments.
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
 * @param {() => unknown} holds
 */
export async function until(what, holds) {
  const end = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    assert.ok(Date.now() < end, `waited in vain for ${what}`);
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
  // The dialog takes the focus, which drops any press that still waits for its turn.
  await frames(page, 20);
  await page.getByRole("button", { name: "More" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save replay").click()]);
  await download.saveAs(join(folder, "downloaded.json"));
  return JSON.parse(gridling(`replay downloaded.json --json ${mods}`.trim()));
}

/**
 * Lets so many of the browser's frames pass.
 * @param {Page} page
 * @param {number} count
 */
export async function frames(page, count) {
  await page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame += 1) await new Promise(requestAnimationFrame);
  }, count);
}

/**
 * A point of the picture, as fractions of its sides.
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
 * One finger goes along the points, and rests at the last for so many frames.
 * @param {Page} page
 * @param {{ x: number, y: number }[]} points
 */
export async function touch(page, points, rest = 0) {
  const browser = await page.context().newCDPSession(page);
  for (const [place, point] of points.entries()) {
    await browser.send("Input.dispatchTouchEvent", { type: place ? "touchMove" : "touchStart", touchPoints: [point] });
  }
  await frames(page, rest);
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await frames(page, 3);
}
