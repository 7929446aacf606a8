// Runs the *player*, which is the engine compiled to WebAssembly, and restarts it after a trap (a crash).
// `src/web/boundary.rs` has the other side of these calls.

/** @type {{ module: WebAssembly.Module, bundle: Uint8Array } | null} */
let game = null;
/** @type {PlayerExports | null} */
let player = null;
/**
 * The bytes that the player will copy on its next call to `take`.
 * @type {Uint8Array}
 */
let pendingBytes = new Uint8Array();
let lastPanic = "";
/** Traps since the last key, click or touch. A game that traps without input must not be restarted for ever. */
let trapsInARow = 0;

/**
 * Makes a value's JSON the pending bytes, and returns their length.
 * @param {unknown} value
 */
function setPendingJson(value) {
  pendingBytes = new TextEncoder().encode(JSON.stringify(value ?? null));
  return pendingBytes.length;
}

/** @param {PageRequest} request */
function handleRequest(request) {
  switch (request.kind) {
    case "keys":
      return storedKeys(request.prefix);
    case "has":
      return readStored(request.key) !== null;
    case "isStored":
      return isStored(request.key);
    case "read":
      return readStored(request.key);
    case "write":
      return writeStored(request.key, request.text);
    case "writeIfRoom":
      return writeStoredIfRoom(request.key, request.text);
    case "delete":
      return deleteStored(request.key);
    case "seed":
      return Math.floor(Math.random() * 1e9);
    case "time":
      return [Math.floor(Date.now() / 1000), Math.round(-60 * new Date().getTimezoneOffset())];
    case "log":
      return console.log(request.text);
    case "theme":
      return setTheme(request.css);
    case "muted":
      return showMuted(request.isOn);
    case "describe":
      return canvas.setAttribute("aria-label", request.text);
    case "buttons":
      return showButtons(request.buttons);
    case "fullscreen":
      return void setFullscreen(request.isOn);
    case "download":
      return download(request.name, request.text);
    case "prompt":
      return askForText(request.text);
    case "panic":
      lastPanic = request.text;
      return null;
    case "alert":
      return showWithStorageWarning(request.text);
    case "fail":
      return showMessage(request.text);
  }
}

/** @param {boolean} isInMenu */
async function startPlayer(isInMenu) {
  if (!game) return;
  // The memory's buffer is replaced whenever it grows, and addresses arrive as signed numbers.
  const bytes = (/** @type {number} */ address, /** @type {number} */ length) =>
    new Uint8ClampedArray(exports.memory.buffer, address >>> 0, length);
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const page = {
    now: () => performance.now(),
    ask: (address, length) => setPendingJson(handleRequest(JSON.parse(new TextDecoder().decode(bytes(address, length))))),
    take: (address, length) => bytes(address, length).set(pendingBytes),
    show: (address, width, height, x, y, areaWidth, areaHeight) =>
      showPicture(new ImageData(bytes(address, 4 * width * height), width, height), new DOMRect(x, y, areaWidth, areaHeight)),
    addFont: (address, length, isBold) => addFont(bytes(address, length).slice().buffer, Boolean(isBold)),
    play: (address, count) => queueSound(new Float32Array(exports.memory.buffer, address >>> 0, count)),
  };
  const instance = await WebAssembly.instantiate(game.module, { page });
  const exports = /** @type {PlayerExports} */ (/** @type {unknown} */ (instance.exports));
  player = exports;
  pendingBytes = game.bundle;
  callPlayer(() => exports.start(pendingBytes.length, isInMenu));
  if (hasTouchButtons()) send({ kind: "touchScreen" });
  reportSize();
  if (document.fullscreenElement) reportFullscreen();
}

/** @param {PageEvent} event */
function send(event) {
  if (["key", "mouseButton", "fingerDown", "fingerOnButton"].includes(event.kind) && player) trapsInARow = 0;
  callPlayer(() => player?.handle(setPendingJson(event)));
}

/** @param {() => void} call */
function callPlayer(call) {
  try {
    call();
  } catch (error) {
    recoverFrom(error);
  }
}

/**
 * Starts a new instance of the player, because a trap leaves the old one's memory in an unknown state.
 * @param {unknown} error
 */
async function recoverFrom(error) {
  const isOverflow = /call stack|recursion/i.test(String(error));
  const cause = isOverflow ? "A script is nested too deeply for this browser." : lastPanic || String(error);
  const remedy = ["It continues from its last save.", "It stopped again, so here is its menu."][trapsInARow];
  player = null;
  lastPanic = "";
  trapsInARow += 1;
  showMessage(`The game stopped. ${remedy ?? "It cannot run in this browser."}\n${cause}`);
  if (!remedy) return;
  await startPlayer(trapsInARow > 1);
  // Losing the focus pauses the game, so that it does not run while the user reads the message.
  send({ kind: "focus", hasFocus: false });
  send({ kind: "focus", hasFocus: true });
}
