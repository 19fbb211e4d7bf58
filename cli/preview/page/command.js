// The render command for what is shown, and the button that copies it.
import {append, byId, setText, whenChanged} from "./elements.js";
import {hasUnanswered} from "./variables.js";

const command = byId("command"), button = byId("copy");

/** @type {?import("./link.js").Report} */
let latest = null;
let isAsked = false, timer = 0;

// A line breaks before a flag, and not within it.
const fill = whenChanged((/** @type {string} */ text) => {
  command.textContent = "";
  text.split(/ (?=-)/).forEach((part, index) => {
    command.append(index ? " " : "");
    append(command, "span", part);
  });
});

/** @param {string} words */
function answer(words) {
  setText(button, words);
  button.scrollIntoView({block: "nearest"});
  clearTimeout(timer);
  timer = setTimeout(() => setText(button, "Copy command"), 2500);
}

// What was typed just before the click belongs in the command, so this waits until it is read.
async function copyIfSettled() {
  if (!isAsked || !latest?.clip)
    return;
  if (latest.reading || hasUnanswered())
    return setText(button, "Waiting for the change");
  isAsked = false;
  if (latest.mistake)
    return answer("Not copied: mend the mistake first");
  const copied = await navigator.clipboard.writeText(latest.clip.command)
    .then(() => true, () => false);
  if (!copied)
    getSelection()?.selectAllChildren(command);
  answer(copied ? "Copied" : "Selected; copy it yourself");
}

button.addEventListener("click", () => {
  isAsked = true;
  copyIfSettled();
});

/** @param {import("./link.js").Report} report */
export function showCommand(report) {
  latest = report;
  button.toggleAttribute("disabled", !report.clip);
  byId("render").classList.toggle("outdated", Boolean(report.mistake));
  fill(report.clip?.command ?? "");
  copyIfSettled();
}
