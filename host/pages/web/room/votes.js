/** Votes: a count on each key, the time left, and then why the winner won. */

import { byId } from "../shell/dom.js";
import { MODES } from "./news.js";

/** @typedef {import("./protocol.js").Direction} Direction */

/**
 * Why the last vote went as it did.
 * @param {import("./protocol.js").State} state
 */
function explain({ lastVotes, last, mode }) {
  if (!lastVotes || !last) return null;
  const counts = Object.values(lastVotes).filter((count) => count > 0);
  const winning = lastVotes[last.direction];
  const equals = counts.filter((count) => count === winning).length;
  if (counts.length === 1) return winning === 1 ? "The only vote" : "All agreed";
  if (mode !== "random-extreme") return equals > 1 ? "A tie: first vote wins" : "Most votes";
  if (equals === counts.length) return "A tie: the coin picked";
  const side = winning === Math.max(...counts) ? "most" : "fewest";
  return `Coin: ${side} votes`;
}

export class Votes {
  #keys = [...byId("keys").querySelectorAll("button")];
  #countdown = byId("countdown");
  #fuse = byId("fuse");
  #open = false;
  #moves = 0;
  #animation = 0;
  /** @type {Direction | undefined} This player's vote, as the host has counted it. */
  #counted;
  /** @type {Direction | undefined} One that is still on its way. */
  #sent;

  /** @param {import("./protocol.js").State} state */
  show(state) {
    const { closesInMs, windowMs, moves } = state;
    const votes = state.votes ?? state.lastVotes;
    this.#open = state.votes !== null;
    if (!this.#open || moves !== this.#moves) this.markCounted(undefined);
    this.#moves = moves;

    const total = Object.values(votes ?? {}).reduce((sum, count) => sum + count, 0);
    for (const key of this.#keys) {
      const count = votes?.[/** @type {Direction} */ (key.value)] ?? 0;
      const badge = /** @type {HTMLElement} */ (key.lastElementChild);
      badge.hidden = !votes;
      badge.textContent = String(count);
      key.style.setProperty("--share", `${(100 * count) / (total || 1)}%`);
      key.classList.toggle("played", !this.#open && !!votes && key.value === state.last?.direction);
      const name = key.value[0].toUpperCase() + key.value.slice(1);
      key.ariaLabel = votes ? `${name}, ${count} ${count === 1 ? "vote" : "votes"}` : name;
    }

    byId("keys").classList.toggle("decided", !this.#open && !!votes);
    byId("why").textContent = explain(state) ?? MODES[state.mode]?.name ?? "";
    byId("why").hidden = this.#open;
    this.#countdown.hidden = this.#fuse.hidden = closesInMs === null;
    cancelAnimationFrame(this.#animation);
    if (closesInMs !== null) this.#burn(performance.now() + closesInMs, windowMs);
  }

  /** @param {Direction | undefined} direction */
  markSent(direction) {
    this.#sent = direction;
    this.#mark();
  }

  /** @param {Direction | undefined} direction */
  markCounted(direction) {
    this.#counted = this.#open ? direction : undefined;
    this.#mark();
  }

  #mark() {
    const mine = this.#sent ?? this.#counted;
    for (const key of this.#keys) key.classList.toggle("mine", key.value === mine);
  }

  /**
   * @param {number} deadline
   * @param {number} windowMs
   */
  #burn(deadline, windowMs) {
    const left = Math.max(0, deadline - performance.now());
    this.#countdown.textContent = left > 0 ? `${(left / 1000).toFixed(1)} s to vote` : "Counting…";
    this.#fuse.style.setProperty("--left", `${(100 * left) / windowMs}%`);
    if (left > 0) this.#animation = requestAnimationFrame(() => this.#burn(deadline, windowMs));
  }
}
