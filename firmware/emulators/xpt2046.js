// The touch controller of a 320×240 module: answers commands on its pins, a bit at a time.

import assert from "node:assert/strict";
import { isHigh, onEdge } from "./pins.js";

const PINS = { answers: 4, select: 5, clock: 6, commands: 7, pen: 14 };
const SHORTEST_PULSE = 200;
/** The commands for 12 bits, measured differentially, with the pen's signal left on. */
const [X, Y, Z1, Z2] = [0xd0, 0x90, 0xb0, 0xc0];
/** The glass's two plates, in ohms from edge to edge. */
const PLATES = { x: 300, y: 500 };

export class Xpt2046 {
  #chip;
  /** @type {number[] | undefined} */
  #at;
  #ohms = 0;
  #readings = 0;

  /** @param {import("./pins.js").Chip} chip */
  constructor(chip) {
    this.#chip = chip;
    this.touch(undefined);
    let [clocks, command, answer] = [0, 0, 0];
    onEdge(chip, PINS.select, () => ([clocks, command] = [0, 0]));
    onEdge(chip, PINS.clock, (rose, nanos) => {
      assert(nanos >= SHORTEST_PULSE && !isHigh(chip, PINS.select), "the touch screen's clock");
      if (!rose) {
        // The ninth clock is spent converting.
        const bit = clocks > 8 && clocks <= 20 && (answer >> (20 - clocks)) & 1;
        chip.gpio[PINS.answers].setInputValue(Boolean(bit));
      } else if (++clocks <= 8) {
        command = (command << 1) | Number(isHigh(chip, PINS.commands));
        if (clocks === 8) answer = this.#measure(command);
      }
    });
  }

  /**
   * @param {number[] | undefined} at the pixel under the finger
   * @param {number} [ohms] between the plates: the lighter the touch, the more
   */
  touch(at, ohms = 600) {
    [this.#at, this.#ohms] = [at, ohms];
    this.#chip.gpio[PINS.pen].setInputValue(!at);
  }

  /** Every seventh place is a spike. @param {number} command */
  #measure(command) {
    assert([X, Y, Z1, Z2].includes(command), `the command ${command}`);
    if (!this.#at) return command === Z1 ? 0 : 4095;
    const reading = (/** @type {number} */ share) => Math.round(300 + 3500 * share);
    const [x, y] = [reading((this.#at[1] + 0.5) / 240), reading((this.#at[0] + 0.5) / 320)];
    if (command === X || command === Y) {
      return ++this.#readings % 7 === 0 ? 4095 : command === X ? x : y;
    }
    // The current runs from Y+ to the touch, through it, and on to X−.
    const [above, below] = [PLATES.y * (1 - y / 4096), (PLATES.x * x) / 4096];
    const toGround = command === Z1 ? below : below + this.#ohms;
    return Math.round((4095 * toGround) / (above + this.#ohms + below));
  }
}
