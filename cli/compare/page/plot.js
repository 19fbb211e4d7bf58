// A bar for each frame, or in a long clip for the worst of a few. Taller is always worse.
/* global addChoices, byId, data, format */

/**
 * @typedef {{label: string, key: "largest_error" | "percent_changed" | "psnr" | "ssim", unit: string,
 *   ticks: (low: number, high: number) => number[]}} Metric
 */

const measured = data.timeline.filter(span => span.psnr !== null);

/**
 * Round steps that cover the values from low to high.
 * @param {number} low @param {number} high @param {number} leastStep
 */
function ticksBetween(low, high, leastStep) {
  const rough = Math.max((high - low) / 4, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5].map(factor => factor * power).find(size => size >= rough) || 10 * power;
  const first = Math.floor(low / step), last = Math.max(Math.ceil(high / step), first + 1);
  return Array.from({length: last - first + 1}, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

/**
 * Each gives its ticks from the bottom up.
 * @type {Metric[]}
 */
const metrics = [
  {label: "Largest error", key: "largest_error", unit: "", ticks: (low, high) => ticksBetween(0, high, 1)},
  {label: "Pixels changed", key: "percent_changed", unit: "%", ticks: (low, high) => ticksBetween(0, high, 0)},
  {label: "PSNR", key: "psnr", unit: " dB", ticks: (low, high) => ticksBetween(low, high + 3, 1).reverse()},
  {label: "SSIM", key: "ssim", unit: "", ticks: low => ticksBetween(Math.min(low, 1 - 1e-6), 1, 0).reverse()},
];

/** @param {string} tag @param {Record<string, string | number>} attributes */
function draw(tag, attributes, text = "") {
  const shape = byId("plot").appendChild(document.createElementNS(byId("plot").namespaceURI, tag));
  Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, String(value)));
  shape.textContent = text;
  return shape;
}

/** @param {Span} span */
function describeSpan(span) {
  const title = span.first < span.last ? `Frames ${span.first} to ${span.last}, at worst`
                                       : span.name || `Frame ${span.first}`;
  if (span.psnr === null)
    return `${title}: ${span.failed ? "failed, with no pixels to measure" : "identical"}`;
  return `${title}: largest error ${span.largest_error}, ${format.percent(span.percent_changed)} ` +
         `changed, PSNR ${format.psnr(span.psnr)}, SSIM ${format.ssim(span.ssim)}`;
}

/** @param {Metric} metric */
function drawPlot(metric) {
  const plot = byId("plot");
  plot.replaceChildren();
  plot.style.height = measured.length ? "" : "72px";
  const {width, height} = plot.getBoundingClientRect();
  const left = measured.length ? 64 : 0, top = 14, bottom = height - 32;
  const pitch = (width - left) / data.timeline.length;
  const thickness = pitch > 5 ? Math.min(pitch * 0.78, 48) : pitch;

  const values = measured.map(span => Number(span[metric.key]));
  const ticks = measured.length ? metric.ticks(Math.min(...values), Math.max(...values)) : [];
  /** @param {number} value */
  const yOf = value => bottom - (bottom - top) * (value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]);
  for (const tick of ticks) {
    draw("line", {x1: left, x2: width, y1: yOf(tick), y2: yOf(tick)});
    draw("text", {x: left - 8, y: yOf(tick) + 4, "text-anchor": "end"}, tick + metric.unit);
  }

  const labelEvery = ticksBetween(0, 4 * 70 / pitch, 1)[1];
  data.timeline.forEach((span, index) => {
    const middle = left + (index + 0.5) * pitch, bar = {x: middle - thickness / 2, width: thickness};
    const state = span.failed ? "failed" : span.psnr === null ? "identical" : "tolerated";
    draw("rect", {...bar, y: bottom + 5, height: 5, class: state});
    if (index % labelEvery === 0 && middle < width - 16)
      draw("text", {x: middle, y: height - 4, "text-anchor": "middle"}, String(span.first));

    const y = span.psnr === null ? top : Math.min(yOf(Number(span[metric.key])), bottom - 2);
    if (state !== "identical")
      draw("rect", {...bar, y, height: bottom - y, class: `${state} ${span.psnr === null ? "unmeasured" : "measured"}`});
    const shown = data.gallery.findIndex(frame => frame.frame >= span.first && frame.frame <= span.last);
    if (shown >= 0)
      draw("circle", {cx: middle, cy: y - 7, r: 2.5});

    const column = draw("rect", {x: left + index * pitch, y: 0, width: pitch, height: bottom + 10,
                                 class: shown >= 0 ? "column shown" : "column"});
    column.addEventListener("pointerenter", () => byId("readout").textContent = describeSpan(span));
    if (shown >= 0)
      column.addEventListener("click", () => byId("exhibits").querySelectorAll("button")[shown].click());
  });
}

/** @type {Metric} */
let currentMetric;
byId("metrics").hidden = measured.length === 0;
byId("readout").textContent = data.gallery.length ? "The frames with a dot are shown below." : "\u00a0";
addChoices(byId("metrics"), metrics.map(metric => metric.label), index => drawPlot(currentMetric = metrics[index]));
addEventListener("resize", () => drawPlot(currentMetric));
