// A HUB75 panel of 64×32: adds up how long each LED is lit in a scan, as an eye would, and throws
// when the firmware does what would leave a ghost.

import assert from "node:assert/strict";
import { paint } from "./picture.js";
import { isHigh, onEdge } from "./pins.js";
import { clockPio } from "./pio.js";

const PINS = { colors: 0, row: 6, clock: 11, latch: 12, blank: 13 };
const [WIDTH, ROWS] = [64, 16];
/** Half a cycle at 15 MHz, which such panels take with ease. */
const SHORTEST_PULSE = 33;

/** For each pair of rows, the nanoseconds of light: in all, and for six colours of each column. */
const darkness = () =>
  Array.from({ length: ROWS }, () => ({ total: 0, leds: new Float64Array(6 * WIDTH) }));

export class Hub75 {
  buttons = { a: 14 };
  /** When each scan ended, in milliseconds. @type {number[]} */
  scans = [];
  #shown = darkness();

  /** @param {import("./pins.js").Chip} chip */
  constructor(chip) {
    clockPio(chip);
    const read = (/** @type {number} */ first, /** @type {number} */ count) => {
      let bits = 0;
      for (let at = 0; at < count; at++) bits |= Number(isHigh(chip, first + at)) << at;
      return bits;
    };
    const [shifted, latched] = [new Uint8Array(WIDTH), new Uint8Array(WIDTH)];
    let [light, row, isLit] = [darkness(), 0, false];

    onEdge(chip, PINS.clock, (rose, nanos) => {
      assert(nanos >= SHORTEST_PULSE, "the clock is too fast");
      if (rose) shifted.copyWithin(0, 1)[WIDTH - 1] = read(PINS.colors, 6);
    });
    onEdge(chip, PINS.latch, (rose) => rose && latched.set(shifted));
    for (const gpio of [PINS.latch, PINS.row, PINS.row + 1, PINS.row + 2, PINS.row + 3]) {
      onEdge(chip, gpio, () => assert(!isLit, "the row and its colours change in the dark"));
    }
    onEdge(chip, PINS.blank, (rose, nanos) => {
      if (isLit) {
        light[row].total += nanos;
        for (let at = 0; at < 6 * WIDTH; at++) {
          light[row].leds[at] += nanos * ((latched[Math.floor(at / 6)] >> (at % 6)) & 1);
        }
      }
      isLit = !rose;
      if (rose) return;
      if (read(PINS.row, 4) < row) {
        this.scans.push(chip.clock.nanos / 1e6);
        [this.#shown, light] = [light, darkness()];
      }
      row = read(PINS.row, 4);
    });
  }

  /** The last whole scan, in the nearest 16-bit colours. White is all of the first row's light. */
  picture() {
    const white = this.#shown[0].total;
    return paint(WIDTH, 2 * ROWS, (x, y) =>
      [31, 63, 31].map((top, color) => {
        const share = this.#shown[y % ROWS].leds[6 * x + (y < ROWS ? 0 : 3) + color] / white;
        return Math.round((Math.round(share * top) * 255) / top);
      }),
    );
  }
}
