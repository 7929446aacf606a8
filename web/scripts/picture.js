// Keeps the canvas at the stage's size in device pixels, shows the picture on it, and switches full screen.

/** Safari draws nothing on a larger canvas. */
const MAX_CANVAS_PIXELS = 4096 * 4096;

const canvas = element("picture", HTMLCanvasElement);
const canvasContext = canvas.getContext("2d", { alpha: false });
/** The number of the picture's pixels across one CSS pixel. It is the screen's own, unless the stage is enormous. */
let pictureDensity = 1;

/**
 * Copies the part of the picture that has changed.
 * @param {ImageData} picture
 * @param {DOMRect} area
 */
function showPicture(picture, { x, y, width, height }) {
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    canvas.width = picture.width;
    canvas.height = picture.height;
  }
  canvasContext?.putImageData(picture, 0, 0, x, y, width, height);
}

/** Lays the canvas over the stage, and has the player lay its frames out for that size. */
function reportSize() {
  const box = stage.getBoundingClientRect();
  const density = Math.min(devicePixelRatio, Math.sqrt(MAX_CANVAS_PIXELS / ((box.width + 1) * (box.height + 1))));
  const [left, top] = [Math.round(box.left * density), Math.round(box.top * density)];
  const [width, height] = [Math.round(box.right * density) - left, Math.round(box.bottom * density) - top];
  // A hidden frame has no size. The picture stays as it is until the frame is shown.
  if (width <= 0 || height <= 0) return;
  pictureDensity = density;
  // Layout may round a position to CSS pixels, whereas a transform can put it exactly on a device pixel.
  canvas.style.transform = `translate(${left / density - box.left}px, ${top / density - box.top}px) scale(${1 / density})`;
  send({ kind: "resize", width, height, density });
}

/** Reports changes of density, which cause no resize event when the window moves to another monitor. */
function watchDensity() {
  const onChange = () => {
    reportSize();
    watchDensity();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
}

/** @param {boolean} isOn */
async function setFullscreen(isOn) {
  // Wait until the player's request has returned, because a failure sends it an event. On an iPhone this fails at once.
  await Promise.resolve();
  try {
    await (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    if (isOn) showMessage("The browser does not allow full screen here.");
    reportFullscreen();
  }
}

function reportFullscreen() {
  const isOn = Boolean(document.fullscreenElement);
  const button = element("fullscreen", HTMLButtonElement);
  button.title = isOn ? "Leave full screen" : "Full screen";
  button.setAttribute("aria-label", button.title);
  setIcon(button, isOn ? "shrink" : "expand");
  send({ kind: "fullscreen", isOn });
}

function listenToScreen() {
  new ResizeObserver(reportSize).observe(stage);
  watchDensity();
  canvas.addEventListener("contextrestored", () => send({ kind: "canvasWiped" }));
  document.addEventListener("fullscreenchange", reportFullscreen);
  element("fullscreen", HTMLButtonElement).hidden = !document.fullscreenEnabled;
  onClick("fullscreen", () => setFullscreen(!document.fullscreenElement));
}
