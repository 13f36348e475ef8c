/** Typed access to the document. Text only ever enters it as text. */

/**
 * The element with this id, which must be of this kind.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new TypeError(`the page lacks #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function create(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string>} attributes
 * @param {...Node} children
 */
export function createSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(label, onClick, className = "") {
  const element = create("button", className, label);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Whether an event is meant for a text field, a list of options or a dialog, and so not for a game.
 * @param {Event} event
 */
export function isTyping({ target }) {
  const fields = "input:is([type=text], [type=number]), textarea, select";
  return (
    document.querySelector("dialog[open]") !== null ||
    (target instanceof Element && target.matches(fields))
  );
}

/**
 * Whether a key press belongs to the browser or the system.
 * @param {KeyboardEvent} event
 */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

let isFocusByPointer = true;
addEventListener("pointerdown", () => (isFocusByPointer = true), { capture: true });
addEventListener("keydown", ({ key }) => key === "Tab" && (isFocusByPointer = false));

/**
 * Whether Space or Enter should go to the control that has the focus. After a click it should not:
 * the player has gone back to the game, and the focus has only stayed behind.
 */
export function controlTakesKey() {
  const control = document.activeElement;
  const kinds = "a, button, select, summary, [type=checkbox]";
  if (!(control instanceof HTMLElement && control.matches(kinds))) return false;
  if (isFocusByPointer) control.blur();
  return !isFocusByPointer;
}

/**
 * Runs each action when the button with its id is pressed, unless that is marked as disabled.
 * @param {Record<string, () => unknown>} actions
 */
export function onPress(actions) {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", () => byId(id).ariaDisabled !== "true" && action());
  }
}

/**
 * Changes an element's text only if it differs, which spares the layout and screen readers.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * A group of buttons of which one is pressed. Radio buttons would take the arrow keys from the game.
 * @template {string} [Value=string]
 */
export class Choice {
  #buttons;

  /**
   * @param {string} id The group's.
   * @param {(value: Value) => void} onChoose Called with the value of a button that is not pressed.
   */
  constructor(id, onChoose) {
    this.#buttons = [...byId(id).querySelectorAll("button")];
    for (const button of this.#buttons) {
      button.addEventListener("click", () => {
        if (button.getAttribute("aria-pressed") !== "true") {
          onChoose(/** @type {Value} */ (button.value));
        }
      });
    }
  }

  /** @param {Value} value */
  show(value, enabled = true) {
    for (const button of this.#buttons) {
      button.setAttribute("aria-pressed", String(button.value === value));
      button.disabled = !enabled;
    }
  }
}

/**
 * Scrolls to what a tap has changed: on a phone, the settings are a screen away from the game.
 * With a keyboard that would hide the focus, so there the page stays still.
 * @param {Element} element
 */
export function reveal(element) {
  if (!matchMedia("(pointer: coarse)").matches) return;
  const { top, height } = element.getBoundingClientRect();
  if (top < -height / 4) scrollTo(0, 0);
}

/**
 * Keeps drags on `element` from the browser. With `touch-action` alone, Chromium still takes a quick
 * one for a fling, and swallows the next tap as the one that stops it.
 * @param {HTMLElement} element
 */
export function claimDrags(element) {
  /** @param {TouchEvent} event */
  const claim = (event) => {
    // A tap on a button may wobble, and must still count.
    if (!(event.target instanceof HTMLButtonElement)) event.preventDefault();
  };
  element.addEventListener("touchmove", claim, { passive: false });
}
