// The frame on the screen: fitted or pixel for pixel, and what lies behind its alpha.
import {byId, segments} from "./elements.js";

const viewport = byId("viewport"), canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
let fullWidth = 1;

function measure() {
  canvas.style.setProperty("--width", `${fullWidth / devicePixelRatio}px`);
}
addEventListener("resize", measure);

/** A draft takes the full frame's place and size.
 * @param {import("./frames.js").Picture} picture @param {import("./link.js").Clip} clip */
export function showPicture({bitmap, number, quality}, clip) {
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height)
    Object.assign(canvas, {width: bitmap.width, height: bitmap.height});
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.globalCompositeOperation = "copy";
  pen.drawImage(bitmap, 0, 0);
  fullWidth = clip.width;
  measure();
  document.body.style.setProperty("--aspect", String(clip.width / clip.height));
  Object.assign(canvas.dataset, {number, quality, look: clip.look});
  canvas.hidden = false;
  byId("ground-row").hidden = !clip.transparent;
}

/** Keeps a point of the frame where it is in the window; without one, the middle.
 * @param {string} zoom @param {{clientX: number, clientY: number}} [point] */
function setZoom(zoom, point) {
  const before = canvas.getBoundingClientRect();
  const x = point?.clientX ?? before.left + before.width / 2;
  const y = point?.clientY ?? before.top + before.height / 2;
  viewport.dataset.zoom = zoom;
  markZoom(zoom);
  const after = canvas.getBoundingClientRect();
  viewport.scrollBy(after.left + (x - before.left) / before.width * after.width - x,
    after.top + (y - before.top) / before.height * after.height - y);
}

/** @param {string} ground */
function setGround(ground) {
  document.body.dataset.ground = ground;
  markGround(ground);
}

const markZoom = segments("zoom", setZoom), markGround = segments("ground", setGround);
markZoom("fit");
markGround("checks");

/** @param {MouseEvent} [point] */
export const toggleZoom = point =>
  setZoom(viewport.dataset.zoom === "fit" ? "actual" : "fit", point);

export function cycleGround() {
  const grounds = ["checks", "black", "white"];
  const next = grounds.indexOf(String(document.body.dataset.ground)) + 1;
  setGround(grounds[next % grounds.length]);
}

canvas.addEventListener("dblclick", toggleZoom);
canvas.addEventListener("pointerdown", event => canvas.setPointerCapture(event.pointerId));
canvas.addEventListener("pointermove", event => {
  if (event.pointerType === "mouse" && event.buttons === 1)
    viewport.scrollBy(-event.movementX, -event.movementY);
});
