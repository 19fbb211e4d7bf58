// The clip's sound, fetched in pieces and laid end to end. While it plays, it is the clock.
import {download} from "./link.js";

// As in sound_feed.h.
const RATE = 48000, PIECE_SECONDS = 2;
const MOST_PIECES = 60, LEAD_SECONDS = 0.05, AHEAD_SECONDS = 1.5;

/** @type {?AudioContext} */
let context = null;
/** @type {?GainNode} */
let volume = null;
let isMuted = false;

/** @param {boolean} muted */
export function setMuted(muted) {
  isMuted = muted;
  if (volume)
    volume.gain.value = muted ? 0 : 1;
}

/** @param {ArrayBuffer} bytes */
function decode(bytes) {
  const samples = new Int16Array(bytes), length = samples.length / 2;
  const buffer =
    new AudioBuffer({length: Math.max(length, 1), sampleRate: RATE, numberOfChannels: 2});
  for (const channel of [0, 1]) {
    const levels = buffer.getChannelData(channel);
    for (let i = 0; i < length; i++)
      levels[i] = samples[2 * i + channel] / 32768;
  }
  return buffer;
}

export class Sound {
  /** @param {string} id @param {number} seconds */
  constructor(id, seconds) {
    this.id = id;
    this.length = Math.max(Math.round(seconds * RATE), 1);
    /** Null while it is on its way. @type {Map<number, ?AudioBuffer>} */
    this.pieces = new Map();
    /** @type {Set<AudioBufferSourceNode>} */
    this.sources = new Set();
    this.origin = 0; // when the clip began, or would have, by the context's clock
    this.laid = 0; // samples since then that are scheduled, over all loops
  }

  /** A browser allows it only after a click or a key. */
  wake() {
    if (!context) {
      context = new AudioContext({sampleRate: RATE});
      volume = new GainNode(context, {gain: isMuted ? 0 : 1});
      volume.connect(context.destination);
    }
    context.resume();
  }

  /** An open stream would keep a core awake. */
  rest() {
    context?.suspend();
  }

  get isAwake() {
    return context?.state === "running";
  }

  /** A piece that can't be had is silence, until it is next wanted.
   * @param {number} piece */
  async fetch(piece) {
    this.pieces.set(piece, null);
    const file = await download("sound", {id: this.id, piece});
    this.pieces.set(piece, decode(file ? await file.arrayBuffer() : new ArrayBuffer(0)));
    if (!file)
      setTimeout(() => this.pieces.delete(piece), 1000 * PIECE_SECONDS);
    for (const oldest of Array.from(this.pieces.keys()).slice(0, -MOST_PIECES))
      this.pieces.delete(oldest);
  }

  /** Whether the sound from this time on is here. If not, it is sent for, in order, since going
   * back makes the server decode from the start.
   * @param {number} time */
  prepare(time) {
    const count = Math.ceil(this.length / RATE / PIECE_SECONDS);
    for (let ahead = 0; ahead < 3; ahead++) {
      const piece = (Math.floor(time * RATE % this.length / RATE / PIECE_SECONDS) + ahead) % count;
      if (!this.pieces.has(piece))
        this.fetch(piece);
      if (!this.pieces.get(piece))
        return ahead > 1;
    }
    return true;
  }

  /** @param {number} time */
  start(time) {
    this.laid = Math.round(time * RATE);
    const soon = (context?.currentTime ?? 0) + LEAD_SECONDS;
    this.origin = (Math.ceil(soon * RATE) - this.laid) / RATE;
  }

  /** Schedules what comes next.
   * @param {boolean} loops @param {number} lap which is playing */
  feed(loops, lap) {
    if (!context || !volume)
      return;
    const now = context.currentTime - this.origin;
    this.prepare(Math.max(now, 0));
    this.laid = Math.max(this.laid, Math.ceil(now * RATE));
    const end = loops ? Infinity : (lap + 1) * this.length;
    while (this.laid < Math.min((now + AHEAD_SECONDS) * RATE, end)) {
      const place = this.laid % this.length, size = PIECE_SECONDS * RATE;
      const buffer = this.pieces.get(Math.floor(place / size));
      if (!buffer)
        return;
      const source = new AudioBufferSourceNode(context, {buffer});
      source.connect(volume);
      source.start(this.origin + this.laid / RATE, place % size / RATE);
      source.onended = () => this.sources.delete(source);
      this.sources.add(source);
      this.laid += Math.min(size - place % size, this.length - place);
    }
  }

  stop() {
    this.sources.forEach(source => source.stop());
    this.sources.clear();
  }

  /** Of what is leaving the speakers, which may be well behind what is being mixed. */
  get time() {
    const {contextTime = 0, performanceTime = 0} = context?.getOutputTimestamp() ?? {};
    const heard = contextTime + (performance.now() - performanceTime) / 1000;
    return Math.min(heard, context?.currentTime ?? 0) - this.origin;
  }
}
