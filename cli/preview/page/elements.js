// Ways to reach the page's elements. Whatever comes from a preset is set as text, never as markup.

/** @param {string} id */
export const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Element} parent @param {string} selector */
export const within = (parent, selector) =>
  /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @param {string} id */
export function fromTemplate(id) {
  const template = /** @type {HTMLTemplateElement} */ (byId(id));
  return /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
}

/** Text that is the same keeps its selection, and isn't read out again.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text)
    element.textContent = text;
}

/** @param {Element} parent @param {string} tag @param {string} text */
export function append(parent, tag, text) {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

/** @param {Element} button @param {boolean} pressed */
export const press = (button, pressed) => button.setAttribute("aria-pressed", String(pressed));

/** @param {Element} button */
export const isPressed = button => button.getAttribute("aria-pressed") === "true";

/** A row of buttons, of which one is pressed. Gives the function that shows which.
 * @param {string} id @param {(value: string) => void} choose */
export function segments(id, choose) {
  const buttons = Array.from(byId(id).querySelectorAll("button"));
  for (const button of buttons)
    button.addEventListener("click", () => choose(button.value));
  return (/** @type {string} */ value) =>
    buttons.forEach(button => press(button, button.value === value));
}

/** Gives a function that calls `rebuild` only with data that differs from the last.
 * @template T @param {(data: T) => void} rebuild */
export function whenChanged(rebuild) {
  let last = "";
  return (/** @type {T} */ data) => {
    const text = JSON.stringify(data);
    if (text !== last)
      rebuild(data);
    last = text;
  };
}
