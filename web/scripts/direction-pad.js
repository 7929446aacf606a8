// The direction pad. It is one round control: the angle from its centre chooses the direction, so no part is dead.

/** This near the centre, in CSS pixels, a sliding finger keeps its direction. */
const PAD_CENTRE_RADIUS = 12;
/** A held direction is favoured by this many radians, so that a finger on the line between two does not waver. */
const HELD_DIRECTION_BIAS = 0.25;

const directionPad = element("ways", HTMLElement);

/**
 * Puts a button at its place on the pad, with its arrow pointing outwards.
 * @param {HTMLButtonElement} button
 * @param {[number, number]} step
 */
function placeOnPad(button, [x, y]) {
  button.dataset.angle = String(Math.atan2(y, x));
  button.style.setProperty("--angle", `${button.dataset.angle}rad`);
  button.classList.toggle("diagonal", x !== 0 && y !== 0);
  setIcon(button, "arrow");
}

/**
 * The button of the direction that a finger means, wherever the finger is.
 * @param {PointerEvent} event
 * @param {HTMLButtonElement | undefined} held The button that the finger has held until now.
 */
function directionUnder({ clientX, clientY }, held) {
  const { left, top, width, height } = directionPad.getBoundingClientRect();
  const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
  if (held && Math.hypot(x, y) < PAD_CENTRE_RADIUS) return held;
  const angleTo = (/** @type {HTMLButtonElement} */ button) =>
    Math.acos(Math.cos(Math.atan2(y, x) - Number(button.dataset.angle))) - (button === held ? HELD_DIRECTION_BIAS : 0);
  return Array.from(directionPad.querySelectorAll("button")).sort((a, b) => angleTo(a) - angleTo(b))[0];
}
