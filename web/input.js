// Keys, the mouse, fingers on the picture, and gamepads.

const WHEEL_PIXELS_PER_NOTCH = 100;
const WHEEL_LINES_PER_NOTCH = 3;
const IS_MAC = navigator.platform.startsWith("Mac");
let hadPads = false;
/**
 * The mouse's buttons that are down, by the numbers that they went down with.
 * @type {Set<number>}
 */
const heldMouseButtons = new Set();

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isDown = event.type === "keydown";
  const isForThePage = isDialogOpen() || (event.target instanceof HTMLButtonElement && ["Enter", " ", "Tab"].includes(event.key));
  // Shift+Tab is the way out to the page's own buttons.
  const isForTheBrowser = ["F5", "F12"].includes(event.key) || (event.key === "Tab" && event.shiftKey);
  if (isDown && (isForThePage || isForTheBrowser)) return;
  const { code, key, repeat, ctrlKey, altKey, metaKey } = event;
  // Arrows and Space would scroll the page around a frame.
  if (isDown && !ctrlKey && !altKey && !metaKey) event.preventDefault();
  send({ kind: "key", code, key, isDown, isRepeat: repeat, control: ctrlKey, alt: altKey, meta: metaKey });
}

/** @param {MouseEvent} event */
function placeOf(event) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: (event.clientX - left) * devicePixelRatio, y: (event.clientY - top) * devicePixelRatio };
}

/**
 * @param {MouseEvent} event
 * @param {number} button
 * @param {boolean} isDown
 */
function reportMouseButton(event, button, isDown) {
  if (isDown) heldMouseButtons.add(button);
  else heldMouseButtons.delete(button);
  send({ kind: "mouseButton", button, isDown, hasMacControl: IS_MAC && event.ctrlKey, ...placeOf(event) });
}

/**
 * Firefox on a Mac renumbers a click while Ctrl is down, so the button that comes up may not be the one that went down.
 * @param {MouseEvent} event
 */
function releaseMouseButtons(event) {
  for (const button of heldMouseButtons) reportMouseButton(event, button, false);
}

/** @param {MouseEvent} event */
function onMouseDown(event) {
  // The middle button would start to scroll.
  if (event.button === 1) event.preventDefault();
  // Some versions of Firefox on a Mac send no pointer event for Ctrl+click.
  const isUnreported = event.ctrlKey && event.button === 2 && heldMouseButtons.size === 0;
  if (isUnreported && curtain.hidden) reportMouseButton(event, event.button, true);
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  window.focus();
  if (!curtain.hidden) return;
  stage.setPointerCapture(event.pointerId);
  if (event.pointerType === "mouse") {
    reportMouseButton(event, event.button, true);
  } else {
    send({ kind: "fingerDown", finger: event.pointerId, ...placeOf(event) });
  }
}

/** @param {PointerEvent} event */
function onPointerMove(event) {
  if (event.pointerType !== "mouse") {
    send({ kind: "fingerMove", finger: event.pointerId, ...placeOf(event) });
  } else if (event.button < 0) {
    send({ kind: "mouseMove", ...placeOf(event) });
  } else {
    // That is how a second button is reported. `buttons` has the middle and the right one the other way round.
    const isDown = Boolean(event.buttons & ([1, 4, 2][event.button] ?? 0));
    reportMouseButton(event, event.button, isDown);
  }
}

/** @param {WheelEvent} event */
function onWheel(event) {
  // A reader who scrolls past the game is not caught by it.
  if (event.ctrlKey || !document.hasFocus()) return;
  event.preventDefault();
  const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? WHEEL_PIXELS_PER_NOTCH : WHEEL_LINES_PER_NOTCH;
  send({ kind: "wheel", notches: -event.deltaY / notch });
}

function reportPads() {
  const pads = pluggedInPads().map(({ index, mapping, buttons, axes }) => {
    const pressed = buttons.flatMap((button, number) => (button.pressed ? [number] : []));
    return { index, isStandard: mapping === "standard", pressed, axes };
  });
  if (pads.some((pad) => pad.pressed.length > 0)) startSound();
  if (hadPads || pads.length > 0) send({ kind: "pads", pads });
  hadPads = pads.length > 0;
}

/** @returns {Gamepad[]} */
function pluggedInPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame may be denied them.
    return [];
  }
}

function listenToInput() {
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  stage.addEventListener("pointerdown", onPointerDown);
  stage.addEventListener("pointermove", onPointerMove);
  stage.addEventListener("pointerup", (event) => event.pointerType === "mouse" && releaseMouseButtons(event));
  stage.addEventListener("mousedown", onMouseDown);
  addEventListener("mouseup", (event) => event.buttons === 0 && releaseMouseButtons(event));
  stage.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && send({ kind: "mouseLeave" }));
  stage.addEventListener("wheel", onWheel, { passive: false });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}
