// Downloads a file. If the browser may have blocked that, also offers its text for copying.

/**
 * A sandbox blocks downloads without telling the page. Any frame may be sandboxed, and so may a tab that a frame opened.
 * A page that is sandboxed by an HTTP header usually has no origin.
 */
function mayBlockDownloads() {
  return isFramed || window.opener !== null || (window.origin === "null" && location.protocol !== "file:");
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (mayBlockDownloads()) {
    offerToCopy(`This site may block downloads. If ${name} has not arrived, copy this text and save it under that name.`, text);
  }
}

/**
 * @param {string} explanation
 * @param {string} text
 */
function offerToCopy(explanation, text) {
  element("copy-explanation", HTMLElement).textContent = explanation;
  element("copy-text", HTMLTextAreaElement).value = text;
  element("copy-status", HTMLElement).textContent = "";
  openDialog("copy");
}

function listenForCopying() {
  onClick("copy-all", () => {
    const field = element("copy-text", HTMLTextAreaElement);
    field.focus();
    field.setSelectionRange(0, field.value.length);
    // Unlike `navigator.clipboard`, this command needs no permission from the page that embeds the game.
    const isCopied = document.execCommand("copy");
    element("copy-status", HTMLElement).textContent = isCopied ? "Copied." : "The browser refused. Copy the selected text yourself.";
  });
}
