// The scrub bar: a ruler of seconds, the frames that are cached, and the playhead.
import {byId, whenChanged} from "./elements.js";

const bar = byId("timeline"), canvas = /** @type {HTMLCanvasElement} */ (byId("ruler"));

// Seconds between labels, each with the number of ticks that part it.
const STEPS = [[0.1, 2], [0.2, 2], [0.5, 5], [1, 4], [2, 4], [5, 5], [10, 5], [30, 6], [60, 6],
  [120, 4], [300, 5], [600, 5], [1800, 6], [3600, 6], [36000, 5], [360000, 5]];
const LABEL_PIXELS = 64, TRACK_TOP = 69, TRACK_HEIGHT = 4;

/** @param {number} seconds */
function clockTime(seconds) {
  const whole = Math.round(seconds), minutes = Math.floor(whole / 60);
  const pad = (/** @type {number} */ number) => String(number % 60).padStart(2, "0");
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`}:${pad(whole)}`;
}

/** @typedef {{count: number, fps: number, runs: number[][]}} Ruling */

/** @param {Ruling} ruling */
function draw({count, fps, runs}) {
  const width = bar.clientWidth, style = getComputedStyle(bar);
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(bar.clientHeight * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  const ink = (/** @type {string} */ name) => pen.fillStyle = style.getPropertyValue(name);

  pen.lineWidth = TRACK_HEIGHT;
  pen.lineCap = "round";
  pen.strokeStyle = ink("--line");
  pen.moveTo(TRACK_HEIGHT / 2, TRACK_TOP + TRACK_HEIGHT / 2);
  pen.lineTo(width - TRACK_HEIGHT / 2, TRACK_TOP + TRACK_HEIGHT / 2);
  pen.stroke();
  pen.globalCompositeOperation = "source-atop";
  ink("--cached");
  for (const [first, last] of runs)
    pen.fillRect(first / count * width, TRACK_TOP, Math.max((last + 1 - first) / count * width, 1),
      TRACK_HEIGHT);
  pen.globalCompositeOperation = "source-over";

  const second = width * fps / count;
  const [step, ticks] = STEPS.find(([seconds]) => seconds * second >= LABEL_PIXELS) ?? [1e6, 1];
  pen.font = `11px ${style.fontFamily}`;
  ink("--dim");
  for (let i = 0; i * step / ticks * second < width; i++) {
    const time = i * step / ticks, x = Math.round(time * second), isLabelled = i % ticks === 0;
    pen.globalAlpha = isLabelled ? 0.7 : 0.35;
    pen.fillRect(x, isLabelled ? 7 : 20, 1, isLabelled ? 17 : 4);
    pen.globalAlpha = 1;
    const label = count / fps < 60 ? `${Number(time.toFixed(1))} s` : clockTime(time);
    if (isLabelled && x + 5 + pen.measureText(label).width < width)
      pen.fillText(label, x + 5, 15);
  }
}

/** Gives the function that brings it up to date.
 * @param {import("./player.js").Player} player */
export function createTimeline(player) {
  const ruling = () => ({count: player.count, fps: player.fps, runs: player.report?.draft ?? []});
  new ResizeObserver(() => draw(ruling())).observe(bar);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => draw(ruling()));

  const scrub = (/** @type {PointerEvent} */ event) => {
    const box = bar.getBoundingClientRect();
    player.seek(Math.floor((event.clientX - box.left) / box.width * player.count));
  };
  bar.addEventListener("pointerdown", event => {
    if (event.button !== 0)
      return;
    bar.setPointerCapture(event.pointerId);
    player.hold(true);
    scrub(event);
  });
  bar.addEventListener("pointermove", event => player.isHeld && scrub(event));
  for (const ending of ["pointerup", "pointercancel"])
    bar.addEventListener(ending, () => player.isHeld && player.hold(false));

  const redraw = whenChanged(draw);
  return () => {
    redraw(ruling());
    byId("playhead").style.left = `${(player.frame + 0.5) / player.count * 100}%`;
    bar.setAttribute("aria-valuemax", String(player.count - 1));
    bar.setAttribute("aria-valuenow", String(player.frame));
  };
}
