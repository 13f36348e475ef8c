// An emulated Pico or Pico 2, booted from its UF2 file through its chip's ROM, with a panel, buttons
// and USB. Time is the board's own and passes only in `run`, so a busy computer changes nothing.

import assert from "node:assert/strict";
import { USBCDC } from "rp2040js";
import { Hub75 } from "./hub75.js";
import { Image, peakUse } from "./image.js";
import { ILI9341, Lcd, ST7789, ST7789_135 } from "./lcd.js";
import { Max7219 } from "./max7219.js";
import { Oled, SH1106, SSD1306 } from "./oled.js";
import { Rp2040 } from "./rp2040.js";
import { Rp2350 } from "./rp2350.js";
import { Ws2812 } from "./ws2812.js";
import { Xpt2046 } from "./xpt2046.js";

const FLASH = 0x10000000;
const RAM = 0x20000000;
/** Where the saves are in the flash. */
export const SAVES = { start: 1792 << 10, end: 2048 << 10 };
/** Longer than the panels' set-up and the first frame. */
const BOOT_MS = 800;
/** Longer than the debounce, shorter than a hold. */
const TAP_MS = 30;

/** The panel that goes with the end of each image's name. */
const PANELS = {
  lcd: (/** @type {any} */ chip) => new Lcd(chip, ST7789),
  ili9341: (/** @type {any} */ chip) => new Lcd(chip, ILI9341),
  touch: (/** @type {any} */ chip) => new Lcd(chip, { ...ILI9341, buttons: {} }),
  st7789: (/** @type {any} */ chip) => new Lcd(chip, ST7789_135),
  oled: (/** @type {any} */ chip) => new Oled(chip, SSD1306),
  sh1106: (/** @type {any} */ chip) => new Oled(chip, SH1106),
  ws2812: (/** @type {any} */ chip) => new Ws2812(chip),
  max7219: (/** @type {any} */ chip) => new Max7219(chip),
  hub75: (/** @type {any} */ chip) => new Hub75(chip),
};
/** The images without the shell's app, whose frames are not timed. */
const UNTIMED = /embassy|ws2812|max7219|hub75/;

export class Pico {
  /** Nanoseconds for which the processor has been awake. */
  awake = 0;
  /** Each turn of the app: when it began and ended, in milliseconds, and the bytes it sent. */
  frames = /** @type {{ start: number, end: number, bytes: number }[]} */ ([]);
  /** Called before each instruction, if set. @type {((address: number) => void) | undefined} */
  onInstruction;
  /** Called with what the board writes to its USB serial port. @type {(bytes: Buffer) => void} */
  onSerial = () => {};

  /** Whether the board has left the app for its boot loader, where the emulation ends. */
  isInBootLoader = false;

  #usb;
  #touchScreen;
  /** @type {number[]} */
  #unsent = [];
  #frameEntry;
  #frame = { start: 0, bytes: 0, exit: -1 };

  /**
   * @param {string} name the image's, such as `pico2-lcd`
   * @param {object} [options]
   * @param {number} [options.seed] written into the image; without one the board finds its own
   * @param {Uint8Array} [options.saves] what that part of the flash holds, instead of being blank
   * @param {Image} [options.image]
   */
  constructor(name, { seed, saves, image = new Image(name) } = {}) {
    this.processor = name.startsWith("pico2") ? new Rp2350() : new Rp2040();
    const { chip, flash, watchdog } = this.processor;
    [this.chip, this.flash, this.image] = [chip, flash, image];
    if (seed !== undefined) image.setSeed(seed);
    this.#frameEntry = UNTIMED.test(name) ? -1 : image.address("frame", "pocketgrid_shell");
    if (saves) chip.flash.set(saves, SAVES.start);
    // A boot drive erases each sector of 4 KiB that it writes to, and no other.
    chip.flash.fill(0xff, 0, Math.ceil(image.flash.length / 4096) * 4096).set(image.flash);
    chip.sram.fill(0xa5);
    const ignore = () => {};
    chip.logger = {
      debug: ignore,
      info: ignore,
      warn: ignore,
      error: (_, why) => assert.fail(why),
    };

    const write = watchdog.writeUint32.bind(watchdog);
    watchdog.writeUint32 = (offset, value) => {
      write(offset, value);
      const isStarted = offset === 0 && value >>> 30 !== 0;
      this.isInBootLoader ||= isStarted && this.processor.isLeavingForBootLoader;
    };

    this.#usb = this.#connectUsb();
    this.panel = (PANELS[name.split("-")[1]] ?? PANELS.lcd)(chip);
    if (name.endsWith("touch")) this.#touchScreen = new Xpt2046(chip);
    for (const pin of Object.values(this.panel.buttons)) chip.gpio[pin].setInputValue(true);
  }

