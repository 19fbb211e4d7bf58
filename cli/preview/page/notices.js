// What is laid over the frame: a mistake in the preset, or a server that has gone.
import {append, byId, setText, whenChanged} from "./elements.js";

/** @param {HTMLElement} row @param {string} text @param {number} column */
function markWord(row, text, column) {
  const letters = Array.from(text), rest = letters.slice(column - 1).join("");
  const word = rest.match(/^(".*?"|'.*?'|[^\s:,\]}]+)/)?.[0] ?? "";
  row.textContent = letters.slice(0, column - 1).join("");
  append(row, "mark", word);
  row.append(rest.slice(word.length));
  row.className = "guilty";
}

export const showMistake = whenChanged(
  (/** @type {{name: string, mistake: ?import("./link.js").Mistake}} */ {name, mistake}) => {
    byId("mistake").hidden = !mistake;
    if (!mistake)
      return;
    // A formula's message has its own excerpt, with the variables filled in.
    const [message, ...excerpt] = mistake.message.split("\n");
    const {line, column = 0, first = 0, lines = []} = mistake, listing = byId("mistake-lines");
    setText(byId("mistake-title"), line ? `${name}, line ${line}` : "This can't be drawn");
    setText(byId("mistake-text"),
      line ? message.slice(name.length).replace(/^(:\d+)+: /, "") : message);
    listing.textContent = "";
    excerpt.forEach(text => append(listing, "span", text));
    (excerpt.length ? [] : lines).forEach((text, index) => {
      const row = append(listing, "span", text);
      row.dataset.line = String(first + index);
      if (first + index === line)
        markWord(row, text, Math.max(column, 1));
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
