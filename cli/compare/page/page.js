// The verdict and the table. Whatever comes from the data is set as text, never as markup.
"use strict";

/**
 * What json.c and report.c write. A frame has a Difference's fields only if pixels changed.
 * @typedef {{pixels_changed: number, percent_changed: number, largest_error: number, psnr: number,
 *   ssim: number, worst_pixel: {x: number, y: number, a: number[], b: number[]}}} Difference
 * @typedef {"tolerated" | "different" | "other_size" | "missing_from_a" | "missing_from_b"} Status
 * @typedef {{frame: number, name?: string, status: Status, size_a: number[], size_b: number[]}
 *   & Difference} Frame
 * @typedef {{first: number, last: number, name: ?string, failed: number, largest_error: number,
 *   percent_changed: number, psnr: ?number, ssim: number}} Span
 * @typedef {{name: string, description: string}} Side
 * @typedef {{passed: boolean, verdict: string, findings: string[], a: Side, b: Side,
 *   thresholds: Record<string, ?number>, counts: Record<Status, number>, frames: Frame[],
 *   frames_not_listed: number, timeline: Span[], gallery: Frame[], heat_scale: number[][]}} Data
 */

/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Data} */
const data = JSON.parse(String(byId("data").textContent));

/** @param {HTMLElement} parent @param {string} tag @param {string | number} text */
function append(parent, tag, text) {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = String(text);
  return child;
}

/**
 * A row of buttons, one of them pressed.
 * @param {HTMLElement} parent @param {string[]} labels @param {(index: number) => void} choose
 */
function addChoices(parent, labels, choose) {
  const buttons = labels.map(label => append(parent, "button", label));
  buttons.forEach((button, index) => button.addEventListener("click", () => {
    buttons.forEach(other => other.setAttribute("aria-pressed", String(other === button)));
    choose(index);
  }));
  buttons[0].click();
}

/** @type {Record<"count" | "percent" | "psnr" | "ssim", (number: number) => string>} */
const format = {
  count: number => number.toLocaleString("en"),
  percent: number => `${Number(number.toPrecision(3))}%`,
  psnr: number => `${number.toFixed(2)} dB`,
  ssim: number => number.toFixed(6),
};

/**
 * Pixels changed, largest error, PSNR and SSIM.
 * @param {Frame} frame
 */
function figuresOf(frame) {
  return [`${format.count(frame.pixels_changed)} (${format.percent(frame.percent_changed)})`,
          frame.largest_error, format.psnr(frame.psnr), format.ssim(frame.ssim)];
}

/** @param {Frame} frame */
function describeStatus(frame) {
  if (frame.status === "other_size")
    return `${frame.size_a.join("x")} against ${frame.size_b.join("x")}`;
  return {tolerated: "within tolerance", different: "different", missing_from_a: "missing from A",
          missing_from_b: "missing from B"}[frame.status];
}

function describeThresholds() {
  /** @type {Record<string, string>} */
  const words = {tolerance: "a tolerance of #", max_pixels: "at most # pixels beyond the tolerance",
                 max_percent: "at most #% of pixels beyond the tolerance",
                 min_psnr: "a PSNR of # dB or more", min_ssim: "an SSIM of # or more"};
  const given = Object.entries(data.thresholds).filter(([, value]) => value !== null);
  if (given.length === 0)
    return "Frames must be identical, alpha included.";
  return `Frames pass with ${given.map(([key, value]) => words[key].replace("#", `${value}`)).join(", ")}.`;
}

function showVerdict() {
  document.title = `${data.verdict} motes compare`;
  byId("verdict").textContent = data.verdict;
  byId("verdict").className = !data.passed ? "failed" : data.counts.tolerated ? "tolerated" : "identical";
  for (const side of /** @type {const} */ (["a", "b"])) {
    byId(`name-${side}`).textContent = data[side].name;
    byId(`facts-${side}`).textContent = data[side].description;
  }
  data.findings.forEach(finding => append(byId("findings"), "li", finding));
  byId("thresholds").textContent = describeThresholds();
}

function showTable() {
  byId("listing").hidden = data.frames.length === 0;
  for (const frame of data.frames) {
    const row = append(byId("rows"), "tr", "");
    row.className = frame.status === "tolerated" ? "tolerated" : "failed";
    const figures = frame.pixels_changed ? figuresOf(frame) : ["", "", "", ""];
    [frame.name || frame.frame, describeStatus(frame), ...figures].forEach(text => append(row, "td", text));
  }
  if (data.frames_not_listed)
    byId("unlisted").textContent = `And ${format.count(data.frames_not_listed)} more.`;
}

showVerdict();
showTable();
