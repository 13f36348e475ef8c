/** What comes down over the board when a game is won or over. */

import { byId } from "../shell/dom.js";
import { announce } from "../shell/notices.js";

export class Curtain {
  #element = byId("curtain");
  /** What it says; empty while it is up. */
  #message = "";
  #seenAt = 0;
  #timer = 0;

  get isDown() {
    return this.#message !== "";
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {HTMLButtonElement[]} actions
   * @param {number} [leastMs] How long `raiseOnceSeen` leaves it down.
   */
  lower(title, text, actions, leastMs = 0) {
    const message = `${title} ${text}`;
    // Building it again would take the focus from its buttons.
    if (message === this.#message) return;
    this.raise();
    this.#message = message;
    this.#seenAt = performance.now() + leastMs;
    byId("curtain-title").textContent = title;
    byId("curtain-text").textContent = text;
    byId("curtain-actions").replaceChildren(...actions);
    this.#element.hidden = false;
    announce(message);
  }

  raise() {
    clearTimeout(this.#timer);
    this.#message = "";
    this.#element.hidden = true;
    this.#element.classList.remove("aside");
  }

  /** For when play goes on: a quick hand, a friend or autoplay would raise it before anyone saw it. */
  raiseOnceSeen() {
    const left = this.#seenAt - performance.now();
    if (!this.isDown || left <= 0) {
      this.raise();
      return;
    }
    this.#element.classList.add("aside");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.raise(), left);
  }
}
