// Shows the picture on the canvas, positions it, and switches full screen.

const canvas = element("picture", HTMLCanvasElement);
const canvasContext = canvas.getContext("2d", { alpha: false });
/** The picture's position and size on the stage, in device pixels. */
let pictureRect = { x: 0, y: 0, width: 1, height: 1 };

/** @param {ImageData} picture */
function showPicture(picture) {
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    canvas.width = picture.width;
    canvas.height = picture.height;
    placePicture(pictureRect);
  }
  canvasContext?.putImageData(picture, 0, 0);
}

/**
 * Positions the canvas with a transform, because layout rounds to CSS pixels, which may not align with device pixels.
 * @param {typeof pictureRect} rect
 */
function placePicture(rect) {
  pictureRect = rect;
  const stageTop = stage.getBoundingClientRect().top * devicePixelRatio;
  const stageLeft = stage.getBoundingClientRect().left * devicePixelRatio;
  const x = (rect.x + Math.round(stageLeft) - stageLeft) / devicePixelRatio;
  const y = (rect.y + Math.round(stageTop) - stageTop) / devicePixelRatio;
  const scale = rect.width / canvas.width;
  canvas.style.transform = `translate(${x}px, ${y}px) scale(${scale / devicePixelRatio})`;
  // Smooth the picture when shrinking it, because dropping pixels would break thin lines.
  canvas.style.imageRendering = scale >= 1 ? "pixelated" : "auto";
}

function reportSize() {
  const { width, height } = stage.getBoundingClientRect();
  const density = devicePixelRatio;
  send({ kind: "resize", width: Math.floor(width * density), height: Math.floor(height * density), density });
  placePicture(pictureRect);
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
  send({ kind: "fullscreen", isOn: Boolean(document.fullscreenElement) });
}

function listenToScreen() {
  new ResizeObserver(reportSize).observe(stage);
  watchDensity();
  document.addEventListener("fullscreenchange", reportFullscreen);
  element("fullscreen", HTMLButtonElement).hidden = !document.fullscreenEnabled;
  onClick("fullscreen", () => setFullscreen(!document.fullscreenElement));
}
