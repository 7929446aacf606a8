// The buttons of a touch screen.

/** @type {HTMLButtonElement[]} */
let touchButtons = [];
/**
 * The button under each finger.
 * @type {Map<number, HTMLButtonElement>}
 */
const heldButtons = new Map();

/** @param {ButtonFace[]} faces */
function showButtons(faces) {
  const isInPlace = (/** @type {ButtonFace} */ face, /** @type {number} */ place) =>
    touchButtons[place]?.parentElement?.id === face.group;
  // A browser may lose track of a finger whose button is taken away.
  if (faces.length !== touchButtons.length || !faces.every(isInPlace)) {
    for (const button of touchButtons) button.remove();
    touchButtons = faces.map((face) => element(face.group, HTMLElement).appendChild(document.createElement("button")));
  }
  faces.forEach((face, place) => dressButton(/** @type {HTMLButtonElement} */ (touchButtons[place]), face));
}

/**
 * @param {HTMLButtonElement} button
 * @param {ButtonFace} face
 */
function dressButton(button, { label, step, isChosen }) {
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
  send({ kind: "fingerOnButton", finger: event.pointerId, place: touchButtons.indexOf(button) });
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
    // It would take the keys from the game.
    group.addEventListener("mousedown", (event) => event.preventDefault());
    group.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  addEventListener("pointermove", (event) => heldButtons.has(event.pointerId) && pressButtonUnder(event));
  addEventListener("pointerup", liftFinger);
  addEventListener("pointercancel", liftFinger);
  // A laptop's screen may turn out to take fingers too. The page waits for the lift, since the picture moves.
  addEventListener("touchend", () => document.body.classList.add("touch"));
}
