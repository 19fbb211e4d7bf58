// The playhead: which frame is wanted, and which of those that have arrived is shown.
import {Frames, isAmong} from "./frames.js";
import {movePlayhead} from "./link.js";
import {Sound} from "./sound.js";

/** @typedef {import("./link.js").Report} Report */

const DECODED_AHEAD = 6; // frames
const READY_SECONDS = 1; // that must have arrived before playback runs by the clock
const FETCHED_SECONDS = 2;

export class Player {
  /** @param {(picture: import("./frames.js").Picture) => void} show @param {() => void} onChange */
  constructor(show, onChange) {
    this.show = show;
    this.onChange = onChange;
    /** @type {?Report} */
    this.report = null;
    this.count = 1;
    this.fps = 1;
    this.frames = new Frames("", () => {});
    /** @type {?Sound} */
    this.sound = null;

    this.frame = 0;
    this.isPlaying = false;
    this.isHeld = false; // by the scrub bar
    this.loops = true;
    /** What is on the screen, and when it came. */
    this.shown = {look: "", number: -1, quality: "", at: 0};
    /** While playback is at full speed: the frames since the clip's start, over all loops.
     * @type {?{read: () => number, position: number, hasSound: boolean}} */
    this.clock = null;
    this.animation = 0;
  }

  /** @param {Report} report */
  take(report) {
    this.report = report;
    const clip = report.clip;
    if (!clip)
      return this.onChange();
    const isNewSound = clip.sound !== (this.sound?.id ?? "");
    if (clip.look !== this.frames.look || isNewSound)
      this.stopClock();
    if (clip.look !== this.frames.look) {
      this.frames.close();
      this.frames = new Frames(clip.look, () => this.refresh());
    }
    if (isNewSound) {
      if (!clip.sound)
        this.sound?.rest();
      this.sound = clip.sound ? new Sound(clip.sound, clip.frames / clip.fps) : null;
      if (this.isPlaying)
        this.sound?.wake();
    }
    this.count = clip.frames;
    this.fps = clip.fps;
    this.frame = Math.min(this.frame, this.count - 1);
    this.refresh();
  }

  /** @param {number} frame */
  seek(frame) {
    this.stopClock();
    this.frame = Math.max(0, Math.min(Math.round(frame), this.count - 1));
    this.refresh();
  }

  /** @param {boolean} isHeld */
  hold(isHeld) {
    this.isHeld = isHeld;
    this.seek(this.frame);
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    const rewinds = isPlaying && this.frame === this.count - 1;
    this.isPlaying = isPlaying;
    cancelAnimationFrame(this.animation);
    if (isPlaying) {
      this.sound?.wake();
      this.animation = requestAnimationFrame(() => this.tick());
    } else {
      this.sound?.rest();
    }
    this.seek(rewinds ? 0 : this.frame);
  }

  stopClock() {
    this.clock = null;
    this.sound?.stop();
  }

  /** @param {string} quality @param {number} number */
  exists(quality, number) {
    const runs = quality === "full" ? this.report?.full : this.report?.draft;
    return this.frames.has(quality, number) || isAmong(runs ?? [], number);
  }

  /** The frames from the playhead on, for so long or up to the first that isn't drawn yet.
   * @param {number} seconds */
  upcoming(seconds) {
    const left = this.loops ? this.count : this.count - this.frame;
    const most = Math.min(Math.ceil(seconds * this.fps) + 1, left), numbers = [];
    while (numbers.length < most &&
           this.exists("draft", (this.frame + numbers.length) % this.count))
      numbers.push((this.frame + numbers.length) % this.count);
    return {numbers, isWhole: numbers.length === most};
  }

  get isCurrent() {
    return this.shown.look === this.frames.look && this.shown.number === this.frame;
  }

  /** While the bar is dragged faster than frames are drawn, the nearest is better than none. */
  nearestDraft() {
    const near = (this.report?.draft ?? []).map(([first, last]) =>
      Math.max(first, Math.min(this.frame, last)));
    return near.sort((a, b) => Math.abs(a - this.frame) - Math.abs(b - this.frame))[0];
  }

