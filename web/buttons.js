// The on-screen buttons for touch screens. `src/web/touch_buttons.rs` decides which there are.

/** @type {HTMLButtonElement[]} */
let touchButtons = [];
/**
 * The button that each finger holds, by pointer id.
 * @type {Map<number, HTMLButtonElement>}
 */
const heldButtons = new Map();

/** @param {ButtonAppearance[]} appearances */
function showButtons(appearances) {
  const isInRightGroup = (/** @type {ButtonAppearance} */ appearance, /** @type {number} */ index) =>
    touchButtons[index]?.parentElement?.id === appearance.group;
  // Reuse the elements if possible, because a browser may lose track of a finger whose button is removed.
  if (appearances.length !== touchButtons.length || !appearances.every(isInRightGroup)) {
    for (const button of touchButtons) button.remove();
    touchButtons = appearances.map(({ group }) => element(group, HTMLElement).appendChild(document.createElement("button")));
  }
  appearances.forEach((appearance, index) => updateButton(/** @type {HTMLButtonElement} */ (touchButtons[index]), appearance));
}

/**
 * @param {HTMLButtonElement} button
 * @param {ButtonAppearance} appearance
 */
function updateButton(button, { label, step, isChosen }) {
  button.tabIndex = -1;
  button.ariaLabel = label;
  button.ariaPressed = isChosen === null ? null : String(isChosen);
  if (!step) {
    button.textContent = label;
    return;
  }
  const [x, y] = step;
  const arrow = button.querySelector("span") ?? button.appendChild(document.createElement("span"));
  arrow.style.rotate = `${Math.atan2(y, x)}rad`;
  button.style.gridArea = `${y + 2} / ${x + 2}`;
}

/** @param {PointerEvent} event */
function pressButtonUnder(event) {
  const button = document.elementFromPoint(event.clientX, event.clientY)?.closest("button");
  const held = heldButtons.get(event.pointerId);
  if (!button || button === held || !touchButtons.includes(button)) return;
  // A thumb may roll from one direction to the next, but must not slip onto Restart.
  if (held && (held.parentElement?.id !== "ways" || button.parentElement?.id !== "ways")) return;
  held?.classList.remove("held");
  button.classList.add("held");
  heldButtons.set(event.pointerId, button);
  send({ kind: "fingerOnButton", finger: event.pointerId, index: touchButtons.indexOf(button) });
}

/** @param {PointerEvent} event */
function liftFinger(event) {
  if (event.pointerType === "mouse" && !heldButtons.has(event.pointerId)) return;
  heldButtons.get(event.pointerId)?.classList.remove("held");
  heldButtons.delete(event.pointerId);
  send({ kind: "fingerUp", finger: event.pointerId, isCancelled: event.type === "pointercancel" });
}

function listenToButtons() {
  document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  for (const group of ["ways", "actions", "commands"].map((id) => element(id, HTMLElement))) {
    group.addEventListener("pointerdown", pressButtonUnder);
    // Without this, the button would take the keyboard focus from the game.
    group.addEventListener("mousedown", (event) => event.preventDefault());
    group.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  addEventListener("pointermove", (event) => heldButtons.has(event.pointerId) && pressButtonUnder(event));
  addEventListener("pointerup", liftFinger);
  addEventListener("pointercancel", liftFinger);
  // A laptop may have a touch screen too. Show the buttons only when the finger lifts, because they move the picture.
  addEventListener("touchend", () => document.body.classList.add("touch"));
}
