// The entry point: unpacks the game, and runs a frame whenever the browser draws one.
// `src/export/page.rs` joins all the scripts into one, so they share one scope.

/** The digits of Z85, with `_` instead of `<` so that the text cannot close the element that holds it. */
const Z85_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&_>()[]{}@%$#";

/**
 * Decodes the Z85 text in an element. Five digits make four bytes, and the last group is padded.
 * @param {string} id
 */
function embeddedBytes(id) {
  const holder = element(id, HTMLScriptElement);
  const text = holder.text;
  const length = Number(holder.dataset.bytes);
  if (4 * Math.floor(text.length / 5) < length) throw new Error(PAGE_INCOMPLETE);
  const values = new Uint8Array(128).map((_, code) => Z85_DIGITS.indexOf(String.fromCharCode(code)));
  const bytes = new DataView(new ArrayBuffer(4 * Math.ceil(text.length / 5)));
  for (let group = 0; 5 * group < text.length; group += 1) {
    let number = 0;
    for (let index = 5 * group; index < 5 * group + 5; index += 1) number = 85 * number + (values[text.charCodeAt(index)] ?? 0);
    bytes.setUint32(4 * group, number);
  }
  holder.remove();
  return new Uint8Array(bytes.buffer, 0, length);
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

/** Hides the curtain. In a frame this waits for the first click, because until then keys go to the outer page. */
function hideCurtain() {
  curtain.textContent = hasTouchButtons() ? "Tap to play" : "Click to play";
  curtain.hidden = !isFramed;
  const start = (/** @type {Event} */ { target }) => {
    const isAboutOwnTab = target instanceof Element && target.closest("#own-tab, #copy") !== null;
    if (!isAboutOwnTab) curtain.hidden = true;
  };
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, start, { capture: true });
}

/** @returns {string | null} What this browser lacks, and what to do about it. */
function missingFeature() {
  // The page does not use this class, but it marks the oldest browsers that are supported.
  if (typeof DecompressionStream === "undefined") {
    return "This browser is too old for the game. It needs Safari or iOS 16.4, Firefox 113, or another browser from 2023 or later.";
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
  // "parcel" is the bundle's id in released pages. See `page.html`.
  game = { module: await WebAssembly.compile(unpackLzma(embeddedBytes("player"))), bundle: embeddedBytes("parcel") };
  listenToButtons();
  await startPlayer(false);
  listenToScreen();
  listenToInput();
  listenToMute();
  startSoundOnGesture();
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
    flushChanges();
  });
  hideCurtain();
  requestAnimationFrame(runFrame);
  performance.mark("ready");
}

addEventListener("DOMContentLoaded", () =>
  main().catch((error) => {
    const isBadFile = [PAGE_INCOMPLETE, PAGE_DAMAGED].includes(error?.message);
    curtain.textContent = isBadFile ? error.message : `This game cannot start. It needs a browser from 2023 or later. (${error})`;
  }),
);
