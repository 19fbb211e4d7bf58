// The list of layers, with a switch to hide each and one to show it alone.
import {byId, fromTemplate, isPressed, press, whenChanged, within} from "./elements.js";
import {choose} from "./link.js";

/** @typedef {import("./link.js").Layer} Layer */

const list = byId("layers");

const rebuild = whenChanged((/** @type {Layer[]} */ layers) => {
  list.textContent = "";
  for (const {id, named, type, depth, hidden} of layers) {
    const row = list.appendChild(fromTemplate("layer-template"));
    const kind = depth ? "child" : type;
    const name = named ? id : `${kind} ${id.split(".").pop()}`;
    row.style.setProperty("--depth", String(depth));
    Object.assign(within(row, ".name"), {textContent: name, title: id});
    within(row, ".type").textContent = named ? kind : "";
    const hide = within(row, ".hide"), solo = within(row, ".solo");
    hide.setAttribute("aria-label", `Hide ${name}`);
    solo.setAttribute("aria-label", `Solo ${name}`);
    hide.addEventListener("click", () =>
      choose("hidden", id, isPressed(hide) === hidden ? !hidden : null));
    solo.addEventListener("click", () => choose("solo", id, isPressed(solo) ? null : true));
  }
});

/** @param {Layer[]} layers @param {import("./link.js").Choices} choices */
export function showLayers(layers, choices) {
  rebuild(layers);
  const hasSolo = layers.some(({id}) => choices.solo[id]);
  layers.forEach(({id, hidden}, index) => {
    const row = list.children[index], isHidden = choices.hidden[id] ?? hidden;
    press(within(row, ".hide"), isHidden);
    press(within(row, ".solo"), Boolean(choices.solo[id]));
    row.classList.toggle("unseen", hasSolo ? !choices.solo[id] : isHidden);
  });
}
