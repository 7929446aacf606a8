// Replays as files.

/** As `src/limits.rs` has it for a stored file. */
const MOST_REPLAY_BYTES = 64 * 1024 * 1024;

/** @param {File | undefined} file */
function openReplay(file) {
  if (!file) return;
  if (file.size > MOST_REPLAY_BYTES) return showMessage(`${file.name} is too large to be a replay.`);
  const reader = new FileReader();
  reader.onload = () => send({ kind: "openReplay", name: file.name, base64: String(reader.result).split(",")[1] ?? "" });
  reader.onerror = () => showMessage(`${file.name} cannot be read.`);
  reader.readAsDataURL(file);
}

function listenForReplays() {
  const chooser = element("replay-file", HTMLInputElement);
  onClick("save-replay", () => send({ kind: "saveReplay" }));
  onClick("open-replay", () => chooser.click());
  chooser.addEventListener("change", () => {
    openReplay(chooser.files?.[0]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openReplay(event.dataTransfer?.files[0]);
  });
}
