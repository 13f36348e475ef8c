// A colour LCD on an emulated Pico: decodes the SPI traffic into what a player would see, and
// throws when the firmware breaks a controller's rule.

import assert from "node:assert/strict";
import { GPIOPinState } from "rp2040js";
import { paint } from "./picture.js";

const MEMORY_COLUMNS = 240;
const MEMORY_ROWS = 320;
/** The wiring of the Waveshare Pico-LCD-1.3. */
const WAVESHARE = {
  spi: 1,
  pins: { data: 8, select: 9, clock: 10, out: 11, reset: 12, backlight: 13 },
  buttons: { up: 2, down: 18, left: 16, right: 20, a: 15, b: 17, centre: 3 },
};
const SPI_FUNCTION = 1;
const PWM_FUNCTION = 4;
/** In mode 0 the RP2040 rests this many clock periods between frames. */
const FRAME_GAP = 1.5;

const SLEEP_IN = 0x10;
const SLEEP_OUT = 0x11;
const INVERSION_OFF = 0x20;
const INVERSION_ON = 0x21;
const DISPLAY_ON = 0x29;
const SET_COLUMNS = 0x2a;
const SET_ROWS = 0x2b;
const WRITE_MEMORY = 0x2c;
const ADDRESS_MODE = 0x36;
const PIXEL_FORMAT = 0x3a;

/**
 * @typedef {object} Glass
 * @property {number} spi the controller that it is on
 * @property {typeof WAVESHARE.pins} pins
 * @property {Record<string, number>} buttons
 * @property {number} width
 * @property {number} height
 * @property {number} maxHertz the fastest SPI clock
 * @property {boolean} inverts whether it shows the opposite of what it is sent
 * @property {boolean} isBgr
 * @property {(x: number, y: number) => number} cellAt where a pixel is in the controller's memory
 */

/** The Pico-LCD-1.3 holds its glass turned a quarter. A write cycle lasts 16 ns. @type {Glass} */
export const ST7789 = {
  ...WAVESHARE,
  width: 240,
  height: 240,
  maxHertz: 62.5e6,
  inverts: true,
  isBgr: false,
  cellAt: (x, y) => x * MEMORY_COLUMNS + (MEMORY_COLUMNS - 1 - y),
};

/** Turned the same way, its top left is at 40, 53 in other drivers. @type {Glass} */
export const ST7789_135 = {
  ...ST7789,
  spi: 0,
  pins: { data: 16, select: 17, clock: 18, out: 19, reset: 21, backlight: 20 },
  buttons: { up: 10, down: 11, left: 12, right: 13, a: 14, b: 15 },
  height: 135,
  cellAt: (x, y) => ST7789.cellAt(x + 40, y + 53),
};

/** On its side, as Adafruit's driver has it in rotation 1, at up to 40 MHz. @type {Glass} */
export const ILI9341 = {
  ...WAVESHARE,
  width: 320,
  height: 240,
  maxHertz: 40e6,
  inverts: false,
  isBgr: true,
  cellAt: (x, y) => x * MEMORY_COLUMNS + y,
};

export class Lcd {
  /** Every byte received, commands included. */
  bytes = 0;
  /** The pixels written more than once between two calls of `startFrame`. */
  overdrawn = 0;
  /** Whether the screen has ever shown memory that was not written yet. */
  showedNoise = false;

  #chip;
  #glass;
  #memory = new Uint16Array(MEMORY_COLUMNS * MEMORY_ROWS);
  /** The frame in which each pixel was last written, or 0. */
  #written = new Uint32Array(MEMORY_COLUMNS * MEMORY_ROWS);
  #frame = 1;
  /** @type {Map<number, number[]>} The arguments of each command since the last reset. */
  #settings = new Map();
  #command = 0;
  #awakeAt = Infinity;
  #resetAt = -Infinity;
  #readyAt = 0;
  #cursor = { x: 0, y: 0, left: 0, right: 0, bottom: 0, mode: 0, high: -1 };

  /** @param {import("rp2040js").RP2040} chip @param {Glass} glass */
  constructor(chip, glass) {
    this.#glass = glass;
    this.#chip = chip;
    this.buttons = glass.buttons;
    const { pins } = glass;
    const spi = chip.spi[glass.spi];
    let frame = 0;
    // The pins are read as a frame ends, so changing them too early spoils it, as on a real panel.
    const sent = chip.clock.createAlarm(() => {
      if (!this.#isHigh(pins.select)) {
        if (spi.dataBits === 16) this.#receive(frame >> 8);
        this.#receive(frame & 0xff);
      }
      spi.completeTransmit(0);
    });
    spi.onTransmit = (value) => {
      frame = value;
      sent.schedule(((spi.dataBits + FRAME_GAP) * 1e9) / spi.clockFrequency);
    };

    let lowSince = 0;
    chip.gpio[pins.reset].addListener((state, before) => {
      if (state === GPIOPinState.Low) lowSince = chip.clock.nanos;
      if (state !== GPIOPinState.High || before !== GPIOPinState.Low) return;
      assert(chip.clock.nanos - lowSince >= 10e3, "a reset pulse lasts 10 µs");
      this.#resetAt = chip.clock.nanos;
      this.#readyAt = Math.max(this.#readyAt, this.#resetAt + (this.isAwake ? 120e6 : 5e6));
      this.#awakeAt = Infinity;
      this.#settings.clear();
    });
    const stopWatching = chip.gpio[pins.backlight].addListener(() => {
      this.#checkNoise();
      if (this.light !== "off") stopWatching();
    });
  }

