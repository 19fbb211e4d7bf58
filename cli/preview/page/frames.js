// The frames of one look that have reached the browser: many as files, and a few decoded.
import {download} from "./link.js";

/** @typedef {{number: number, quality: string, file: Blob, bitmap: ImageBitmap}} Picture */

const MOST_BYTES = 256e6, MOST_DECODED = 12, MOST_AT_ONCE = 3;

/** @param {number[][]} runs @param {number} number */
export const isAmong = (runs, number) =>
  runs.some(([first, last]) => number >= first && number <= last);

/** @template T @param {Map<string, T>} map @param {string} key */
function touch(map, key) {
  const value = map.get(key);
  if (value && map.delete(key))
    map.set(key, value);
  return value;
}

export class Frames {
  /** @param {string} look @param {() => void} onArrival */
  constructor(look, onArrival) {
    this.look = look;
    this.onArrival = onArrival;
    /** The longest unused comes first in both. @type {Map<string, Blob>} */
    this.files = new Map();
    /** @type {Map<string, Picture>} */
    this.pictures = new Map();
    /** @type {Set<string>} */
    this.pending = new Set();
    this.bytes = 0;
    this.isClosed = false;
  }

  close() {
    this.isClosed = true;
    this.pictures.forEach(picture => picture.bitmap.close());
  }

  /** @param {string} quality @param {number} number */
  has(quality, number) {
    return this.files.has(`${quality} ${number}`);
  }

  /** @param {string} quality @param {number} number */
  picture(quality, number) {
    return touch(this.pictures, `${quality} ${number}`);
  }

  /** Starts on a frame, unless too many are on their way. Ask again after the next arrival.
   * @param {string} quality @param {number} number @param {boolean} decoded */
  async want(quality, number, decoded) {
    const key = `${quality} ${number}`;
    const isHere = decoded ? touch(this.pictures, key) : touch(this.files, key);
    if (isHere || this.pending.has(key) || this.pending.size >= MOST_AT_ONCE + Number(decoded))
      return;
    this.pending.add(key);
    const file = touch(this.files, key) ||
      await download("frame", {look: this.look, quality, number});
    const bitmap = file && decoded && await createImageBitmap(file).catch(() => null);
    if (file)
      this.keepFile(key, file);
    if (file && bitmap)
      this.keepPicture(key, {number, quality, file, bitmap});
    // What has failed is tried again, but not at once.
    if (!file || bitmap === null)
      await new Promise(resolve => setTimeout(resolve, 500));
    this.pending.delete(key);
    if (this.isClosed)
      this.close();
    else
      this.onArrival();
  }

  /** @param {string} key @param {Blob} file */
  keepFile(key, file) {
    this.bytes += this.files.has(key) ? 0 : file.size;
    this.files.set(key, file);
    for (const [oldest, {size}] of this.files) {
      if (this.bytes <= MOST_BYTES || oldest === key)
        break;
      this.files.delete(oldest);
      this.bytes -= size;
    }
  }

  /** Full frames may be huge, so only one stays decoded.
   * @param {string} key @param {Picture} picture */
  keepPicture(key, picture) {
    for (const [oldest, {bitmap, quality}] of this.pictures) {
      if (this.pictures.size >= MOST_DECODED ||
          (quality === "full" && picture.quality === "full")) {
        bitmap.close();
        this.pictures.delete(oldest);
      }
    }
    this.pictures.set(key, picture);
  }
}
