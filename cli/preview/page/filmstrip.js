// Small pictures along the scrub bar, made from drafts as they are cached.
import {byId} from "./elements.js";
import {isAmong} from "./frames.js";
import {download} from "./link.js";

const canvas = /** @type {HTMLCanvasElement} */ (byId("filmstrip"));

/** One of an older layout stands in at its share of the clip until it is replaced.
 * @type {{look: string, key: string, share: number, bitmap: ImageBitmap}[]} */
let tiles = [];
/** @type {?import("./link.js").Report} */
let latest = null;
let isFetching = false, drawn = "";

/** @param {import("./link.js").Clip} clip */
function layOut({width, height, frames, look}) {
  const tileWidth = canvas.clientHeight * Math.min(Math.max(width / height, 0.5), 3);
  const count = Math.min(Math.max(Math.round(canvas.clientWidth / tileWidth), 1), frames);
  return Array.from({length: count}, (_, index) => {
    const number = Math.floor((index + 0.5) / count * frames);
    return {number, key: `${look} ${number}`};
  });
}

/** @param {{key: string}[]} places @param {number} index */
function tileFor(places, index) {
  return tiles.find(({key}) => key === places[index].key) ??
    tiles.find(({share}) => Math.floor(share * places.length) === index);
}

/** @param {{key: string}[]} places */
function draw(places) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const edge = (/** @type {number} */ index) => Math.round(index * canvas.width / places.length);
  pen.imageSmoothingQuality = "high";
  places.forEach((_, index) => {
    const tile = tileFor(places, index);
    if (!tile)
      return;
    const {bitmap} = tile, width = edge(index + 1) - edge(index) - 1;
    const scale = Math.max(width / bitmap.width, canvas.height / bitmap.height);
    const [across, down] = [width / scale, canvas.height / scale];
    pen.drawImage(bitmap, (bitmap.width - across) / 2, (bitmap.height - down) / 2, across, down,
      edge(index), 0, width, canvas.height);
  });
}

/** @param {string} look @param {number} number */
async function fetchSmall(look, number) {
  const file = await download("frame", {look, quality: "draft", number});
  return file && createImageBitmap(file, {resizeHeight: 2 * canvas.height, resizeQuality: "medium"})
    .catch(() => null);
}

/** @param {(tile: typeof tiles[0]) => boolean} isWanted */
function keepTiles(isWanted) {
  tiles.forEach(tile => isWanted(tile) || tile.bitmap.close());
  tiles = tiles.filter(isWanted);
}

/** @param {import("./link.js").Report | null} report */
export function showFilmstrip(report) {
  latest = report;
  if (!report?.clip)
    return;
  const {look} = report.clip, places = layOut(report.clip);
  keepTiles(tile => tile.look === look);
  canvas.classList.toggle("transparent", report.clip.transparent);
  const state = JSON.stringify([canvas.clientWidth, places, tiles.map(tile => tile.key)]);
  if (state !== drawn)
    draw(places);
  drawn = state;

  const index = places.findIndex(({key, number}, i) =>
    tileFor(places, i)?.key !== key && isAmong(report.draft, number));
  if (isFetching || index < 0)
    return;
  isFetching = true;
  fetchSmall(look, places[index].number).then(bitmap => {
    isFetching = false;
    if (!bitmap)
      return;
    tiles.push({look, key: places[index].key, share: (index + 0.5) / places.length, bitmap});
    const used = new Set(places.map((_, i) => tileFor(places, i)));
    keepTiles(tile => used.has(tile));
    showFilmstrip(latest);
  });
}

new ResizeObserver(() => showFilmstrip(latest)).observe(canvas);
