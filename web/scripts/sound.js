// Plays the player's sound through Web Audio, keeping a short queue of samples.

const SAMPLE_RATE = 44100;
/** The length of the queue: about 0.1 seconds, which covers a few slow frames. */
const SAMPLES_AHEAD = 4400;

/** @type {AudioContext | null} */
let audio = null;
/** The time at which the queue ends, in samples on the audio clock. */
let queuedUntil = 0;

/** Browsers allow sound only in response to a key or a tap. */
function startSound() {
  if (!audio && navigator.userActivation?.hasBeenActive !== false && "AudioContext" in window) {
    // An iPhone's silent switch mutes Web Audio, unless the page says that it plays media.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    audio = new AudioContext({ sampleRate: SAMPLE_RATE });
    send({ kind: "soundStarts" });
  }
  audio?.resume();
}

function askForSound() {
  if (audio?.state !== "running") return;
  const now = Math.ceil(audio.currentTime * SAMPLE_RATE);
  // After a stall, restart a little ahead, because the beginning of late samples would be cut off.
  if (queuedUntil < now) queuedUntil = now + SAMPLES_AHEAD / 4;
  const samples = now + SAMPLES_AHEAD - queuedUntil;
  if (samples > 0) send({ kind: "sound", samples });
}

/** @param {Float32Array} samples */
function queueSound(samples) {
  if (!audio) return;
  const buffer = audio.createBuffer(1, samples.length, SAMPLE_RATE);
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(queuedUntil / SAMPLE_RATE);
  queuedUntil += samples.length;
}

/** @param {boolean} isMuted */
function showMuted(isMuted) {
  const button = element("mute", HTMLButtonElement);
  button.setAttribute("aria-pressed", String(isMuted));
  button.title = isMuted ? "Unmute" : "Mute";
  setIcon(button, isMuted ? "muted" : "sound");
}

function listenToMute() {
  onClick("mute", () => send({ kind: "toggleMute" }));
}

function startSoundOnGesture() {
  for (const gesture of ["keydown", "pointerup", "touchend"]) addEventListener(gesture, startSound, { capture: true });
  document.addEventListener("visibilitychange", () => (document.hidden ? audio?.suspend() : audio?.resume()));
}
