// The on-screen buttons for touch screens. `src/web/touch/buttons.rs` decides which there are.

const BUTTON_GROUPS = ["ways", "actions", "commands"].map((id) => element(id, HTMLElement));

/**
 * The buttons, in the order in which the player has listed them.
 * @type {HTMLButtonElement[]}
 */
let touchButtons = [];
/**
 * The button that each finger holds, by pointer id.
 * @type {Map<number, HTMLButtonElement>}
 */
const heldButtons = new Map();

// This is decided before the game is unpacked, so that the page does not change its layout when that is done.
document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);

function hasTouchButtons() {
  return document.body.classList.contains("touch");
}

/** @param {ButtonAppearance[]} appearances */
function showButtons(appearances) {
  // Reuse the elements, because a browser may lose track of a finger whose button is removed.
  const spare = new Set(touchButtons);
  touchButtons = appearances.map((appearance) => {
    const group = element(appearance.group, HTMLElement);
    const button = [...spare].find((old) => old.parentElement === group) ?? group.appendChild(document.createElement("button"));
    spare.delete(button);
    updateButton(button, appearance);
    return button;
  });
  for (const button of spare) button.remove();
}

/**
 * @param {HTMLButtonElement} button
 * @param {ButtonAppearance} appearance
 */
function updateButton(button, { label, icon, step, isChosen }) {
  button.tabIndex = -1;
  button.setAttribute("aria-label", label);
  if (isChosen === null) button.removeAttribute("aria-pressed");
  else button.setAttribute("aria-pressed", String(isChosen));
  button.classList.toggle("icon", Boolean(icon ?? step));
  button.classList.toggle("zoom", Boolean(icon?.startsWith("zoom")));
  if (step) placeOnPad(button, step);
  else if (icon) setIcon(button, icon);
  else button.textContent = label;
}

/**
 * @param {number} finger
 * @param {HTMLButtonElement | null | undefined} button
 */
function holdButton(finger, button) {
  const held = heldButtons.get(finger);
  if (!button || button === held) return;
  held?.classList.remove("held");
  button.classList.add("held");
  heldButtons.set(finger, button);
  send({ kind: "fingerOnButton", finger, index: touchButtons.indexOf(button) });
}

/** @param {PointerEvent} event */
function pressButton(event) {
  if (event.currentTarget === directionPad) holdButton(event.pointerId, directionUnder(event, undefined));
  else if (event.target instanceof Element) holdButton(event.pointerId, event.target.closest("button"));
}

/**
 * Lets a thumb roll from one direction to the next. It never slips onto another kind of button.
 * @param {PointerEvent} event
 */
function slideOnPad(event) {
  const held = heldButtons.get(event.pointerId);
  if (held?.parentElement === directionPad) holdButton(event.pointerId, directionUnder(event, held));
}

/** @param {PointerEvent} event */
function liftFinger(event) {
  if (event.pointerType === "mouse" && !heldButtons.has(event.pointerId)) return;
  heldButtons.get(event.pointerId)?.classList.remove("held");
  heldButtons.delete(event.pointerId);
  send({ kind: "fingerUp", finger: event.pointerId, isCancelled: event.type === "pointercancel" });
}

function listenToButtons() {
  for (const group of BUTTON_GROUPS) {
    group.addEventListener("pointerdown", pressButton);
    // Without this, the button would take the keyboard focus from the game.
    group.addEventListener("mousedown", (event) => event.preventDefault());
    group.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  addEventListener("pointermove", slideOnPad);
  addEventListener("pointerup", liftFinger);
  addEventListener("pointercancel", liftFinger);
  // A laptop may have a touch screen too. Show the buttons only when a finger lifts from the picture, as they move it.
  stage.addEventListener("touchend", () => document.body.classList.add("touch"));
}
