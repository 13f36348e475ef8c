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

/**
 * @param {Place} a
 * @param {Place} b
 */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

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
  #slidAt = -Infinity;

  /** @param {string} prefix What the ids of its three elements start with. */
  constructor(prefix = "") {
    this.#frame = byId(`${prefix}board`);
    this.#slots = byId(`${prefix}slots`);
    this.#layer = byId(`${prefix}tiles`);
  }

  /**
   * Shows the board of another game.
   * @param {number[][]} values
   */
  deal(values) {
    if (values.length !== this.#values.length) this.#laySlots(values.length);
    this.#label(values);
    this.#settle();
    const { missing, spare } = this.#keepRightTiles();
    for (const tile of spare.values()) tile.remove();
    for (const place of missing) this.#add(place, "dealt");
  }

  /**
   * Shows another board of the same game.
   * @param {number[][]} values
   * @param {import("./protocol.js").Direction} [direction] The one move since the board last shown.
   */
  show(values, direction) {
    if (String(values) === String(this.#values)) return;
    if (values.length !== this.#values.length) {
      this.deal(values);
      return;
    }
    const arrivals = direction && traceSlides(this.#values, values, direction);
    this.#label(values);
    if (arrivals) this.#slide(arrivals);
    else this.#correct();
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
    this.#layer.replaceChildren();
    this.#tiles.clear();
  }

  /** @param {number[][]} values */
  #label(values) {
    this.#values = values;
    this.#slots.querySelectorAll(".unseen").forEach((label, index) => {
      label.textContent = String(values.flat()[index] || "empty");
    });
  }

  /** Ends the last move's merges and spawn, so that the next move starts from whole tiles. */
  #settle() {
    for (const tile of this.#absorbed.splice(0)) tile.remove();
    for (const tile of this.#tiles.values()) tile.className = "tile";
  }

  /** @param {import("./slides.js").Arrival[]} arrivals */
  #slide(arrivals) {
    this.#settle();
    this.#slidAt = performance.now();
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
   * Goes to a board that no single move led to, as when the host adds a tile to a slide that is on
   * show already, or a friend's move came first. Tiles that are out of place glide to the nearest
   * cell that needs them, and a merge that is under way is left to finish if it can be.
   */
  #correct() {
    const { missing, spare } = this.#keepRightTiles();
    if (spare.size > 0) this.#settle();
    for (const to of missing) {
      const value = String(this.#values[to[1]][to[0]]);
      const [nearest] = [...spare]
        .filter(([, tile]) => tile.dataset.value === value)
        .sort(([a], [b]) => distance(a, to) - distance(b, to));
      if (nearest) {
        const [from, tile] = nearest;
        spare.delete(from);
        position(tile, to);
        this.#tiles.set(String(to), tile);
      } else {
        const since = Math.min(performance.now() - this.#slidAt, 1000);
        this.#add(to, "spawned").style.setProperty("--since-slide", `${since}ms`);
      }
    }
    for (const tile of spare.values()) tile.remove();
  }

  /** Lets go of the tiles that are wrong, and gives them and the places that lack one. */
  #keepRightTiles() {
    /** @type {Place[]} */
    const missing = [];
    /** @type {Map<Place, HTMLElement>} */
    const spare = new Map();
    this.#values.forEach((row, y) =>
      row.forEach((value, x) => {
        const tile = this.#tiles.get(String([x, y]));
        if (tile?.dataset.value === String(value)) return;
        this.#tiles.delete(String([x, y]));
        if (tile) spare.set([x, y], tile);
        if (value > 0) missing.push([x, y]);
      }),
    );
    return { missing, spare };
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
