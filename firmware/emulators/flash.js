// A Pico's serial flash chip, as the boot ROM's routines talk to it. Neither emulator has one.

import assert from "node:assert/strict";

const PROGRAM = 0x02;
const READ = 0x03;
const READ_STATUS = 0x05;
const WRITE_ENABLE = 0x06;
const ERASE_SECTOR = 0x20;

const PAGE = 256;
const SECTOR = 4096;
/** The W25Q16JV's typical times. */
const PROGRAM_NANOS = 0.4e6;
const ERASE_NANOS = 45e6;
/** How far the clock skips when the ROM finds the chip busy, which spares emulating its polling. */
const POLL_NANOS = 50e3;

export class Flash {
  /** Whether the controller maps the chip into memory just now, so that code can run from it. */
  isMapped = true;
  /** The settings with which it last did so. */
  readMode = "";
  writes = 0;
  erases = 0;
  /** The part of the chip that the emulator's memory stands for, and that alone may be changed. */
  partition = { start: 0, size: 4 << 20 };

  #bytes;
  #clock;
  /** @type {number[] | undefined} What has come since the chip was selected, while it is. */
  #command;
  #mayWrite = false;
  #busyUntil = 0;

  /** @param {{ flash: Uint8Array, clock: { nanos: number, tick(nanos: number): void } }} chip */
  constructor({ flash, clock }) {
    this.#bytes = flash;
    this.#clock = clock;
  }

  get isBusy() {
    return this.#clock.nanos < this.#busyUntil;
  }

  /** A command takes effect when the chip is deselected. @param {boolean} isSelected */
  select(isSelected) {
    if (!isSelected && this.#command) this.#finish(this.#command);
    this.#command = isSelected ? (this.#command ?? []) : undefined;
  }

  /** Takes a byte, and gives the one that it sends meanwhile. @param {number} byte */
  exchange(byte) {
    if (!this.#command) return 0;
    const length = this.#command.push(byte);
    if (this.#command[0] === READ && length > 4) {
      return this.#bytes[addressIn(this.#command) + length - 5];
    }
    if (this.#command[0] !== READ_STATUS || !this.isBusy) return 0;
    this.#clock.tick(POLL_NANOS);
    return 1;
  }

  /** @param {number[]} command */
  #finish(command) {
    const [code, address] = [command[0], addressIn(command) - this.partition.start];
    assert(code === READ_STATUS || !this.isBusy, "a command waits until the chip is ready");
    if (code === WRITE_ENABLE) this.#mayWrite = true;
    if (code !== PROGRAM && code !== ERASE_SECTOR) return;

    assert(address >= 0 && address < this.partition.size, "a write stays in its partition");
    assert(this.#mayWrite, "a write is enabled first");
    this.#mayWrite = false;
    this.#busyUntil = this.#clock.nanos + (code === PROGRAM ? PROGRAM_NANOS : ERASE_NANOS);
    if (code === PROGRAM) {
      assert((address % PAGE) + command.length - 4 <= PAGE, "a write ends within its page");
      command.slice(4).forEach((byte, index) => (this.#bytes[address + index] &= byte));
      this.writes++;
    } else {
      assert.equal(address % SECTOR, 0);
      this.#bytes.fill(0xff, address, address + SECTOR);
      this.erases++;
    }
  }
}

/** @param {number[]} command */
const addressIn = ([, high, middle, low]) => (high << 16) | (middle << 8) | low;