  /** A copy of the saves, as they would be if the power went now. */
  get saves() {
    return this.chip.flash.slice(SAVES.start, SAVES.end);
  }

  /** The board's time, in milliseconds. */
  get now() {
    return this.chip.clock.nanos / 1e6;
  }

  boot() {
    this.run(BOOT_MS);
    return this;
  }

  /** @param {number} milliseconds */
  run(milliseconds) {
    const { chip, processor, flash, onInstruction } = this;
    const [{ clock }, { core }] = [chip, processor];
    const end = clock.nanos + milliseconds * 1e6;
    while (clock.nanos < end && !this.isInBootLoader) {
      if (processor.wantsReset) {
        processor.reset();
        this.#usb = this.#connectUsb();
      }
      // The emulators neither wake for SysTick nor for an interrupt that was pending before a sleep.
      if (processor.hasInterrupt) {
        core.waiting = false;
        core.interruptsUpdated = true;
      }
      if (core.waiting) {
        this.#feedUsb();
        clock.tick(Math.min(clock.nanosToNextAlarm || 1e3, end - clock.nanos));
      } else {
        const address = core.PC;
        if (!flash.isMapped && address >= FLASH && address < RAM) {
          assert.fail(`the code at ${address.toString(16)} runs while the flash cannot be read`);
        }
        if (address === this.#frameEntry) this.#beginFrame();
        else if (address === this.#frame.exit) this.#endFrame();
        onInstruction?.(address);
        const nanos = (processor.step() * 1e9) / chip.clkSys;
        this.awake += nanos;
        clock.tick(nanos);
      }
    }
  }

  /** @param {string} button @param {boolean} down */
  set(button, down) {
    const pin = this.chip.gpio[this.panel.buttons[button]];
    assert(pin.pullupEnabled && !pin.outputEnable, `${button} is an input that is pulled up`);
    pin.setInputValue(!down);
  }

  /** Taps each button, leaving `pause` milliseconds after it. @param {string[]} buttons */
  press(buttons, pause = 400) {
    for (const button of buttons) {
      this.set(button, true);
      this.run(TAP_MS);
      this.set(button, false);
      this.run(pause);
    }
  }

  /** Puts a finger on a pixel or, without one, lifts it. @param {number[]} [at] @param {number} [ohms] */
  touch(at, ohms) {
    assert(this.#touchScreen, "the board has a touch screen");
    this.#touchScreen.touch(at, ohms);
  }

  /** Sends bytes to the board's USB serial port. @param {Uint8Array} bytes */
  write(bytes) {
    this.#unsent.push(...bytes);
  }

  picture() {
    return this.panel.picture();
  }

  peakStack() {
    const { address, size } = this.image.stack;
    return peakUse(this.chip.sram.subarray(address - RAM, address - RAM + size));
  }

  #beginFrame() {
    this.panel.startFrame();
    this.#frame = { start: this.now, bytes: this.panel.bytes, exit: this.processor.returnAddress };
  }

  #endFrame() {
    const { start, bytes } = this.#frame;
    this.frames.push({ start, end: this.now, bytes: this.panel.bytes - bytes });
    this.#frame.exit = -1;
  }

  #feedUsb() {
    while (this.#unsent.length > 0 && !this.#usb.txFIFO.full) {
      this.#usb.sendSerialByte(Number(this.#unsent.shift()));
    }
  }

  #connectUsb() {
    const { usbCtrl } = this.chip;
    const usb = new USBCDC(usbCtrl);
    usb.onSerialData = (bytes) => {
      assert(bytes.length <= 50, "a longer packet can hang an RP2040 (erratum E15)");
      this.onSerial(Buffer.from(bytes));
    };
    // rp2040js forgets a buffer that is offered before it has read the descriptors.
    const offer = usbCtrl.onEndpointRead;
    const early = new Map();
    usbCtrl.onEndpointRead = (endpoint, size) => early.set(endpoint, size);
    usb.onDeviceConnected = () => {
      usbCtrl.onEndpointRead = offer;
      for (const [endpoint, size] of early) offer?.(endpoint, size);
    };
    return usb;
  }
}
