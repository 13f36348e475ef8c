// The Pico 2's chip: rp2350js, which has the real boot ROM, with what it lacks or gets wrong put
// right. Its clock is always 125 MHz, which is what the firmware asks for.

import { randomInt } from "node:crypto";
import { RP2350 } from "rp2350js";
import { Flash } from "./flash.js";
import { Registers } from "./registers.js";

const SYSTICK = 0xe010;
const ROM_END = 0x8000;
/** The instruction that branches to non-secure code, which rp2350js lacks. */
const BXNS = 0x4704;
/** What the ROM leaves in the watchdog's scratch registers, to restart as a boot drive. */
const RESTART = { mark: 0xb007c0d3, asBootDrive: 2 };

export class Rp2350 {
  chip = new RP2350({ coreArch: "arm" });
  core = this.chip.armCore0;
  flash = new Flash(this.chip);
  watchdog = this.chip.watchdog;
  /** A reset is not emulated. */
  wantsReset = false;
  /** Whether the ROM has come to its boot drive's code. It runs no further. */
  isInBootDrive = false;

  #state = this.chip.ppb.coreState[0];

  constructor() {
    const { chip } = this;
    const { ppb } = chip;
    // The ring oscillator's random bit.
    chip.peripherals[0x400e8] = new Registers({ 0x20: () => randomInt(2) });
    // The flash's pins. The ROM gives a write up if it finds one of them overridden.
    chip.peripherals[0x40030] = new Registers();
    this.#connectFlash();

    // rp2350js has SysTick's registers 16 bytes too high.
    const moved = (/** @type {number} */ offset) =>
      offset >> 4 === SYSTICK >> 4 ? offset + 16 : offset;
    const [read, write] = [ppb.readUint32ViaCore.bind(ppb), ppb.writeUint32ViaCore.bind(ppb)];
    ppb.readUint32ViaCore = (offset, core) => read(moved(offset), core);
    ppb.writeUint32ViaCore = (offset, value, core) => {
      write(moved(offset), value, core);
      // A cleared counter starts from the reload value.
      if (offset === SYSTICK + 8) this.#state.systickTimer.set(this.#state.systickReload);
    };
  }

  get returnAddress() {
    return this.core.regs.lr - 1;
  }

  get hasInterrupt() {
    const { pendingSystick, nvicPending, nvicEnabled } = this.#state;
    return pendingSystick || (nvicPending[0] & nvicEnabled[0]) !== 0;
  }

  /** Whether the watchdog is set to restart the chip as a boot drive. */
  get isLeavingForBootLoader() {
    const [mark, kind] = [0x1c, 0x24].map((offset) => this.watchdog.readUint32(offset));
    return mark === RESTART.mark && kind === RESTART.asBootDrive;
  }

  /** Runs an instruction, and gives its cycles. rp2350js gets two of the 32-bit ones wrong. */
  step() {
    const { chip, core } = this;
    const { regs } = core;
    const address = regs.pc;
    const opcode = chip.readUint16(address);
    // The ROM has found no image, and calls its boot drive's code, which is non-secure.
    this.isInBootDrive = (opcode & 0xff87) === BXNS && address < ROM_END;
    if (this.isInBootDrive) return 1;
    if (opcode < 0xe800) return core.executeInstruction();

    const rest = chip.readUint16(address + 2);
    const [operand, hadCarry, target] = [regs.r[opcode & 0xf], regs.C, (rest >> 8) & 0xf];
    const cycles = core.executeInstruction();
    if (regs.pc !== address + 4 || rest >= 0x8000) return cycles;

    // ADR counts from the program counter rounded down to a word.
    const isAdr = (opcode & 0xfbff) === 0xf20f || (opcode & 0xfbff) === 0xf2af;
    if (isAdr) regs.r[target] -= address & 2;
    // SBCS borrows when it takes away 0xffffffff and a borrow, which leaves the operand as it was.
    const isSbcs = (opcode & 0xfff0) === 0xeb70 || (opcode & 0xfbf0) === 0xf170;
    if (isSbcs && !hadCarry && regs.r[target] === operand) regs.C = false;
    return cycles;
  }

  reset() {}

  #connectFlash() {
    const { chip, flash } = this;
    const QMI = {
      control: 0x00,
      send: 0x04,
      receive: 0x08,
      readMode: [0x0c, 0x10, 0x14],
      window: 0x34,
    };
    const [DIRECT, SELECT, NOTHING_TO_SEND, NOTHING_RECEIVED] = [1, 1 << 2, 1 << 11, 1 << 16];
    const [STATUS, TWO_BYTES, DISCARD_ANSWER] = [0x1f7c02, 1 << 18, 1 << 20];
    /** @type {number[][]} */
    const [unsent, received] = [[], []];
    // What is written waits until the controller is in its direct mode.
    const send = () => {
      for (const value of flash.isMapped ? [] : unsent.splice(0)) {
        let answer = flash.exchange(value & 0xff);
        if (value & TWO_BYTES) answer |= flash.exchange((value >> 8) & 0xff) << 8;
        if (!(value & DISCARD_ANSWER)) received.push(answer);
      }
    };
    const noteMode = () => (flash.readMode = QMI.readMode.map((at) => qmi.values.get(at)).join());
    const qmi = new Registers(
      {
        [QMI.control]: (stored) =>
          (stored & ~STATUS) | NOTHING_TO_SEND | (received.length << 18 || NOTHING_RECEIVED),
        // rp2350js translates no address, so this only tells of the partition, in sectors.
        [QMI.window]: () => ((flash.partition.size >> 12) << 16) | (flash.partition.start >> 12),
        [QMI.receive]: () => received.shift() ?? 0,
      },
      {
        [QMI.control]: (value) => {
          flash.isMapped = !(value & DIRECT);
          flash.select(Boolean(value & SELECT));
          send();
        },
        [QMI.send]: (value) => {
          unsent.push(value);
          send();
        },
        ...Object.fromEntries(QMI.readMode.map((at) => [at, noteMode])),
      },
    );
    chip.peripherals[0x400d0] = qmi;
  }
}
