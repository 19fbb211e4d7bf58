// Talks to the server. Every address is relative, so it carries the token and suits any tunnel.

/**
 * What desk.c reports. A run is the first and last of some frames that are cached.
 * @typedef {{id: string, named: boolean, type: string, depth: number, hidden: boolean}} Layer
 * @typedef {{look: string, width: number, height: number, fps: number, frames: number,
 *   transparent: boolean, sound: string, command: string, layers: Layer[]}} Clip
 * @typedef {{message: string, line?: number, column?: number, first?: number,
 *   lines?: string[]}} Mistake
 * @typedef {{name: string, initial: ?string}} Variable
 * @typedef {{variables: Record<string, string>, hidden: Record<string, boolean>,
 *   solo: Record<string, boolean>, frame: {shape?: string}}} Choices
 * @typedef {{serial: number, known: boolean, reading: boolean, progress: number, name: string,
 *   clip: ?Clip, mistake: ?Mistake, warnings: string[], variables: Variable[], choices: Choices,
 *   draft: number[][], full: number[][]}} Report
 * @typedef {"lost" | "refused"} Outage
 */

const PATIENCE = 15000; // milliseconds; the server answers within 5 s even with no news
const tab = Math.floor(Math.random() * 2 ** 40);

/** @param {number} milliseconds */
const sleep = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

/** @param {string} route @param {Record<string, string | number | boolean>} query */
const address = (route, query) =>
  `${route}?${new URLSearchParams(Object.entries(query).map(([key, value]) => [key, `${value}`]))}`;

/** Null if the server doesn't have it, or can't be reached.
 * @param {string} route @param {Record<string, string | number>} query */
export async function download(route, query) {
  try {
    const response = await fetch(address(route, query));
    return response.status === 200 ? await response.blob() : null;
  } catch (failure) {
    return null;
  }
}

/** @type {Map<string, {url: string, body: string}>} */
const outbox = new Map();
let isSending = false, isOnline = true;

// One at a time, so that they arrive in order. What can't be sent waits for the server's return.
async function flush() {
  if (isSending)
    return;
  isSending = true;
  for (const [subject, letter] of outbox) {
    outbox.delete(subject);
    const sent = isOnline &&
      await fetch(letter.url, {method: "POST", body: letter.body}).catch(() => null);
    if (!sent) {
      outbox.set(subject, outbox.get(subject) || letter);
      break;
    }
  }
  isSending = false;
}

/** Only the latest on each subject is sent.
 * @param {string} subject @param {string} url @param {string} body */
function post(subject, url, body) {
  outbox.set(subject, {url, body});
  flush();
}

let playhead = {frame: -1, moving: false};

function sendPlayhead() {
  const frame = document.hidden ? -1 : playhead.frame;
  post("playhead", address("playhead", {tab, frame, moving: playhead.moving}), "");
}

/** @param {number} frame @param {boolean} moving */
export function movePlayhead(frame, moving) {
  if (frame === playhead.frame && moving === playhead.moving)
    return;
  playhead = {frame, moving};
  sendPlayhead();
}

/** Null goes back to what the preset says.
 * @param {keyof Choices} group @param {string} name @param {string | boolean | null} value */
export function choose(group, name, value) {
  post(`${group} ${name}`, address("choice", {group, name, reset: value === null}), `${value}`);
}

/** @param {number} after @param {AbortController} asking @returns {Promise<Report | Outage>} */
async function ask(after, asking) {
  const timer = setTimeout(() => asking.abort(), PATIENCE);
  try {
    const response = await fetch(address("report", {tab, after}), {signal: asking.signal});
    if (!response.ok)
      return response.status === 403 ? "refused" : "lost";
    /** @type {Report} */
    const report = await response.json();
    // A variable may be called "constructor".
    Object.values(report.choices).forEach(group => Object.setPrototypeOf(group, null));
    return report;
  } catch (failure) {
    return "lost";
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Follows the server for ever. A hidden tab lets go, since a browser has only six connections for
 * all its tabs, and nobody is waiting for its frames.
 * @param {(report: Report) => void} onReport @param {(outage: ?Outage) => void} onOutage
 */
export async function follow(onReport, onOutage) {
  let asking = new AbortController(), serial = 0;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden)
      asking.abort();
    sendPlayhead();
  });
  addEventListener("pagehide", () => navigator.sendBeacon(address("playhead", {tab, frame: -1})));
  for (;;) {
    while (document.hidden)
      await new Promise(wake => document.addEventListener("visibilitychange", wake, {once: true}));
    asking = new AbortController();
    const answer = await ask(serial, asking);
    if (typeof answer === "string") {
      serial = 0;
      if (document.hidden)
        continue;
      isOnline = false;
      onOutage(answer);
      await sleep(1000);
      continue;
    }
    serial = answer.serial;
    isOnline = true;
    onOutage(null);
    onReport(answer);
    if (!answer.known)
      sendPlayhead();
    flush();
    await sleep(25);
  }
}
