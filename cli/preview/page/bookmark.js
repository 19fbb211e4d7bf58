// The frame that the page opens on.

// A clip often begins and ends empty, so it opens a third in, but a frame far in can be slow.
const LATEST_SECONDS = 4;

// The path is the token, so another preview at the same port has a bookmark of its own.
const KEY = `frame ${location.pathname}`;

/** From an address that ends in #frame=12. It is taken off, or a reload would go back there. */
function takeAsked() {
  const asked = location.hash.match(/^#frame=(\d+)$/)?.[1];
  if (asked)
    history.replaceState(null, "", location.pathname);
  return asked;
}

/** @param {import("./link.js").Clip} clip */
export function openingFrame({frames, fps}) {
  return Number(takeAsked() ?? sessionStorage.getItem(KEY) ??
    Math.floor(Math.min(frames / 3, LATEST_SECONDS * fps)));
}

/** Once there is a clip.
 * @param {import("./player.js").Player} player */
export function keepBookmark(player) {
  addEventListener("pagehide", () => sessionStorage.setItem(KEY, String(player.frame)));
  addEventListener("hashchange", () => player.seek(Number(takeAsked() ?? player.frame)));
}
