/** Every way to ask for a slide: keys, swipes and the keys on the screen. */

import { byId, claimDrags, isShortcut, isTyping } from "../shell/dom.js";

/** @typedef {import("./protocol.js").Direction} Direction */

/** @type {[Direction, string[]][]} */
const KEYS = [
  ["up", ["arrowup", "w", "k"]],
  ["down", ["arrowdown", "s", "j"]],
  ["left", ["arrowleft", "a", "h"]],
  ["right", ["arrowright", "d", "l"]],
];
const SWIPE_PX = 24;

/** @param {KeyboardEvent} event */
function directionOf({ key, code }) {
  // WASD is a shape, so it goes by its place on any layout. So does a key without a Latin letter.
  const isByPlace = /^Key[WASD]$/.test(code) || /^[^\0-\x7f]$/.test(key);
  const name = (isByPlace ? code.replace("Key", "") : key).toLowerCase();
  return KEYS.find(([, names]) => names.includes(name))?.[0];
}

/**
 * Whether the key is for the chat or the roster, which someone has moved to in order to scroll it.
 * @param {KeyboardEvent} event
 */
const scrollsList = ({ key, target }) =>
  ["ArrowUp", "ArrowDown"].includes(key) &&
  target instanceof Element &&
  target.matches("#lines, #roster") &&
  target.scrollHeight > target.clientHeight;

/** @param {(direction: Direction) => void} slide */
export function listenForSlides(slide) {
  addEventListener("keydown", (event) => {
    if (isShortcut(event) || isTyping(event) || event.isComposing || byId("room").hidden) return;
    // The chat takes the letters that are typed anywhere in it.
    if (scrollsList(event) || document.activeElement === byId("message")) return;
    const direction = directionOf(event);
    if (!direction) return;
    event.preventDefault();
    slide(direction);
  });

  /** @param {Direction} direction */
  const slideByHand = (direction) => {
    // A finger takes the focus from no field, and a name counts only once it has been left.
    byId("name").blur();
    slide(direction);
  };
  for (const key of byId("keys").querySelectorAll("button")) {
    key.addEventListener("click", () => slideByHand(/** @type {Direction} */ (key.value)));
  }

  const board = byId("board");
  claimDrags(board);
  /** @type {PointerEvent | null} */
  let start = null;
  board.addEventListener("pointerdown", (event) => {
    if (event.isPrimary && event.button === 0) start = event;
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerId !== start?.pointerId) return;
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(dx, dy) < SWIPE_PX) return;
    start = null;
    if (Math.abs(dx) > Math.abs(dy)) slideByHand(dx < 0 ? "left" : "right");
    else slideByHand(dy < 0 ? "up" : "down");
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (start = null));
}