  startFrame() {
    this.#frame++;
  }

  /** @returns {"full" | "dim" | "off"} */
  get light() {
    const { gpio, pwm } = this.#chip;
    const { backlight } = this.#glass.pins;
    const { cc, top } = pwm.channels[(backlight >> 1) & 7];
    const isPwm = gpio[backlight].functionSelect === PWM_FUNCTION;
    const level = backlight & 1 ? cc >>> 16 : cc & 0xffff;
    const duty = isPwm ? level / (top + 1) : Number(this.#isHigh(backlight));
    if (duty === 0 || !this.isAwake || !this.#settings.has(DISPLAY_ON)) return "off";
    return duty < 1 ? "dim" : "full";
  }

  get isAwake() {
    return this.#settings.has(SLEEP_OUT);
  }

  picture() {
    const { width, height, inverts, isBgr, cellAt } = this.#glass;
    const flip = this.#settings.has(INVERSION_ON) === inverts ? 0 : 0xffff;
    const swapped = Boolean((this.#settings.get(ADDRESS_MODE)?.[0] ?? 0) & 0x08) !== isBgr;
    const widen = (/** @type {number} */ level, /** @type {number} */ top) =>
      Math.round(((level & top) * 255) / top);
    const lit = this.light !== "off";
    return paint(width, height, (x, y) => {
      const pixel = lit ? this.#memory[cellAt(x, y)] ^ flip : 0;
      const color = [widen(pixel >> 11, 31), widen(pixel >> 5, 63), widen(pixel, 31)];
      return swapped ? color.reverse() : color;
    });
  }

  /** @param {number} pin */
  #isHigh(pin) {
    return this.#chip.gpio[pin].value === GPIOPinState.High;
  }

  #checkNoise() {
    if (this.light === "off") return;
    const { width, height, cellAt } = this.#glass;
    for (let at = 0; at < width * height; at++) {
      this.showedNoise ||= this.#written[cellAt(at % width, Math.floor(at / width))] === 0;
    }
  }

  /** @param {number} byte */
  #receive(byte) {
    this.bytes++;
    if (!this.#isHigh(this.#glass.pins.data)) this.#begin(byte);
    else if (this.#command === WRITE_MEMORY) this.#write(byte);
    else this.#settings.get(this.#command)?.push(byte);
  }

  /** @param {number} command */
  #begin(command) {
    const [{ clock, gpio }, { pins }] = [this.#chip, this.#glass];
    const spi = this.#chip.spi[this.#glass.spi];
    assert(spi.enabled && spi.clockFrequency <= this.#glass.maxHertz, "the SPI clock");
    assert.equal(spi.spiMode, 0, "the SPI mode");
    assert([pins.clock, pins.out].every((pin) => gpio[pin].functionSelect === SPI_FUNCTION));
    assert(Number.isFinite(this.#resetAt), "the controller is reset before use");
    assert(clock.nanos >= this.#readyAt, "a reset takes 5 ms, or 120 ms if it was awake");
    assert(command !== SLEEP_OUT || clock.nanos - this.#resetAt >= 120e6, "then it sleeps 120 ms");
    assert(!(clock.nanos < this.#awakeAt && this.#settings.has(SLEEP_OUT)), "waking takes 5 ms");

    this.#command = command;
    this.#settings.set(command, []);
    if (command === SLEEP_OUT) this.#awakeAt = clock.nanos + 5e6;
    if (command === SLEEP_IN) this.#settings.delete(SLEEP_OUT);
    if (command === INVERSION_OFF) this.#settings.delete(INVERSION_ON);
    if (command === DISPLAY_ON) this.#checkNoise();
    if (command === WRITE_MEMORY) {
      assert.equal((this.#settings.get(PIXEL_FORMAT)?.[0] ?? 6) & 7, 5, "16 bits a pixel");
      const [[left, right], [top, bottom]] = [SET_COLUMNS, SET_ROWS].map((window) => {
        const bytes = Buffer.from(this.#settings.get(window) ?? []);
        return [bytes.readUInt16BE(0), bytes.readUInt16BE(2)];
      });
      const mode = this.#settings.get(ADDRESS_MODE)?.[0] ?? 0;
      this.#cursor = { x: left, y: top, left, right, bottom, mode, high: -1 };
    }
  }

  /** @param {number} byte */
  #write(byte) {
    const cursor = this.#cursor;
    if (cursor.high < 0) {
      cursor.high = byte;
      return;
    }
    assert(cursor.y <= cursor.bottom, "more pixels than the window holds");
    let [column, row] = cursor.mode & 0x20 ? [cursor.y, cursor.x] : [cursor.x, cursor.y];
    if (cursor.mode & 0x40) column = MEMORY_COLUMNS - 1 - column;
    if (cursor.mode & 0x80) row = MEMORY_ROWS - 1 - row;
    const index = row * MEMORY_COLUMNS + column;
    if (this.#written[index] === this.#frame) this.overdrawn++;
    this.#written[index] = this.#frame;
    this.#memory[index] = (cursor.high << 8) | byte;
    cursor.high = -1;
    if (++cursor.x > cursor.right) [cursor.x, cursor.y] = [cursor.left, cursor.y + 1];
  }
}
