import { GPIOPinState } from "rp2040js";

/** @typedef {import("rp2040js").RP2040} Chip */

/** Whether the chip drives a GPIO high. @param {Chip} chip @param {number} gpio */
export const isHigh = (chip, gpio) => chip.gpio[gpio].value === GPIOPinState.High;

/**
 * Tells of each edge on a GPIO, with the nanoseconds since the one before.
 * @param {Chip} chip @param {number} gpio
 * @param {(rose: boolean, nanos: number) => void} listener
 */
export function onEdge(chip, gpio, listener) {
  let [wasHigh, since] = [false, 0];
  chip.gpio[gpio].addListener((state) => {
    if ((state === GPIOPinState.High) === wasHigh) return;
    const nanos = chip.clock.nanos - since;
    [wasHigh, since] = [!wasHigh, chip.clock.nanos];
    listener(wasHigh, nanos);
  });
}
