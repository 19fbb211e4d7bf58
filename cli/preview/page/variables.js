// A field for each of the preset's variables. A colour gets a swatch, and a number can be nudged.
import {byId, fromTemplate, setText, within} from "./elements.js";
import {choose} from "./link.js";
import {gistOf, isCause} from "./notices.js";

const TYPING_PAUSE = 300; // milliseconds, after which the text is tried
const LONGEST_VALUE = 4096;

const pen = /** @type {CanvasRenderingContext2D} */
  (document.createElement("canvas").getContext("2d"));

/** As #rrggbb, or null for anything but an opaque colour.
 * @param {string} text */
function colorOf(text) {
  const [once, again] = ["#000001", "#000002"].map(unlikely => {
    pen.fillStyle = unlikely;
    pen.fillStyle = text;
    return String(pen.fillStyle);
  });
  return once === again && once.startsWith("#") ? once : null;
}

/** By its last decimal, or its second digit if it is large. A fraction that would reach zero gets
 * another decimal instead.
 * @param {string} text @param {number} way 1 or -1 */
function nudgedOnce(text, way) {
  const number = Number(text), isShrinking = number * way < 0;
  const isLastStep = isShrinking && /^-?0\.0{0,5}1$/.test(text);
  const decimals = (text.split(".")[1]?.length ?? 0) + Number(isLastStep);
  const digits = String(Math.abs(number) - Number(isShrinking)).length;
  const step = decimals ? 10 ** -decimals : 10 ** Math.max(digits - 2, 0);
  return (number + way * step).toFixed(decimals);
}

/** @param {string} text @param {number} steps */
function nudged(text, steps) {
  for (let i = 0; i < Math.abs(steps); i++)
    text = nudgedOnce(text, Math.sign(steps));
  return text;
}

let fieldsMade = 0;

class Field {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    /** @type {?string} */
    this.initial = null;
    /** What has been sent and not yet reported back. @type {string | null | undefined} */
    this.sent = undefined;
    this.timer = 0;
    this.row = fromTemplate("variable-template");
    this.text = /** @type {HTMLTextAreaElement} */ (within(this.row, "textarea"));
    this.swatch = /** @type {HTMLInputElement} */ (within(this.row, "input"));
    const id = `variable-${fieldsMade++}`, reset = within(this.row, "button");
    Object.assign(within(this.row, "label"), {textContent: name, title: name, htmlFor: id});
    Object.assign(this.text, {id, name, maxLength: LONGEST_VALUE});
    this.complaint = Object.assign(within(this.row, ".complaint"), {id: `${id}-complaint`});
    this.text.setAttribute("aria-describedby", this.complaint.id);
    this.swatch.setAttribute("aria-label", `Pick ${name}`);
    reset.setAttribute("aria-label", `Reset ${name}`);

    this.text.addEventListener("input", () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.send(this.text.value), TYPING_PAUSE);
    });
    this.text.addEventListener("blur", () => this.timer && this.send(this.text.value));
    this.text.addEventListener("keydown", event => this.takeKey(event));
    this.swatch.addEventListener("input", () => this.send(this.swatch.value));
    reset.addEventListener("click", () => this.send(null));
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    const steps = Number(event.key === "ArrowUp") - Number(event.key === "ArrowDown");
    if (event.isComposing)
      return;
    if (steps && /^-?\d{1,15}(\.\d{1,15})?$/.test(this.text.value))
      this.send(nudged(this.text.value, steps * (event.shiftKey ? 10 : 1)));
    else if (event.key === "Enter" && !event.shiftKey)
      this.text.blur();
    else
      return;
    event.preventDefault();
  }

  /** @param {string} words empty if all is well */
  complain(words) {
    const isNew = words && !this.complaint.textContent;
    setText(this.complaint, words);
    this.text.setAttribute("aria-invalid", String(Boolean(words)));
    if (isNew)
      this.row.scrollIntoView({block: "nearest"});
  }

  /** @param {?string} value */
  send(value) {
    clearTimeout(this.timer);
    this.timer = 0;
    const sent = this.sent = value === this.initial ? null : value;
    // Another tab may have had the last word.
    setTimeout(() => this.sent === sent && (this.sent = undefined), 5000);
    this.fill(sent);
    choose("variables", this.name, sent);
  }

  /** @param {?string} chosen */
  fill(chosen) {
    const value = chosen ?? this.initial ?? "";
    if (this.text.value !== value)
      this.text.value = value;
    this.text.placeholder = this.initial === null && chosen === null ? "needs a value" : "";
    this.row.classList.toggle("changed", chosen !== null);
    // Words that happen to be "Gold" are no colour, unless the preset's own value is one.
    const color = colorOf(value), usual = colorOf(this.initial ?? value);
    this.swatch.hidden = !usual;
    this.swatch.value = color ?? usual ?? "#000000";
  }

  /** @param {?string} initial @param {?string} chosen */
  update(initial, chosen) {
    this.initial = initial;
    if (this.sent === chosen)
      this.sent = undefined;
    if (!this.timer && this.sent === undefined)
      this.fill(chosen);
  }
}

/** @type {Field[]} */
let fields = [];

/** Whether something has been typed that the server hasn't reported back. */
export const hasUnanswered = () => fields.some(field => field.timer || field.sent !== undefined);

/** Marks the fields that cause the mistake, and gives whether there are any.
 * @param {import("./link.js").Report} report */
function blame({name, mistake, choices}) {
  const gist = mistake ? gistOf(name, mistake) : "", words = gist.replace(/ \(from ".*?"\):/, ":");
  const guilty = fields.filter(field => mistake &&
    (field.name in choices.variables || field.initial === null) &&
    isCause(gist, mistake, field.name, choices.variables[field.name] ?? ""));
  fields.forEach(field => field.complain(guilty.includes(field) ? words : ""));
  return guilty.length > 0;
}

/** Gives whether a field shows the report's mistake.
 * @param {import("./link.js").Report} report */
export function showVariables(report) {
  const {variables, choices} = report;
  const old = fields;
  fields = variables.map(({name}) => old.find(field => field.name === name) ?? new Field(name));
  // Moving a field would take the focus from it.
  if (fields.length !== old.length || fields.some((field, i) => field !== old[i])) {
    old.forEach(field => field.row.remove());
    byId("variables").append(...fields.map(field => field.row));
  }
  variables.forEach(({name, initial}, i) =>
    fields[i].update(initial, choices.variables[name] ?? null));
  byId("no-variables").hidden = fields.length > 0;
  return blame(report);
}
