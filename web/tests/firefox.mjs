// Drives a real Firefox through Puppeteer, since Playwright needs a patched one. `webkit.mjs` has the same methods.

import puppeteer from "puppeteer-core";
import { findProgram, folder } from "./harness.mjs";

/** Puppeteer's own profile already has no telemetry or updates. These preferences stop the remaining background requests. */
const OFFLINE_PREFERENCES = {
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

export async function launchFirefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram(process.env.FIREFOX ?? "firefox-esr"),
    extraPrefsFirefox: OFFLINE_PREFERENCES,
    // A released Firefox ignores `services.settings.server` without `MOZ_REMOTE_SETTINGS_DEVTOOLS`.
    env: { PATH: process.env.PATH, HOME: folder, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", MOZ_CRASHREPORTER_DISABLE: "1" },
    timeout: 120_000,
  });
  const page = await browser.newPage();
  let frame = page.mainFrame();
  return {
    async goto(address) {
      await page.goto(address);
      frame = page.mainFrame();
    },
    async enterFrame() {
      frame = await (await page.waitForSelector("iframe")).contentFrame();
    },
    reload: () => page.reload(),
    evaluate: (code) => frame.evaluate(code),
    click: (selector) => frame.click(selector),
    press: (key) => page.keyboard.press(key),
    close: () => browser.close(),
  };
}
