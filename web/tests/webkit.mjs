// Drives WebKitGTK's MiniBrowser by plain WebDriver, on a display of its own. `firefox.mjs` has the same methods.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { findProgram, folder, until } from "./harness.mjs";

const KEY_CODES = { ArrowLeft: "\uE012", ArrowUp: "\uE013", ArrowRight: "\uE014", ArrowDown: "\uE015" };
/** The standard error of the driver and the browser. WebDriver reports a crash only as "unknown error", and this has the cause. */
let browserLog = "";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a program that is killed when the tests end, and that does not keep them running. */
function start(program, args, options) {
  const child = spawn(findProgram(program), args, options);
  process.on("exit", () => child.kill());
  child.unref();
  return child;
}

/** Starts WebKitWebDriver, and returns its address once it is ready. MiniBrowser makes no request of its own. */
async function startDriver() {
  const xvfb = start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(xvfb.stdout, "data");
  xvfb.stdout.unref();
  const home = join(folder, "webkit");
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${String(display).trim()}`,
    NO_AT_BRIDGE: "1",
    // Xvfb has no graphics card, and drawing without OpenGL is much faster than emulating one.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    // WebKitGTK 2.50 interrupts the page with a signal after it compiles each WebAssembly function, and the signal's handler
    // overwrites `errno`. If the page is creating its AudioContext just then, GLib aborts with "getauxval () failed".
    // With this option the page waits for each compilation, so a signal cannot arrive at that moment.
    JSC_useConcurrentJIT: "false",
  };
  const port = await freePort();
  const driver = start("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], { env, stdio: ["ignore", "ignore", "pipe"] });
  driver.stderr.on("data", (text) => (browserLog += text)).unref();
  const address = `http://127.0.0.1:${port}`;
  await until("WebKitWebDriver", () => fetch(`${address}/status`).then((response) => response.ok, () => false));
  return address;
}

async function call(method, address, body) {
  const response = await fetch(address, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(120_000) });
  const { value } = await response.json();
  assert.ok(response.ok, `${method} ${address}: ${JSON.stringify(value)}\n${browserLog}`);
  return value;
}

export async function launchWebKit() {
  const driver = await startDriver();
  const { sessionId } = await call("POST", `${driver}/session`, { capabilities: {} });
  const session = `${driver}/session/${sessionId}`;
  const post = (path, body = {}) => call("POST", `${session}/${path}`, body);
  await post("window/rect", { width: 1000, height: 900 });
  return {
    goto: (url) => post("url", { url }),
    enterFrame: () => post("frame", { id: 0 }),
    reload: () => post("refresh"),
    evaluate: (code) => post("execute/sync", { script: `return ${typeof code === "function" ? `(${code})()` : code}`, args: [] }),
    async click(selector) {
      const [id] = Object.values(await post("element", { using: "css selector", value: selector }));
      await post(`element/${id}/click`);
    },
    press(key) {
      const actions = ["keyDown", "keyUp"].map((type) => ({ type, value: KEY_CODES[key] ?? key }));
      return post("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    tabs: () => call("GET", `${session}/window/handles`),
    switchToTab: (handle) => post("window", { handle }),
    closeTab: () => call("DELETE", `${session}/window`),
    close: () => call("DELETE", session),
  };
}
