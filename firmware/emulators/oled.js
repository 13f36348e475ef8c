// A 128×64 OLED module and six buttons on an emulated Pico: decodes the I²C traffic into what a
// player would see, and throws when the firmware breaks one of the controller's rules.

import assert from "node:assert/strict";
import { paint } from "./picture.js";

const WIDTH = 128;
const HEIGHT = 64;
const PINS = [4, 5];
const I2C_FUNCTION = 3;

const ADDRESS_MODE = 0x20;
const CONTRAST = 0x81;
const MULTIPLEX = 0xa8;
const COM_PINS = 0xda;
/** The commands with an argument that both controllers have. */
const SETTINGS = [CONTRAST, MULTIPLEX, 0xd3, 0xd5, 0xd9, COM_PINS, 0xdb];
/** Those without: the first row, and showing the memory. */
const PLAIN = [0x40, 0xa4];

/**
 * @typedef {object} Controller
 * @property {number} columns in its memory, of which the glass shows the middle
 * @property {[number, number]} power the command and argument that power the glass
 * @property {number[]} settings its own commands with an argument
 * @property {number[]} plain and without
 */

/** @type {Controller} */
export const SSD1306 = {
  columns: 128,
  power: [0x8d, 0x14],
  settings: [0x8d, ADDRESS_MODE],
  plain: [0x2e],
};
/** @type {Controller} */
export const SH1106 = { columns: 132, power: [0xad, 0x8b], settings: [0xad], plain: [] };

/** The settings that are off after reset, with the commands that switch them off and on. */
const SWITCHES = {
  columnsReversed: [0xa0, 0xa1],
  inverted: [0xa6, 0xa7],
  on: [0xae, 0xaf],
  rowsReversed: [0xc0, 0xc8],
};

export class Oled {
  buttons = { up: 10, down: 11, left: 12, right: 13, a: 14, b: 15 };
  /** The address at which the module answers; null while it is unplugged. @type {number | null} */
  address = 0x3c;
  /** Every byte received, commands included. */
  bytes = 0;
  /** Whether the screen has ever shown memory that was not written yet. */
  showedNoise = false;

  #controller;
  #memory;
  #switches = new Set();
  /** @type {Map<number, number>} The argument of each command since power-on. */
  #settings = new Map();
  /** @type {number | undefined} A command that awaits its argument. */
  #command;
  #column = 0;
  #page = 0;

  /** @param {import("rp2040js").RP2040} chip @param {Controller} controller */
  constructor(chip, controller) {
    this.#controller = controller;
    this.#memory = new Int16Array((controller.columns * HEIGHT) / 8).fill(-1);
    const i2c = chip.i2c[0];
    const bitNanos = () => ((i2c.sclLowPeriod + i2c.sclHighPeriod) * 1e9) / chip.clkSys;
    /** @type {number | undefined} A transfer's first byte: whether commands or pixels follow. */
    let control;
    let answers = false;

    i2c.onConnect = (address) => {
      assert(bitNanos() >= 2500, "a clock cycle lasts 2.5 µs");
      assert(PINS.every((pin) => chip.gpio[pin].functionSelect === I2C_FUNCTION));
      control = undefined;
      connected.schedule(10 * bitNanos());
      answers = address === this.address;
    };
    const connected = chip.clock.createAlarm(() => i2c.completeConnect(answers));
    const acknowledged = chip.clock.createAlarm(() => i2c.completeWrite(true));
    i2c.onWriteByte = (byte) => {
      this.bytes++;
      if (control === undefined) control = byte;
      else if (control === 0x40) this.#write(byte);
      else if (control === 0x00) this.#obey(byte);
      else assert.fail(`the control byte ${control}`);
      acknowledged.schedule(9 * bitNanos());
    };
  }

  startFrame() {}

  /** Forgets the picture and every setting, and stops answering. */
  losePower() {
    this.address = null;
    this.#memory.fill(-1);
    this.#switches.clear();
    this.#settings.clear();
  }

  /** @returns {"full" | "dim" | "off"} */
  get light() {
    const [command, argument] = this.#controller.power;
    if (!this.isAwake || this.#settings.get(command) !== argument) return "off";
    return (this.#settings.get(CONTRAST) ?? 0x7f) < 0x20 ? "dim" : "full";
  }

  get isAwake() {
    return this.#switches.has("on");
  }

  /** Modules are built so that the picture is upright with both scan directions reversed. */
  picture() {
    const is = (/** @type {keyof SWITCHES} */ name) => this.#switches.has(name);
    const lit = this.light !== "off";
    const rows = [this.#settings.get(MULTIPLEX) ?? 63, this.#settings.get(COM_PINS) ?? 0x12];
    assert.deepEqual(rows, [63, 0x12], "64 rows");
    return paint(WIDTH, HEIGHT, (x, y) => {
      const row = is("rowsReversed") ? y : HEIGHT - 1 - y;
      const set = Boolean(this.#shown(x, row >> 3) & (1 << (row & 7)));
      return Array(3).fill(lit && set !== is("inverted") ? 255 : 0);
    });
  }

  /** The byte behind eight pixels, or -1 for noise. @param {number} x @param {number} page */
  #shown(x, page) {
    const { columns } = this.#controller;
    return this.#memory[page * columns + (columns - WIDTH) / 2 + x];
  }

  /** @param {number} byte */
  #obey(byte) {
    const { settings, plain } = this.#controller;
    const [name, bytes] = Object.entries(SWITCHES).find(([, bytes]) => bytes.includes(byte)) ?? [];
    if (this.#command !== undefined) {
      this.#settings.set(this.#command, byte);
      this.#command = undefined;
    } else if (SETTINGS.includes(byte) || settings.includes(byte)) this.#command = byte;
    else if (byte < 0x10) this.#column = (this.#column & 0xf0) | byte;
    else if (byte < 0x20) this.#column = (this.#column & 0x0f) | ((byte & 0xf) << 4);
    else if (byte >= 0xb0 && byte < 0xb8) this.#page = byte & 7;
    else if (bytes) this.#switches[byte === bytes[1] ? "add" : "delete"](name);
    else assert(PLAIN.includes(byte) || plain.includes(byte), `the unknown command ${byte}`);

    for (let at = 0; name === "on" && this.isAwake && at < (WIDTH * HEIGHT) / 8; at++) {
      this.showedNoise ||= this.#shown(at % WIDTH, Math.floor(at / WIDTH)) < 0;
    }
  }

  /** @param {number} byte */
  #write(byte) {
    const { columns } = this.#controller;
    assert.equal(this.#settings.get(ADDRESS_MODE) ?? 2, 2, "only addressing by pages is emulated");
    assert(this.#column < columns, "a write ends within its page");
    // Unlike that of the rows, the order of the columns takes effect as memory is written.
    const x = this.#switches.has("columnsReversed") ? this.#column : columns - 1 - this.#column;
    this.#memory[this.#page * columns + x] = byte;
    this.#column++;
  }
}
