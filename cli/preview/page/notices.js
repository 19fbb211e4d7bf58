// What is laid over the frame: a mistake in the preset, or a server that has gone.
import {append, byId, setText, whenChanged} from "./elements.js";

/** A line of the preset, as what comes before the word at a column, the word, and the rest.
 * @param {string} text @param {number} column */
function splitAt(text, column) {
  const letters = Array.from(text), start = Math.max(column - 1, 0);
  const rest = letters.slice(start).join("");
  const word = rest.match(/^(".*?"|'.*?'|=.*|(\$\{.*?\}|[^\s:,\]}])+)/)?.[0] ?? "";
  return [letters.slice(0, start).join(""), word, rest.slice(word.length)];
}

/** @param {HTMLElement} row @param {string} text @param {number} column */
function markWord(row, text, column) {
  const [before, word, after] = splitAt(text, column);
  row.textContent = before;
  append(row, "mark", word);
  row.append(after);
  row.className = "guilty";
}

/** The message's first line, without the place.
 * @param {string} name @param {import("./link.js").Mistake} mistake */
export function gistOf(name, {message, line}) {
  const [gist] = message.split("\n");
  return line ? gist.slice(name.length).replace(/^(:\d+)+: /, "") : gist;
}

/** Whether a variable is the cause: the message names it or quotes its value, or it stands at the
 * mistake's place, as a file's name or in a formula.
 * @param {string} gist @param {import("./link.js").Mistake} mistake
 * @param {string} name @param {string} value */
export function isCause(gist, {message, line = 0, column = 0, first = 0, lines = []}, name, value) {
  const use = `\${${name}}`, [, word] = splitAt(lines[line - first] ?? "", column);
  return gist.includes(use) || (value !== "" && gist.includes(`"${value}"`)) ||
    (word.includes(use) && (gist.includes(`${value}: `) || message.includes("\n")));
}

export const showMistake = whenChanged(
  (/** @type {{name: string, mistake: ?import("./link.js").Mistake}} */ {name, mistake}) => {
    byId("mistake").hidden = !mistake;
    if (!mistake)
      return;
    // A formula's message has its own excerpt, with the variables filled in.
    const excerpt = mistake.message.split("\n").slice(1);
    const {line, column = 0, first = 0, lines = []} = mistake, listing = byId("mistake-lines");
    setText(byId("mistake-title"), line ? `${name}, line ${line}` : "This can't be drawn");
    setText(byId("mistake-text"), gistOf(name, mistake));
    listing.textContent = "";
    excerpt.forEach(text => append(listing, "span", text));
    (excerpt.length ? [] : lines).forEach((text, index) => {
      const row = append(listing, "span", text);
      row.dataset.line = String(first + index);
      if (first + index === line)
        markWord(row, text, column);
    });
    listing.hidden = !listing.children.length;
    const marked = listing.querySelector("mark");
    listing.scrollLeft =
      marked ? marked.offsetLeft - listing.offsetLeft - listing.clientWidth * 0.6 : 0;
  });

const OUTAGES = {
  lost: ["The preview has stopped",
    "motes preview, or the tunnel to it, doesn't answer. This page will pick up when it does. " +
    "If you start it again, open the new address that it prints."],
  refused: ["A new preview has started here",
    "Each run has an address of its own. Open the one that it printed."],
};

/** @param {?import("./link.js").Outage} outage */
export function showOutage(outage) {
  byId("offline").hidden = !outage;
  document.body.classList.toggle("offline", Boolean(outage));
  if (outage) {
    setText(byId("offline-title"), OUTAGES[outage][0]);
    setText(byId("offline-text"), OUTAGES[outage][1]);
  }
}