  /** @param {import("./frames.js").Picture | undefined} picture */
  present(picture) {
    const {look} = this.frames, {shown} = this;
    if (!picture || (shown.look === look && shown.number === picture.number &&
                     shown.quality === picture.quality))
      return;
    this.shown = {look, number: picture.number, quality: picture.quality, at: performance.now()};
    this.show(picture);
  }

  /** Of those that have arrived since the playhead left the one on the screen. */
  closestPicture() {
    const distance = (/** @type {number} */ number) => Math.abs(number - this.frame);
    return Array.from(this.frames.pictures.values())
      .filter(({number}) => distance(number) < distance(this.shown.number))
      .sort((a, b) => distance(a.number) - distance(b.number))[0];
  }

  /** The clock waits for no frame that is cached, so one that comes late is better than none. */
  latePicture() {
    const lag = (/** @type {number} */ number) => (this.frame - number + this.count) % this.count;
    const most = Math.min(lag(this.shown.number), this.count - DECODED_AHEAD);
    return Array.from(this.frames.pictures.values())
      .filter(({number, quality}) => quality === "draft" && lag(number) < most)
      .sort((a, b) => lag(a.number) - lag(b.number))[0];
  }

  standIn() {
    if (this.clock)
      return this.latePicture();
    return this.isPlaying && !this.isHeld ? undefined : this.closestPicture();
  }

  refresh() {
    const {frames, frame} = this, isMoving = this.isPlaying || this.isHeld;
    if (!frames.look)
      return this.onChange();
    movePlayhead(frame, isMoving);
    const full = isMoving ? undefined : frames.picture("full", frame);
    this.present(full ?? frames.picture("draft", frame) ?? this.standIn());

    const draft =
      this.exists("draft", frame) ? frame : this.isHeld ? this.nearestDraft() : undefined;
    if (draft !== undefined)
      frames.want("draft", draft, true);
    if (!isMoving && this.exists("full", frame))
      frames.want("full", frame, true);
    if (this.isPlaying && !this.isHeld)
      this.upcoming(FETCHED_SECONDS).numbers.forEach((number, ahead) =>
        frames.want("draft", number, ahead <= DECODED_AHEAD));
    this.onChange();
  }

  startClock() {
    const {sound, frame, fps} = this, started = performance.now();
    const hasSound = Boolean(sound?.isAwake);
    sound?.start(frame / fps);
    const read = sound && hasSound ? () => sound.time * fps
      : () => frame + (performance.now() - started) / 1000 * fps;
    this.clock = {read, position: frame, hasSound};
  }

  /** @param {NonNullable<Player["clock"]>} clock */
  keepTime(clock) {
    const lap = Math.floor(clock.position / this.count);
    if (clock.hasSound)
      this.sound?.feed(this.loops, lap);
    const position = Math.max(Math.floor(clock.read()), clock.position);
    if (!this.loops && position >= (lap + 1) * this.count) {
      this.frame = this.count - 1;
      return this.play(false);
    }
    if (!this.exists("draft", position % this.count) ||
        clock.hasSound !== Boolean(this.sound?.isAwake))
      return this.stopClock();
    if (position === clock.position)
      return;
    clock.position = position;
    this.frame = position % this.count;
    this.refresh();
  }

  /** Until there are frames enough, each is shown as it comes, in silence. */
  crawl() {
    if (!this.isCurrent)
      return;
    const {numbers, isWhole} = this.upcoming(READY_SECONDS);
    const hasSound = !this.sound || this.sound.prepare(this.frame / this.fps);
    const hasFrames = numbers.every(number => this.frames.has("draft", number));
    if (isWhole && hasFrames && hasSound)
      return this.startClock();
    if (isWhole || performance.now() - this.shown.at < 1000 / this.fps)
      return;
    this.frame = (this.frame + 1) % this.count;
    this.refresh();
  }

  tick() {
    this.animation = requestAnimationFrame(() => this.tick());
    const had = this.clock;
    if (this.clock)
      this.keepTime(this.clock);
    else if (!this.isHeld)
      this.crawl();
    if (had !== this.clock)
      this.onChange();
  }
}
