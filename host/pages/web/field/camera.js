/** Which part of the world is on the canvas, and how large. Lengths on screen are CSS pixels. */

import { blockAround, cornersOf, squares } from "./views.js";

/**
 * @typedef {import("./views.js").Point} Point
 * @typedef {import("./views.js").Block} Block
 * @typedef {{centre: Point, scale: number, fitting: boolean}} Pose
 */

const MARGIN = 8;
const LARGEST_SCALE = 120;
/** How much of the canvas a pattern on the plane takes when it is fitted, and at most if followed. */
const [FITTED, FOLLOWED] = [0.8, 0.9];
/** The plane reaches this many cells from its middle. */
const REACH = 2 ** 62;
/** Past this many pixels from the middle, JavaScript's numbers would skip whole pixels. */
const EXACT_PX = 2 ** 48;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  /** Pixels to a cell's side. */
  scale = 10;
  width = 1;
  height = 1;
  view = squares;
  /** Called when the player pans or zooms. */
  onSteer = () => {};
  /** @type {Block | null} The cells of a bounded field. */
  #field = null;
  /** @type {Point} The canvas's centre, on the view's plane. */
  #centre = [0, 0];
  /** Whether a bounded field is kept in view as it and the canvas change size. */
  #fitting = true;

  /**
   * @param {number} width
   * @param {number} height
   * @param {import("./views.js").View} view
   * @param {Block | null} field
   */
  frame(width, height, view, field) {
    Object.assign(this, { width, height, view });
    this.#field = field;
    if (this.#fitting && field) this.fit(null);
    else this.pan(0, 0);
  }

  /** @returns {Pose} */
  get pose() {
    return { centre: [...this.#centre], scale: this.scale, fitting: this.#fitting };
  }

  set pose({ centre, scale, fitting }) {
    [this.#centre, this.scale, this.#fitting] = [[...centre], scale, fitting];
    this.frame(this.width, this.height, this.view, this.#field);
  }

  /**
   * Shows a bounded field whole. On the plane, shows the live cells with room to grow.
   * @param {Block | null} live
   * @param {number} [largest] The scale for a small pattern on the plane.
   */
  fit(live, largest = LARGEST_SCALE) {
    const block = this.#field ?? live ?? { left: 0, top: 0, right: 1, bottom: 1 };
    const [low, high] = this.#extent(block);
    this.#centre = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2];
    const snug = this.#scaleFor(block);
    this.#setScale(this.#field ? snug : Math.min(FITTED * snug, largest));
    this.#fitting = true;
  }

  /**
   * Zooms out and pans no more than it takes to hold these cells, so that a pattern which only
   * flickers does not shake the view. If they have shrunk to a speck, fits them afresh.
   * @param {Block} live
   * @param {number} largest As for `fit`.
   */
  follow(live, largest) {
    const snug = this.#scaleFor(live);
    if (Math.min(FITTED * snug, largest) > 3 * this.scale) return this.fit(live, largest);
    this.#setScale(Math.min(this.scale, FOLLOWED * snug));
    const [room, [low, high]] = [this.#room(), this.#extent(live)];
    for (const axis of [0, 1]) {
      const reach = (FOLLOWED * room[axis]) / 2 / this.scale;
      this.#centre[axis] = clamp(this.#centre[axis], high[axis] - reach, low[axis] + reach);
    }
  }

  /** @param {number} wanted */
  #setScale(wanted) {
    const scale = Math.min(wanted, this.#closest());
    // Whole pixels keep the lattice even.
    this.scale = scale >= 4 ? Math.floor(scale) : scale;
  }

  /**
   * Drags the world, but never so far that the canvas's centre leaves it.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const moved = this.#turn([dx, dy]);
    const plane = { left: -REACH, top: -REACH, right: REACH, bottom: REACH };
    const [low, high] = this.#extent(this.#field ?? plane);
    for (const axis of [0, 1]) {
      const centre = this.#centre[axis] - moved[axis] / this.scale;
      this.#centre[axis] = clamp(centre, low[axis], high[axis]);
    }
    if (dx || dy) this.#steered();
  }

  /** @param {number} factor About a place on the canvas, which stays where it is. */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.scale;
    const farthest = this.#field ? this.#scaleFor(this.#field) / 2 : 256 / REACH;
    this.scale = clamp(before * factor, Math.min(before, farthest), this.#closest());
    const drift = 1 - this.scale / before;
    this.pan((x - this.width / 2) * drift, (y - this.height / 2) * drift);
    this.#steered();
  }

  #steered() {
    this.#fitting = false;
    this.onSteer();
  }

  /** From the view's plane to the canvas. */
  matrix() {
    const [x, y] = this.#turn(this.#centre);
    const { scale } = this;
    return new DOMMatrix([
      ...(this.view.turned ? [0, scale, scale, 0] : [scale, 0, 0, scale]),
      Math.round(this.width / 2 - x * scale),
      Math.round(this.height / 2 - y * scale),
    ]);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  pointAt(x, y) {
    const { e, f } = this.matrix();
    return this.#turn([(x - e) / this.scale, (y - f) / this.scale]);
  }

  /** The cell at a place on the canvas: by default, in its middle. */
  cellAt(x = this.width / 2, y = this.height / 2) {
    return this.view.cellAt(this.pointAt(x, y));
  }

  /**
   * The cells that touch the canvas, or come within `margin` pixels of it.
   * @returns {Block}
   */
  visible(margin = 0) {
    const [xs, ys] = [this.width, this.height].map((length) => [-margin, length + margin]);
    const seen = blockAround(xs.flatMap((x) => ys.map((y) => this.cellAt(x, y))));
    const field = this.#field ?? { left: -REACH, top: -REACH, right: REACH, bottom: REACH };
    return {
      left: clamp(seen.left - 1, field.left, field.right),
      top: clamp(seen.top - 1, field.top, field.bottom),
      right: clamp(seen.right + 1, field.left, field.right),
      bottom: clamp(seen.bottom + 1, field.top, field.bottom),
    };
  }

  /**
   * The columns and rows of the field that fills the canvas.
   * @param {number} cellSize
   * @param {string} edges
   */
  sizeFor(cellSize, edges) {
    const [u, v] = this.#room().map((length) => Math.max(8, length / cellSize));
    if (edges === "hexagon") {
      // The same in either view, so that turning it changes nothing.
      const side = Math.floor(Math.min(u, v) / 2);
      return { width: 4 * side, height: 2 * side };
    }
    const [across, down] = this.view.pitch;
    return { width: 2 * Math.floor(u / across / 2), height: 2 * Math.floor(v / down / 2) };
  }

  #closest() {
    return Math.min(LARGEST_SCALE, EXACT_PX / Math.hypot(...this.#centre));
  }

  /** @param {Block} block */
  #scaleFor(block) {
    const [room, [low, high]] = [this.#room(), this.#extent(block)];
    return Math.min(room[0] / (high[0] - low[0]), room[1] / (high[1] - low[1]));
  }

  /** The canvas without its margins, along u and v. */
  #room() {
    return this.#turn([this.width, this.height]).map((length) => Math.max(1, length - 2 * MARGIN));
  }

  /**
   * A block's least and greatest corners on the view's plane.
   * @param {Block} block
   */
  #extent(block) {
    const corners = cornersOf(this.view, block);
    return [Math.min, Math.max].map((pick) =>
      [0, 1].map((axis) => pick(...corners.map((corner) => corner[axis]))),
    );
  }

  /**
   * Between the screen's axes and the plane's, either way.
   * @param {Point} pair
   * @returns {Point}
   */
  #turn([a, b]) {
    return this.view.turned ? [b, a] : [a, b];
  }
}
