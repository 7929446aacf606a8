// The page's own parts, and what it has to say outside the picture.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error("The page is cut short. Get it again.");
  return found;
}

const stage = element("stage", HTMLElement);
const curtain = element("curtain", HTMLElement);
const more = element("more", HTMLDialogElement);

/** @param {string} text */
function showMessage(text) {
  console.warn(text);
  element("message-text", HTMLElement).textContent = text;
  element("message", HTMLElement).hidden = false;
}

/**
 * The focus goes back to the game, or its next Space would press the button again.
 * @param {string} id
 * @param {() => void} action
 */
function onClick(id, action) {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", () => {
    button.blur();
    action();
  });
}

onClick("dismiss", () => {
  element("message", HTMLElement).hidden = true;
});
