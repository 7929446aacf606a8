// Unpacks the game, and runs a frame whenever the browser draws one.

/** Z85, with `_` in place of `<`, so that nothing in it can end its element. */
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&_>()[]{}@%$#";

/**
 * Five digits make four bytes, and the last four are padded.
 * @param {string} id
 */
function embeddedBytes(id) {
  const holder = element(id, HTMLScriptElement);
  const text = holder.text;
  const length = Number(holder.dataset.bytes);
  if (4 * Math.floor(text.length / 5) < length) throw new Error(CUT_SHORT);
  const values = new Uint8Array(128).map((_, code) => DIGITS.indexOf(String.fromCharCode(code)));
  const bytes = new DataView(new ArrayBuffer(4 * Math.ceil(text.length / 5)));
  for (let group = 0; 5 * group < text.length; group += 1) {
    let number = 0;
    for (let at = 5 * group; at < 5 * group + 5; at += 1) number = 85 * number + (values[text.charCodeAt(at)] ?? 0);
    bytes.setUint32(4 * group, number);
  }
  holder.remove();
  return new Uint8Array(bytes.buffer, 0, length);
}

async function compilePlayer() {
  const unpacked = new Blob([embeddedBytes("player")]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

function reportFocus() {
  send({ kind: "focus", hasFocus: document.hasFocus() && !document.hidden && !isDialogOpen() });
}

/** @param {number} time The frame's own timestamp, which is steadier than the clock at the time of this call. */
function runFrame(time) {
  requestAnimationFrame(runFrame);
  if (!curtain.hidden || document.hidden) return;
  reportPads();
  send({ kind: "frame", time });
  askForSound();
}

/** In a frame the game waits for its first click, since until then the keys go to the page around it. */
function raiseCurtain() {
  curtain.textContent = "Click or tap to play";
  curtain.hidden = !isFramed;
  const start = (/** @type {Event} */ { target }) => {
    const isAboutOwnTab = target instanceof Element && target.closest("#own-tab, #copy") !== null;
    if (!isAboutOwnTab) curtain.hidden = true;
  };
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, start, { capture: true });
}

/** @returns {string | null} What this browser lacks, and what to do about it. */
function missingFeature() {
  if (typeof DecompressionStream === "undefined") {
    return "This browser is too old to unpack the game. It needs Safari or iOS 16.4, Firefox 113, or another browser from 2023 or later.";
  }
  if (typeof WebAssembly === "undefined") {
    return "This game needs WebAssembly, which is switched off in this browser. On an iPhone or a Mac, Lockdown Mode does that.";
  }
  return null;
}

async function main() {
  const missing = missingFeature();
  if (missing) {
    curtain.textContent = missing;
    return;
  }
  game = { module: await compilePlayer(), parcel: embeddedBytes("parcel") };
  listenToButtons();
  await startPlayer(false);
  listenToScreen();
  listenToInput();
  listenForGestures();
  listenForFiles();
  listenToDialogs();
  listenForCopying();
  offerOwnTab();
  requestPersistenceAfterProgress();
  addEventListener("focus", reportFocus);
  addEventListener("blur", () => send({ kind: "focus", hasFocus: false }));
  document.addEventListener("visibilitychange", reportFocus);
  addEventListener("pagehide", () => {
    send({ kind: "close" });
    // There may be room by now for a save that did not fit.
    storeChanges();
  });
  raiseCurtain();
  requestAnimationFrame(runFrame);
  performance.mark("ready");
}

addEventListener("DOMContentLoaded", () =>
  main().catch((error) => {
    const isCutShort = error?.message === CUT_SHORT;
    curtain.textContent = isCutShort ? CUT_SHORT : `This game cannot start. It needs a browser from 2023 or later. (${error})`;
  }),
);
