// An FC-16 board of four MAX7219s, whose input is at the right: decodes the levels on its three
// wires, and throws when a pulse is too short.

import assert from "node:assert/strict";
import { paint } from "./picture.js";
import { isHigh, onEdge } from "./pins.js";

const PINS = { clock: 18, data: 19, load: 17 };
const MODULES = 4;
const SHORTEST_PULSE = 50;
const [DECODE, INTENSITY, SCAN_LIMIT, POWER, TEST] = [0x9, 0xa, 0xb, 0xc, 0xf];

export class Max7219 {
  buttons = { a: 15 };
  /** Each chip's registers, from the input on. They start as noise. */
  #chips = Array.from({ length: MODULES }, () => new Uint8Array(16).fill(0xa5));

  /** @param {import("./pins.js").Chip} chip */
  constructor(chip) {
    const words = new Uint16Array(MODULES);
    onEdge(chip, PINS.clock, (rose, nanos) => {
      assert(nanos >= SHORTEST_PULSE, `a clock pulse of ${nanos} ns`);
      if (!rose) return;
      for (let at = MODULES - 1; at >= 0; at--) {
        words[at] = (words[at] << 1) | (at ? words[at - 1] >> 15 : Number(isHigh(chip, PINS.data)));
      }
    });
    onEdge(chip, PINS.load, (rose, nanos) => {
      assert(nanos >= SHORTEST_PULSE, `a load pulse of ${nanos} ns`);
      if (rose) words.forEach((word, at) => (this.#chips[at][(word >> 8) & 0xf] = word));
    });
  }

  /** Spoils every register, as a dip in the supply may. */
  glitch() {
    for (const registers of this.#chips) registers.fill(0xff);
  }

  picture() {
    for (const registers of this.#chips) {
      const settings = [DECODE, INTENSITY, SCAN_LIMIT, POWER, TEST].map((at) => registers[at]);
      assert.deepEqual(settings, [0, 1, 7, 1, 0], "the chips' settings");
    }
    return paint(8 * MODULES, 8, (x, y) => {
      const digit = this.#chips[MODULES - 1 - (x >> 3)][1 + y];
      return Array(3).fill(digit & (0x80 >> (x & 7)) ? 255 : 0);
    });
  }
}
