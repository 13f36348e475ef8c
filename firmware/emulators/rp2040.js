// The Pico's chip: rp2040js with the real boot ROM, and what it lacks or gets wrong put right.

import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { RP2040 } from "rp2040js";
import { bootromB1 } from "rp2350js/bootroms";
import { Flash } from "./flash.js";
import { Registers } from "./registers.js";

const RAM = 0x20000000;
const ROM_END = 0x4000;
const RESET_REGISTER = 0xd0c;
const MPU = { control: 0xd94, base: 0xd9c, attributes: 0xda0 };
const HARD_FAULT = 3;
const NO_FUNCTION = 0x1f;
/** What the ROM leaves in the watchdog's fifth scratch register, to restart at a given address. */
const RESTART_AT = 0xb007c0d3;

export class Rp2040 {
  chip = new RP2040();
  core = this.chip.core;
  flash = new Flash(this.chip);
  watchdog = this.chip.peripherals[0x40058];
  /** Whether the program has asked for a reset. */
  wantsReset = false;

  #faulting = false;
  /** @type {Map<number, number>} What was written to the memory protection unit. */
  #mpu = new Map();

  constructor() {
    const { chip, core } = this;
    chip.loadBootrom(bootromB1);
    // No debugger has asked the ROM to halt.
    chip.peripherals[0x40064] = new Registers();
    // BOOTSEL is up.
    Object.assign(chip.qspi[1], { padValue: 0x5a }).setInputValue(true);
    // The ring oscillator's random bit.
    chip.peripherals[0x40060] = new Registers({ 0x1c: () => randomInt(2) });
    this.#connectFlash();

    const write = chip.ppb.writeUint32.bind(chip.ppb);
    chip.ppb.writeUint32 = (offset, value) => {
      if (offset === RESET_REGISTER) this.wantsReset = true;
      else if (offset >= MPU.control && offset <= MPU.attributes) this.#mpu.set(offset, value);
      else write(offset, value);
    };

    // rp2040js has no memory protection unit. This is enough of one to stop a stack's overflow.
    const store = core.writeUint32.bind(core);
    core.writeUint32 = (address, value) => {
      if (address < RAM && this.#forbids(address)) this.#faulting = true;
      else store(address, value);
    };

    // rp2040js keeps a DMA channel busy for good if it is given nothing to transfer.
    for (const channel of chip.dma.channels) {
      const start = channel.start.bind(channel);
      channel.start = () => channel.transCountReload > 0 && start();
    }

    // rp2040js leaves a vector's Thumb bit in the program counter, which derails jump tables.
    const enter = core.exceptionEntry.bind(core);
    core.exceptionEntry = (number) => {
      enter(number);
      core.PC &= ~1;
    };
  }

  get returnAddress() {
    return this.core.LR - 1;
  }

  get hasInterrupt() {
    const { core } = this;
    return core.pendingSystick || (core.pendingInterrupts & core.enabledInterrupts) !== 0;
  }

  /** Whether the watchdog is set to restart the chip in the ROM, where the boot drive's code is. */
  get isLeavingForBootLoader() {
    const [mark, address] = [0x1c, 0x28].map((offset) => this.watchdog.readUint32(offset));
    return mark === RESTART_AT && address < ROM_END;
  }

  /** Runs an instruction, and gives its cycles. */
  step() {
    const cycles = this.core.executeInstruction();
    if (this.#faulting) this.fault();
    return cycles;
  }

  /** Takes a hard fault. */
  fault() {
    this.core.exceptionEntry(HARD_FAULT);
    this.#faulting = false;
  }

  /** Resets the processor alone, as the chip does. */
  reset() {
    const { core, ppb } = this.chip;
    this.wantsReset = false;
    ppb.reset();
    this.#mpu.clear();
    // The firmware resets the GPIOs as it starts, which rp2040js ignores.
    for (const pin of this.chip.gpio) pin.ctrl = NO_FUNCTION;
    Object.assign(core, { PM: false, IPSR: 0, currentMode: 0, enabledInterrupts: 0, VTOR: 0 });
    core.pendingSystick = false;
    core.reset();
  }

  /** @param {number} address */
  #forbids(address) {
    const [control, base, attributes] = Object.values(MPU).map((at) => this.#mpu.get(at) ?? 0);
    if (!(control & attributes & 1)) return false;
    assert(control & 4, "memory outside the region stays usable");
    const sizeBits = ((attributes >> 1) & 31) + 1;
    const permissions = (attributes >> 24) & 7;
    return address >>> sizeBits === base >>> sizeBits && permissions === 0;
  }

  #connectFlash() {
    const { chip, flash } = this;
    const SSI = { level: 0x24, status: 0x28, data: 0x60, readMode: 0xf4 };
    /** @type {number[]} */
    const received = [];
    chip.peripherals[0x18000] = new Registers(
      {
        [SSI.level]: () => received.length,
        [SSI.status]: () => 0b0110 | (received.length > 0 ? 0b1000 : 0),
        [SSI.data]: () => received.shift() ?? 0,
      },
      {
        [SSI.data]: (byte) => void received.push(flash.exchange(byte & 0xff)),
        [SSI.readMode]: (mode) => {
          Object.assign(flash, { isMapped: true, readMode: `${mode}` });
          received.length = 0;
        },
      },
    );
    // The ROM selects the chip by overriding that pin: 2 is low, and 3 high.
    const select = (/** @type {number} */ control) => {
      const override = (control >> 8) & 3;
      flash.select(override === 2);
      if (override >= 2) flash.isMapped = false;
    };
    chip.peripherals[0x40018] = new Registers({}, { 0x0c: select });
  }
}
