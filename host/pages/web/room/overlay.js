/** What covers the board when a game is won or over. */

import { byId, controlTakesKey, isShortcut, isTyping } from "../shell/dom.js";
import { announce } from "../shell/notices.js";

export class Overlay {
  #element = byId("overlay");
  /** What it says; empty while it is hidden. */
  #message = "";
  #seenAt = 0;
  #timer = 0;

  constructor() {
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.repeat || isShortcut(event) || isTyping(event)) return;
      if (!this.isShown || byId("room").hidden || controlTakesKey()) return;
      event.preventDefault();
      this.#element.querySelector("button")?.click();
    });
  }

  get isShown() {
    return this.#message !== "";
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {HTMLButtonElement[]} actions Enter presses the first.
   * @param {number} [leastMs] How long `hideOnceSeen` leaves it showing.
   */
  show(title, text, actions, leastMs = 0) {
    const message = `${title} ${text}`;
    // Building it again would take the focus from its buttons.
    if (message === this.#message) return;
    this.hide();
    this.#message = message;
    this.#seenAt = performance.now() + leastMs;
    byId("overlay-title").textContent = title;
    byId("overlay-text").textContent = text;
    byId("overlay-actions").replaceChildren(...actions);
    this.#element.hidden = false;
    announce(message);
  }

  hide() {
    clearTimeout(this.#timer);
    this.#message = "";
    this.#element.hidden = true;
    this.#element.classList.remove("aside");
  }

  /** For when play goes on: a quick hand, a friend or autoplay would hide it before anyone saw it. */
  hideOnceSeen() {
    const left = this.#seenAt - performance.now();
    if (!this.isShown || left <= 0) {
      this.hide();
      return;
    }
    this.#element.classList.add("aside");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.hide(), left);
  }
}
