// Sends keys, the mouse, touches on the picture and gamepads to the player.

const WHEEL_PIXELS_PER_NOTCH = 100;
const WHEEL_LINES_PER_NOTCH = 3;
const IS_MAC = navigator.platform.startsWith("Mac");
let hadPads = false;
/**
 * The mouse buttons that are down, by the numbers that they had when they were pressed.
 * @type {Set<number>}
 */
const heldMouseButtons = new Set();

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isDown = event.type === "keydown";
  const isForThePage = isDialogOpen() || (event.target instanceof HTMLButtonElement && ["Enter", " ", "Tab"].includes(event.key));
  // Shift+Tab moves the focus to the page's own buttons.
  const isForTheBrowser = ["F5", "F12"].includes(event.key) || (event.key === "Tab" && event.shiftKey);
  if (isDown && (isForThePage || isForTheBrowser)) return;
  const { code, key, repeat, ctrlKey, altKey, metaKey } = event;
  // Arrows and Space would scroll the page that embeds the game.
  if (isDown && !ctrlKey && !altKey && !metaKey) event.preventDefault();
  send({ kind: "key", code, key, isDown, isRepeat: repeat, control: ctrlKey, alt: altKey, meta: metaKey });
}

/**
 * An event's position in the picture's pixels.
 * @param {MouseEvent} event
 */
function positionOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: (event.clientX - left) * pictureDensity, y: (event.clientY - top) * pictureDensity };
}

/**
 * @param {MouseEvent} event
 * @param {number} button
 * @param {boolean} isDown
 */
function reportMouseButton(event, button, isDown) {
  if (isDown) heldMouseButtons.add(button);
  else heldMouseButtons.delete(button);
  send({ kind: "mouseButton", button, isDown, hasMacControl: IS_MAC && event.ctrlKey, ...positionOf(event) });
}

/**
 * Releases every held button. Firefox on a Mac renumbers a click while Ctrl is down, so a release may not match its press.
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
    send({ kind: "fingerDown", finger: event.pointerId, ...positionOf(event) });
  }
}

/** @param {PointerEvent} event */
function onPointerMove(event) {
  if (event.pointerType !== "mouse") {
    // A browser merges the moves of one frame. After a slow frame, that would cut the corner of a curved swipe.
    const moves = event.getCoalescedEvents?.() ?? [];
    for (const move of moves.length > 0 ? moves : [event]) send({ kind: "fingerMove", finger: event.pointerId, ...positionOf(move) });
  } else if (event.button < 0) {
    send({ kind: "mouseMove", ...positionOf(event) });
  } else {
    // A second button is reported as a move. The bits of `buttons` are left, right, middle, unlike the order of `button`.
    const isDown = Boolean(event.buttons & ([1, 4, 2][event.button] ?? 0));
    reportMouseButton(event, event.button, isDown);
  }
}

/** @param {WheelEvent} event */
function onWheel(event) {
  // Leave zooming to the browser, and let a reader scroll past a game that does not have the focus.
  if (event.ctrlKey || !document.hasFocus()) return;
  event.preventDefault();
  const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? WHEEL_PIXELS_PER_NOTCH : WHEEL_LINES_PER_NOTCH;
  send({ kind: "wheel", notches: -event.deltaY / notch });
}

function reportPads() {
  const pads = connectedPads().map(({ index, mapping, buttons, axes }) => {
    const pressed = buttons.flatMap((button, number) => (button.pressed ? [number] : []));
    return { index, isStandard: mapping === "standard", pressed, axes };
  });
  if (pads.some((pad) => pad.pressed.length > 0)) startSound();
  if (hadPads || pads.length > 0) send({ kind: "pads", pads });
  hadPads = pads.length > 0;
}

/** @returns {Gamepad[]} */
function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame may be denied access to gamepads.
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
