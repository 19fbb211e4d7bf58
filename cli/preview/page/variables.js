// A field for each of the preset's variables. A colour gets a swatch, and a number can be nudged.
import {byId, fromTemplate, within} from "./elements.js";
import {choose} from "./link.js";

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

/** By its last decimal, or its second digit if it is large.
 * @param {string} text @param {number} steps */
function nudged(text, steps) {
  const decimals = text.split(".")[1]?.length ?? 0;
  const digits = String(Math.abs(Number(text)) - Number(steps < 0)).length;
  const step = decimals ? 10 ** -decimals : 10 ** Math.max(digits - 2, 0);
  return (Number(text) + steps * step).toFixed(decimals);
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
    this.swatch.setAttribute("aria-label", `Pick ${name}`);
    reset.setAttribute("aria-label", `Reset ${name}`);

    this.text.addEventListener("input", () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.send(this.text.value), TYPING_PAUSE);
    });
    this.text.addEventListener("blur", () => this.timer && this.send(this.text.value));
    this.text.addEventListener("keydown", event => this.takeKey(event));
    this.swatch.addEventListener("input", () => this.send(this.swatch.value));
    reset.addEventListener("click", () => {
      this.send(null);
      this.text.focus();
    });
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    const steps = Number(event.key === "ArrowUp") - Number(event.key === "ArrowDown");
    if (event.isComposing)
      return;
    if (steps && /^-?\d{1,15}(\.\d{1,15})?$/.test(this.text.value))
      this.send(nudged(this.text.value, steps * (event.shiftKey ? 10 : 1)));
    else if (event.key === "Enter" && !event.shiftKey)
      this.send(this.text.value);
    else
      return;
    event.preventDefault();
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

/** @param {import("./link.js").Report} report */
export function showVariables({variables, choices}) {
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
}
