// Saves and opens replay files and progress files.

/** The same limit as `src/limits.rs` sets for a stored file. */
const MAX_FILE_BYTES = 64 * 1024 * 1024;

/**
 * Sends a file to the player, which finds out from its contents whether it is a replay or a progress file.
 * @param {File | undefined} file
 */
function openFile(file) {
  if (!file) return;
  if (file.size > MAX_FILE_BYTES) return showMessage(`${file.name} is too large to be a replay or a progress file.`);
  const reader = new FileReader();
  reader.onload = () => send({ kind: "openFile", name: file.name, base64: String(reader.result).split(",")[1] ?? "" });
  reader.onerror = () => showMessage(`${file.name} cannot be read.`);
  reader.readAsDataURL(file);
}

function listenForFiles() {
  const chooser = element("replay-file", HTMLInputElement);
  onClick("save-replay", () => send({ kind: "saveReplay" }));
  onClick("save-progress", () => send({ kind: "saveProgress" }));
  for (const id of ["open-replay", "load-progress"]) onClick(id, () => chooser.click());
  chooser.addEventListener("change", () => {
    openFile(chooser.files?.[0]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  });
}
