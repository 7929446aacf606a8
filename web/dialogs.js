// Help, More, and the dialog that asks for text. A sandboxed frame may forbid forms and `prompt()`, so they use neither.

function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * The dialog opens once the current call has ended, since the player can take no event during one of its own requests.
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
 * Has the user type an answer, which goes to the player as an event.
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
  // The tap that opened the dialog must not go on to click whatever is now under the finger.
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
  onClick("open-help", () => openDialog("help"));
  onClick("open-more", () => openDialog("more"));
  listenForAnswers();
}
