// What a widget adds to an empty program on a Cortex-M0+. RAM is the statics and the stack's peak.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { RP2040 } from "rp2040js";
import { imagePath, peakUse } from "../emulators/image.js";

const RAM = 0x20000000;
/** The byte that cortex-m-rt fills the stack with. */
const PAINT = 0xcc;

/**
 * Runs one of `firmware/footprint`'s programs, and gives its bytes of flash and RAM.
 * @param {string} name @param {number} instructions
 */
function measure(name, instructions) {
  const flash = readFileSync(imagePath(`footprint-${name}.bin`));
  const chip = new RP2040();
  chip.flash.set(flash);
  const [top, entry] = [flash.readUInt32LE(0), flash.readUInt32LE(4)];
  Object.assign(chip.core, { SP: top, PC: entry & ~1 });
  const visited = new Set();
  for (let count = 0; count < instructions; count++) {
    chip.core.executeInstruction();
    if (count >= instructions - 1000) visited.add(chip.core.PC);
  }
  assert(visited.size > 4, `${name} has halted`);
  const ram = Buffer.from(chip.sram.subarray(0, top - RAM));
  const statics = ram.indexOf(Buffer.alloc(64, PAINT));
  return { flash: flash.length, ram: statics + peakUse(ram.subarray(statics)) };
}

/** @param {string} name @returns {{ flash: number, ram: number }} */
export function footprint(name) {
  const [empty, full] = [measure("empty", 100_000), measure(name, 100_000_000)];
  return { flash: full.flash - empty.flash, ram: full.ram - empty.ram };
}
