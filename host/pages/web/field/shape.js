/** @typedef {import("./views.js").Point} Point */

import { cornersOf } from "./views.js";

/** The part of a bounded field that is in play: all of it, or its hexagon. */
export class Shape {
  #spans;

  /**
   * @param {import("./engine.js").Grid} grid
   * @param {number[][] | null} spans Where each row of a hexagon starts and ends.
   */
  constructor({ width, height }, spans) {
    this.#spans = spans ?? Array.from({ length: height }, () => [0, width]);
    const used = this.#spans.filter(([start, end]) => start < end);
    const top = this.#spans.indexOf(used[0]);
    /** @type {import("./views.js").Block} */
    this.bounds = {
      left: used.reduce((least, [start]) => Math.min(least, start), width),
      top,
      right: used.reduce((most, [, end]) => Math.max(most, end), 0),
      bottom: top + used.length,
    };
  }

  /** @param {import("./views.js").Cell} cell */
  has([x, y]) {
    const [start, end] = this.#spans[y] ?? [0, 0];
    return x >= start && x < end;
  }

  /**
   * On triangles: down the outer sides of the rows' first cells, and back up those of their last.
   * @param {import("./views.js").View} view
   */
  outline(view) {
    if (view.corners(0, 0).length > 3) return cornersOf(view, this.bounds);
    /** @type {(x: number, y: number, outward: number) => Point[]} */
    const side = (x, y, outward) =>
      view
        .corners(x, y)
        .sort((a, b) => outward * (b[0] - a[0]))
        .slice(0, 2)
        .sort((a, b) => a[1] - b[1]);
    const near = [];
    const far = [];
    for (let y = this.bounds.top; y < this.bounds.bottom; y++) {
      const [start, end] = this.#spans[y];
      near.push(...side(start, y, -1));
      far.push(...side(end - 1, y, 1));
    }
    return [...near, ...far.reverse()];
  }
}
