// The canvas, its place, and full screen.

const canvas = element("picture", HTMLCanvasElement);
const canvasContext = canvas.getContext("2d", { alpha: false });
/** In the device's pixels. */
let picturePlace = { x: 0, y: 0, width: 1, height: 1 };

/** @param {ImageData} picture */
function showPicture(picture) {
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    canvas.width = picture.width;
    canvas.height = picture.height;
    placePicture(picturePlace);
  }
  canvasContext?.putImageData(picture, 0, 0);
}

/**
 * By a transform, since a browser rounds a box to the page's pixels, which may each be a fraction of the device's.
 * @param {typeof picturePlace} place
 */
function placePicture(place) {
  picturePlace = place;
  const stageTop = stage.getBoundingClientRect().top * devicePixelRatio;
  const stageLeft = stage.getBoundingClientRect().left * devicePixelRatio;
  const x = (place.x + Math.round(stageLeft) - stageLeft) / devicePixelRatio;
  const y = (place.y + Math.round(stageTop) - stageTop) / devicePixelRatio;
  const scale = place.width / canvas.width;
  canvas.style.transform = `translate(${x}px, ${y}px) scale(${scale / devicePixelRatio})`;
  // Dropping pixels would break thin lines.
  canvas.style.imageRendering = scale >= 1 ? "pixelated" : "auto";
}

function reportSize() {
  const { width, height } = stage.getBoundingClientRect();
  const density = devicePixelRatio;
  send({ kind: "resize", width: Math.floor(width * density), height: Math.floor(height * density), density });
  placePicture(picturePlace);
}

/** A window that moves to another monitor keeps its size. */
function watchDensity() {
  const onChange = () => {
    reportSize();
    watchDensity();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
}

/** @param {boolean} isOn */
async function setFullscreen(isOn) {
  // An iPhone lacks these functions, and so fails at once. The player cannot hear of that until its request has returned.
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
