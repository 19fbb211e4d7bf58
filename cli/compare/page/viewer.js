// The worst frames: a wipe between the two sides, the heat map, and a magnifier.
/* global addChoices, append, byId, data, describeStatus, figuresOf */

const LOUPE_PIXELS = 13, LOUPE_ZOOM = 14;
const stage = byId("stage");
const wipe = /** @type {HTMLInputElement} */ (byId("wipe"));
/** @type {Frame} */
let exhibit;

/** @param {string} id */
const pictureById = id => /** @type {HTMLImageElement | HTMLCanvasElement} */ (byId(id));

/**
 * Clears a canvas, at a new size.
 * @param {string} id @param {number} width @param {number} height
 */
function blankCanvas(id, width, height) {
  const canvas = Object.assign(/** @type {HTMLCanvasElement} */ (byId(id)), {width, height});
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {number} x @param {number} y */
function magnify(x, y, note = "") {
  const reach = (LOUPE_PIXELS - 1) / 2, side = LOUPE_PIXELS * LOUPE_ZOOM;
  for (const kind of "abh") {
    const loupe = blankCanvas(`loupe-${kind}`, side, side);
    loupe.imageSmoothingEnabled = false;
    loupe.drawImage(pictureById(`canvas-${kind}`), x - reach, y - reach, LOUPE_PIXELS, LOUPE_PIXELS, 0, 0, side, side);
    loupe.strokeStyle = "#fff";
    loupe.lineWidth = 2;
    loupe.strokeRect(reach * LOUPE_ZOOM - 1, reach * LOUPE_ZOOM - 1, LOUPE_ZOOM + 2, LOUPE_ZOOM + 2);
  }
  byId("place").textContent = `Around x ${x}, y ${y}${note}`;
}

function magnifyWorst() {
  magnify(exhibit.worst_pixel.x, exhibit.worst_pixel.y, ", the largest error");
}

/** @param {number} index */
function showExhibit(index) {
  exhibit = data.gallery[index];
  const [width, height] = exhibit.size_a, pixel = exhibit.worst_pixel;
  for (const kind of "abh")
    blankCanvas(`canvas-${kind}`, width, height).drawImage(pictureById(kind + index), 0, 0);
  stage.style.setProperty("--aspect", String(width / height));
  stage.classList.toggle("enlarged", stage.clientWidth > width);
  byId("marker").style.left = `${100 * (pixel.x + 0.5) / width}%`;
  byId("marker").style.top = `${100 * (pixel.y + 0.5) / height}%`;

  const labels = ["Result", "Pixels changed", "Largest error", "PSNR", "SSIM", "Worst pixel in A", "Worst pixel in B"];
  const values = [describeStatus(exhibit), ...figuresOf(exhibit), pixel.a.join(", "), pixel.b.join(", ")];
  byId("figures").replaceChildren();
  labels.forEach((label, i) => {
    append(byId("figures"), "dt", label);
    append(byId("figures"), "dd", values[i]);
  });
  magnifyWorst();
}

/** @param {boolean} heat */
function showHeat(heat) {
  byId("canvas-h").hidden = byId("scale").hidden = !heat;
  byId("divider").hidden = byId("slider").hidden = heat;
}

function moveWipe() {
  stage.style.setProperty("--wipe", `${wipe.value}%`);
}

/** @param {PointerEvent} event */
function followPointer(event) {
  const box = stage.getBoundingClientRect(), [width, height] = exhibit.size_a;
  const across = (event.clientX - box.left) / box.width, down = (event.clientY - box.top) / box.height;
  /** @param {number} share @param {number} size */
  const pixelAt = (share, size) => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
  magnify(pixelAt(across, width), pixelAt(down, height));
  if (event.buttons) {
    wipe.valueAsNumber = 100 * across;
    moveWipe();
  }
}

function showViewer() {
  const colors = data.heat_scale.map(([, ...color]) => `rgb(${color})`);
  byId("scale").style.background = `linear-gradient(to right, ${colors})`;
  data.heat_scale.forEach(([error]) => append(byId("scale"), "span", error === 1 ? "1 level" : error));

  addChoices(byId("exhibits"), data.gallery.map(frame => frame.name || `Frame ${frame.frame}`), showExhibit);
  addChoices(byId("modes"), ["Wipe", "Heat map"], index => showHeat(index === 1));
  moveWipe();
  wipe.addEventListener("input", moveWipe);
  stage.addEventListener("pointerdown", followPointer);
  stage.addEventListener("pointermove", followPointer);
  stage.addEventListener("pointerleave", magnifyWorst);
}

byId("viewer").hidden = data.gallery.length === 0;
if (data.gallery.length)
  addEventListener("load", showViewer);
