// Joins the page's parts, and says what is being shown.
import {keepBookmark, openingFrame} from "./bookmark.js";
import {showCommand} from "./command.js";
import {append, byId, segments, setText, whenChanged} from "./elements.js";
import {showFilmstrip} from "./filmstrip.js";
import {showLayers} from "./layers.js";
import {choose, follow} from "./link.js";
import {showMistake, showOutage} from "./notices.js";
import {Player} from "./player.js";
import {createTransport} from "./transport.js";
import {showVariables} from "./variables.js";
import {showPicture} from "./viewport.js";

/** @typedef {import("./link.js").Report} Report */

/** @type {?import("./frames.js").Picture} */
let onScreen = null;
let isOffline = false;

const player = new Player(picture => {
  onScreen = picture;
  if (player.report?.clip)
    showPicture(picture, player.report.clip);
}, () => {
  updateTransport();
  showQuality();
});
const updateTransport = createTransport(player);

/** @returns {[string, string]} a state and its words */
function describeQuality() {
  const {report, shown} = player;
  if (isOffline)
    return ["stopped", "Offline"];
  if (report?.mistake && !report.reading)
    return ["stopped", onScreen ? "Last good frame" : "Not drawn"];
  if (player.isPlaying && !player.isHeld)
    return ["draft", player.clock ? "Draft, in real time" : "Draft, slower than real time"];
  if (!report || report.reading || !player.isCurrent)
    return ["waiting", "Drawing"];
  return shown.quality === "full" ? ["full", "Full quality"] : ["draft", "Draft"];
}

function showQuality() {
  const [state, words] = describeQuality();
  const done = state === "full" || state === "stopped" ? 1 : player.report?.progress ?? 0;
  byId("quality").dataset.state = state;
  byId("quality").style.setProperty("--progress", `${player.isPlaying ? 0 : 100 * done}%`);
  setText(byId("quality-text"), words);
  byId("save").toggleAttribute("disabled", !player.isCurrent || onScreen?.quality !== "full");
}

const markShape = segments("shape", shape => choose("frame", "shape", shape || null));

const showWarnings = whenChanged((/** @type {string[]} */ warnings) => {
  byId("warnings-section").hidden = !warnings.length;
  byId("warnings").textContent = "";
  warnings.forEach(text => append(byId("warnings"), "li", text));
});

/** @param {Report} report */
function showReport(report) {
  const {name, clip, choices} = report;
  setText(byId("name"), name);
  document.title = `${report.mistake ? "⚠ " : ""}${name.split("/").pop()} · Motes`;
  const isInField = showVariables(report);
  showMistake({name, mistake: isInField ? null : report.mistake});
  showCommand(report);
  markShape(choices.frame.shape ?? "");
  if (!report.reading)
    showWarnings(report.warnings);
  document.body.classList.toggle("clipless", !clip);
  if (clip) {
    const short = (/** @type {number} */ number) => Number(number.toFixed(2));
    setText(byId("facts"), `${clip.width} × ${clip.height}  ·  ${short(clip.fps)} fps  ·  ` +
      `${short(clip.frames / clip.fps)} s`);
    showLayers(clip.layers, choices);
  }
  if (clip && !player.frames.look) {
    player.frame = openingFrame(clip);
    keepBookmark(player);
  }
  player.take(report);
  showFilmstrip(report);
}

byId("save").addEventListener("click", () => {
  if (!onScreen)
    return;
  const href = URL.createObjectURL(onScreen.file);
  const download = `${String(onScreen.number).padStart(4, "0")}.png`;
  Object.assign(document.createElement("a"), {href, download}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
});

follow(showReport, outage => {
  isOffline = outage !== null;
  showOutage(outage);
  if (isOffline && player.isPlaying)
    player.play(false);
  showQuality();
});
