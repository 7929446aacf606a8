// The page's own parts, and what it has to say outside the picture.

const CUT_SHORT = "The page is cut short. Get it again.";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(CUT_SHORT);
  return found;
}

const stage = element("stage", HTMLElement);
const curtain = element("curtain", HTMLElement);
const isFramed = window.parent !== window;

// Until this line runs, the curtain says what to do where scripts are off.
curtain.textContent = "Loading";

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
