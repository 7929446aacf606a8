// Helpers for finding the page's elements, and for showing messages outside the picture.

const PAGE_INCOMPLETE = "This page is incomplete. Load it again.";

/**
 * Finds an element. One can be missing only if the file is truncated.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(PAGE_INCOMPLETE);
  return found;
}

/** The area that the picture fills. */
const stage = element("stage", HTMLElement);
/** The text that covers the stage until the game runs. */
const curtain = element("curtain", HTMLElement);
const isFramed = window.parent !== window;

// Until this line runs, the curtain has advice for a browser that runs no scripts.
curtain.textContent = "Loading";

/** @param {string} text */
function showMessage(text) {
  console.warn(text);
  element("message-text", HTMLElement).textContent = text;
  element("message", HTMLElement).hidden = false;
}

/**
 * Sets what a button does. The button then loses the focus, or else the next Space would press it again.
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

/**
 * Shows one of the symbols of `page.html` on a button.
 * @param {HTMLButtonElement} button
 * @param {string} name
 */
function setIcon(button, name) {
  // A browser may lose track of a finger if the element under it is replaced.
  if (!button.querySelector("use")) button.innerHTML = "<svg><use/></svg>";
  button.querySelector("use")?.setAttribute("href", `#icon-${name}`);
}

onClick("dismiss", () => {
  element("message", HTMLElement).hidden = true;
});
