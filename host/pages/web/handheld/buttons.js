/** The six buttons, by key or by touch. A direction that is held repeats, as on a board. */

import { controlTakesKey, isShortcut } from "../shell/dom.js";

const [FIRST_REPEAT_MS, REPEAT_MS] = [350, 100];

/** @type {Record<string, string | undefined>} By the key's place, whatever the keyboard's layout. */
const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
  Enter: "a",
  NumpadEnter: "a",
  Space: "a",
  Escape: "b",
  Backspace: "b",
};

/** @param {(button: string) => void} press */
export function listenToButtons(press) {
  const buttons = [...document.querySelectorAll("button")].filter((one) => one.closest(".device"));
  /** @type {string | undefined} */
  let held;
  let repeat = 0;

  /** @param {string} [name] */
  const hold = (name) => {
    held = name;
    clearTimeout(repeat);
    for (const button of buttons) button.classList.toggle("held", button.value === name);
    if (!name) return;
    /** @param {number} wait */
    const again = (wait) => {
      press(name);
      if (name !== "a" && name !== "b") repeat = setTimeout(again, wait, REPEAT_MS);
    };
    again(FIRST_REPEAT_MS);
  };
  /** @param {string | undefined} name */
  const release = (name) => name === held && hold();

  for (const button of buttons) {
    button.addEventListener("pointerdown", (event) => event.button === 0 && hold(button.value));
    for (const end of ["pointerup", "pointercancel", "pointerleave"]) {
      button.addEventListener(end, () => release(button.value));
    }
    // A click without a pointer comes from a key or a screen reader.
    button.addEventListener("click", ({ detail }) => detail === 0 && press(button.value));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  addEventListener("keydown", (event) => {
    const name = KEYS[event.code];
    if (!name || isShortcut(event)) return;
    if ((name === "a" || event.target instanceof HTMLSelectElement) && controlTakesKey()) return;
    event.preventDefault();
    if (!event.repeat) hold(name);
  });
  addEventListener("keyup", (event) => release(KEYS[event.code]));
  addEventListener("blur", () => hold());
}
