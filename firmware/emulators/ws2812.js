// A 16×16 zigzag of WS2812B LEDs: decodes the pulses on its wire, and throws at one that is outside
// the datasheet's times.

import assert from "node:assert/strict";
import { paint } from "./picture.js";
import { onEdge } from "./pins.js";
import { clockPio } from "./pio.js";

const DATA = 2;
const SIDE = 16;
/** The nanoseconds for which a 0 and a 1 are high, and then low. */
const BITS = [
  { high: 400, low: 850 },
  { high: 800, low: 450 },
];
const TOLERANCE = 150;
/** The rest that ends a frame. The first chips needed only 50 µs. */
const RESET = 280e3;

export class Ws2812 {
  buttons = { a: 15 };
  /** The levels of each whole frame so far, in the wire's order. @type {number[][]} */
  frames = [];

  /** @param {import("./pins.js").Chip} chip */
  constructor(chip) {
    clockPio(chip);
    /** @type {number[]} */
    let levels = [];
    let [count, bit] = [0, 0];
    onEdge(chip, DATA, (rose, nanos) => {
      if (rose && count === 0) return assert(nanos > RESET, `a rest of ${nanos} ns`);
      if (rose) return assert(Math.abs(nanos - BITS[bit].low) <= TOLERANCE, `low for ${nanos} ns`);
      bit = BITS.findIndex(({ high }) => Math.abs(nanos - high) <= TOLERANCE);
      assert(bit >= 0, `high for ${nanos} ns`);
      levels[count >> 3] = ((levels[count >> 3] ?? 0) << 1) | bit;
      if (++count < SIDE * SIDE * 24) return;
      this.frames.push(levels);
      [levels, count] = [[], 0];
    });
  }

  picture() {
    const levels = this.frames.at(-1) ?? [];
    return paint(SIDE, SIDE, (x, y) => {
      const led = y * SIDE + (y % 2 ? SIDE - 1 - x : x);
      const [green, red, blue] = levels.slice(3 * led);
      return [red, green, blue];
    });
  }
}
