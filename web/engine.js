// Runs the player, and starts it again after a trap. `src/web/boundary.rs` has the other side.

/** @type {{ module: WebAssembly.Module, parcel: Uint8Array } | null} */
let game = null;
/** @type {PlayerExports | null} */
let player = null;
/**
 * The bytes that the player takes next.
 * @type {Uint8Array}
 */
let waiting = new Uint8Array();
let lastPanic = "";
/** Since the last key or touch. A game that traps by itself must not be started for ever. */
let trapsInARow = 0;

/** @param {unknown} value */
function offerJson(value) {
  waiting = new TextEncoder().encode(JSON.stringify(value ?? null));
  return waiting.length;
}

/** @param {PlayerRequest} request */
function answer(request) {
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
    case "log":
      return console.log(request.text);
    case "place":
      return placePicture(request);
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
  const bytes = (/** @type {number} */ at, /** @type {number} */ length) =>
    new Uint8ClampedArray(exports.memory.buffer, at >>> 0, length);
  /** @type {Record<string, (at: number, size: number, height: number) => unknown>} */
  const page = {
    now: () => performance.now(),
    ask: (at, length) => offerJson(answer(JSON.parse(new TextDecoder().decode(bytes(at, length))))),
    take: (at, length) => bytes(at, length).set(waiting),
    show: (at, width, height) => showPicture(new ImageData(bytes(at, 4 * width * height), width, height)),
    play: (at, count) => queueSound(new Float32Array(exports.memory.buffer, at >>> 0, count)),
  };
  const instance = await WebAssembly.instantiate(game.module, { page });
  const exports = /** @type {PlayerExports} */ (/** @type {unknown} */ (instance.exports));
  player = exports;
  waiting = game.parcel;
  callPlayer(() => exports.start(waiting.length, isInMenu));
  reportSize();
  if (document.fullscreenElement) reportFullscreen();
}

/** @param {PlayerEvent} event */
function send(event) {
  if (["key", "mouseButton", "fingerDown", "fingerOnButton"].includes(event.kind) && player) trapsInARow = 0;
  callPlayer(() => player?.handle(offerJson(event)));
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
 * A trap leaves the player's memory in no known state, so a new player takes over.
 * @param {unknown} error
 */
async function recoverFrom(error) {
  const isOverflow = /call stack|recursion/i.test(String(error));
  const cause = isOverflow ? "A script went deeper than this browser allows." : lastPanic || String(error);
  const remedy = ["It goes on from its last save.", "It stopped again, so here is its menu."][trapsInARow];
  player = null;
  lastPanic = "";
  trapsInARow += 1;
  showMessage(`The game stopped. ${remedy ?? "It cannot go on in this browser."}\n${cause}`);
  if (!remedy) return;
  await startPlayer(trapsInARow > 1);
  // That pauses a game that would otherwise run on while the message is read.
  send({ kind: "focus", hasFocus: false });
  send({ kind: "focus", hasFocus: true });
}
