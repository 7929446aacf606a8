// The More and text-entry dialogs. They use neither forms nor `prompt()`, which a sandboxed frame may forbid.

function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * Opens a dialog after the current call has ended. Opening sends an event, which the player cannot handle mid-request.
 * @param {string} id
 */
function openDialog(id) {
  queueMicrotask(() => {
    const dialog = element(id, HTMLDialogElement);
    if (dialog.open) return;
    dialog.returnValue = "";
    dialog.showModal();
    reportFocus();
  });
}

/**
 * Asks the user to type an answer, which is sent to the player as an event.
 * @param {string} question
 */
function askForText(question) {
  if (element("question", HTMLDialogElement).open) return;
  element("question-text", HTMLElement).textContent = question;
  element("answer", HTMLInputElement).value = "";
  openDialog("question");
}

function listenForAnswers() {
  const dialog = element("question", HTMLDialogElement);
  const field = element("answer", HTMLInputElement);
  dialog.addEventListener("close", () => send({ kind: "answer", text: dialog.returnValue === "ok" ? field.value : null }));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    dialog.close("ok");
  });
  // The tap that opened the dialog must not also click whatever is now under the finger.
  addEventListener("touchend", (event) => {
    const isOutside = event.target instanceof Node && !dialog.contains(event.target);
    if (dialog.open && isOutside && event.cancelable) event.preventDefault();
  });
}

/** Every button in a dialog closes it before doing its own job, unless the button has `data-stays-open`. */
function listenToDialogs() {
  for (const dialog of Array.from(document.querySelectorAll("dialog"))) {
    const closeOnButton = (/** @type {Event} */ { target }) => {
      if (target instanceof HTMLButtonElement && !target.hasAttribute("data-stays-open")) dialog.close(target.value);
    };
    dialog.addEventListener("click", closeOnButton, { capture: true });
    dialog.addEventListener("close", reportFocus);
  }
  onClick("open-more", () => openDialog("more"));
  listenForAnswers();
}
