// The buttons and keys that move the playhead, and the figures that say where it is.
import {byId, isPressed, press, setText} from "./elements.js";
import {setMuted} from "./sound.js";
import {createTimeline} from "./timeline.js";
import {cycleGround, toggleZoom} from "./viewport.js";

/** @typedef {import("./player.js").Player} Player */

const TYPED_IN = "input:not([type=color]), textarea";

const number = /** @type {HTMLInputElement} */ (byId("number"));

/** @param {Player} player @param {number} frame */
function stopAt(player, frame) {
  player.play(false);
  player.seek(frame);
}

/** @param {Player} player @param {KeyboardEvent} event */
function actionFor(player, event) {
  const step = (/** @type {number} */ frames) => () => stopAt(player, player.frame + frames);
  const click = (/** @type {string} */ id) => () => event.repeat || byId(id).click();
  const stride = event.shiftKey ? 10 : 1, second = Math.max(Math.round(player.fps), 1);
  return new Map(/** @type {[string, () => unknown][]} */ ([
    [" ", click("play")], ["k", click("play")], ["home", click("start")], ["end", click("end")],
    ["arrowleft", step(-stride)], ["arrowright", step(stride)], [",", step(-1)], [".", step(1)],
    ["pageup", step(-second)], ["pagedown", step(second)],
    ["l", click("loop")], ["m", click("mute")], ["c", click("copy")],
    ["z", () => toggleZoom()], ["b", cycleGround],
    ["?", () => byId("keys").toggleAttribute("open")],
  ])).get(event.key.toLowerCase());
}

/** @param {Player} player */
function listenToKeys(player) {
  // Space presses a button that Tab has reached, but not one that was only clicked.
  addEventListener("click", event => {
    if (event.detail && event.target instanceof Element &&
        event.target.closest("button, summary") === document.activeElement)
      /** @type {HTMLElement} */ (document.activeElement).blur();
  });
  addEventListener("keydown", event => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Escape")
      return target.blur();
    const action = actionFor(player, event);
    if (!action || event.ctrlKey || event.metaKey || event.altKey ||
        target.matches(event.key === " " ? "input, textarea, button, summary" : TYPED_IN))
      return;
    event.preventDefault();
    action();
  });
}

/** Gives the function that brings it up to date.
 * @param {Player} player */
export function createTransport(player) {
  const actions = {
    play: () => player.play(!player.isPlaying),
    start: () => player.seek(0),
    end: () => stopAt(player, player.count - 1),
    back: () => stopAt(player, player.frame - 1),
    forward: () => stopAt(player, player.frame + 1),
    loop: () => press(byId("loop"), player.loops = !player.loops),
    mute: () => {
      press(byId("mute"), !isPressed(byId("mute")));
      setMuted(isPressed(byId("mute")));
    },
  };
  for (const [id, action] of Object.entries(actions))
    byId(id).addEventListener("click", action);
  listenToKeys(player);
  document.addEventListener("visibilitychange", () => document.hidden && player.play(false));

  number.addEventListener("focus", () => number.select());
  number.addEventListener("blur", () => number.value = String(player.frame));
  number.addEventListener("change", () => {
    if (/^\s*\d+\s*$/.test(number.value))
      stopAt(player, Number(number.value));
    number.blur();
  });
  number.addEventListener("keyup", event => event.key === "Enter" && number.blur());

  const updateTimeline = createTimeline(player);
  return () => {
    updateTimeline();
    press(byId("play"), player.isPlaying);
    byId("mute").hidden = !player.sound;
    setText(byId("time"), `${(player.frame / player.fps).toFixed(2)} s`);
    setText(byId("last"), `/ ${player.count - 1}`);
    number.style.width = `calc(${String(player.count).length}ch + 14px)`;
    if (document.activeElement !== number)
      number.value = String(player.frame);
  };
}
