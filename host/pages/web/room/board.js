/** A 2048 board: tiles that slide for the eye, over a table for screen readers. */

import { byId, create } from "../shell/dom.js";
import { traceSlides } from "./slides.js";

/** @typedef {import("./slides.js").Place} Place */

/** A longer number is set on two lines. */
const DIGITS_A_LINE = 6;

/**
 * @param {HTMLElement} tile
 * @param {Place} place
 */
function position(tile, [x, y]) {
  tile.style.setProperty("--x", String(x));
  tile.style.setProperty("--y", String(y));
}

export class Board {
  #frame;
  #slots;
  #layer;
  /** @type {number[][]} */
  #values = [];
  /** @type {Map<string, HTMLElement>} By place. */
  #tiles = new Map();
  /** @type {HTMLElement[]} Tiles on their way into a merge. */
  #absorbed = [];

  /** @param {string} prefix What the ids of its three elements start with. */
  constructor(prefix = "") {
    this.#frame = byId(`${prefix}board`);
    this.#slots = byId(`${prefix}slots`);
    this.#layer = byId(`${prefix}tiles`);
  }

  /**
   * @param {number[][]} values
   * @param {import("./protocol.js").Direction} [direction] The one move since the board last shown.
   */
  show(values, direction) {
    if (String(values) === String(this.#values)) return;
    const resized = values.length !== this.#values.length;
    const arrivals = direction && !resized ? traceSlides(this.#values, values, direction) : null;
    this.#values = values;
    if (resized) this.#laySlots(values.length);
    this.#slots.querySelectorAll(".unseen").forEach((label, index) => {
      label.textContent = String(values.flat()[index] || "empty");
    });

    this.#settle();
    if (arrivals) this.#slide(arrivals);
    else this.#replace(resized);
  }

  /**
   * Leans toward a wall that the tiles cannot move to.
   * @param {import("./protocol.js").Direction} direction
   */
  bump(direction) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const lean = { left: "-5px 0", right: "5px 0", up: "0 -5px", down: "0 5px" }[direction];
    this.#frame.animate({ translate: ["0 0", lean, "0 0"] }, { duration: 160, easing: "ease-out" });
  }

  /** @param {number} size */
  #laySlots(size) {
    const slot = () =>
      Object.assign(create("div", "slot", create("span", "unseen")), { role: "cell" });
    const row = () =>
      Object.assign(create("div", "", ...Array.from({ length: size }, slot)), { role: "row" });
    this.#frame.style.setProperty("--size", String(size));
    this.#slots.replaceChildren(...Array.from({ length: size }, row));
  }

  /** Ends the last move's merges and spawn, so that the next move starts from whole tiles. */
  #settle() {
    for (const tile of this.#absorbed.splice(0)) tile.remove();
    for (const tile of this.#tiles.values()) tile.className = "tile";
  }

  /** @param {import("./slides.js").Arrival[]} arrivals */
  #slide(arrivals) {
    const before = this.#tiles;
    this.#tiles = new Map();
    for (const { to, from } of arrivals) {
      const sources = from.flatMap((place) => before.get(String(place)) ?? []);
      for (const tile of sources) position(tile, to);
      if (sources.length === 1) {
        this.#tiles.set(String(to), sources[0]);
      } else {
        this.#absorbed.push(...sources);
        const tile = this.#add(to, sources.length > 0 ? "merged" : "spawned");
        tile.addEventListener("animationend", () => sources.forEach((source) => source.remove()));
      }
    }
  }

  /**
   * Shows a board that no single move led to. Tiles that are right already stay still.
   * @param {boolean} resized
   */
  #replace(resized) {
    const before = this.#tiles;
    this.#tiles = new Map();
    this.#values.forEach((row, y) =>
      row.forEach((value, x) => {
        const key = String([x, y]);
        const tile = before.get(key);
        if (!resized && tile?.dataset.value === String(value)) {
          this.#tiles.set(key, tile);
          before.delete(key);
        } else if (value > 0) {
          this.#add([x, y], "dealt");
        }
      }),
    );
    for (const tile of before.values()) tile.remove();
  }

  /**
   * @param {Place} place
   * @param {"spawned" | "merged" | "dealt"} entrance
   */
  #add(place, entrance) {
    const value = String(this.#values[place[1]][place[0]]);
    const digits = value.length > DIGITS_A_LINE ? Math.ceil(value.length / 2) : value.length;
    const lines = [value.slice(0, -digits), value.slice(-digits)].join("\n").trim();
    const tile = create("div", `tile ${entrance}`, lines);
    tile.dataset.value = value;
    tile.style.setProperty("--digits", String(digits));
    position(tile, place);
    this.#tiles.set(String(place), tile);
    return this.#layer.appendChild(tile);
  }
}
