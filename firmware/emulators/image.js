// The files that `firmware/make images` writes, read as a board's boot loader would read them.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Where the images that are not UF2 files start. */
const ORIGINS = new Map([
  ["qemu", 0],
  ["riscv", 0x80000000],
]);
const FAMILIES = { rp2040: 0xe48bff56, rp2350: 0xe48bff59, absolute: 0xe48bff57 };

/** Code that overflows the stack: `push {lr}`, and a branch back to it. */
export const ENDLESS_PUSH = Buffer.from("00b5fde7", "hex");

/** @param {string} name @returns {string} */
export function imagePath(name) {
  const path = fileURLToPath(new URL(`../target/images/${name}`, import.meta.url));
  assert(existsSync(path), `${path} is missing: run firmware/make images`);
  return path;
}

/** The contents of a board's flash, and the names of what is in it. */
export class Image {
  /** @param {string} name the file's, without its extension */
  constructor(name) {
    this.symbols = readSymbols(readFileSync(imagePath(`${name}.elf`)));
    this.origin = ORIGINS.get(name) ?? 0x10000000;
    const family = name.startsWith("pico2") ? FAMILIES.rp2350 : FAMILIES.rp2040;
    this.flash = ORIGINS.has(name)
      ? readFileSync(imagePath(`${name}.bin`))
      : readUf2(readFileSync(imagePath(`${name}.uf2`)), this.origin, family);
  }

  /**
   * The address of a symbol, by its name and, if that is mangled, its crate.
   * @param {string} name @param {string} [crate] @returns {number}
   */
  address(name, crate) {
    const pattern = RegExp(crate ? `${crate}.*${name.length}${name}(17h|$)` : `^${name}$`);
    const symbol = this.symbols.find((symbol) => pattern.test(symbol.name));
    assert(symbol, `the image has no symbol ${name}`);
    return symbol.address;
  }

  /** @param {number} seed */
  setSeed(seed) {
    this.flash.writeBigUInt64LE(BigInt(seed), this.address("POCKETGRID_SEED") - this.origin);
  }

  /** @param {number} dim @param {number} off the milliseconds until the screen is so */
  setIdleTimes(dim, off) {
    const at = this.address("POCKETGRID_IDLE") - this.origin;
    [dim, off].forEach((time, index) => this.flash.writeUInt32LE(time, at + 4 * index));
  }

  /** Where the stack lies. @returns {{ address: number, size: number }} */
  get stack() {
    const address = this.address("_stack_end");
    return { address, size: this.address("_stack_start") - address };
  }
}

/**
 * The most that a stack has ever held, in bytes. It starts filled with one value.
 * @param {Uint8Array} stack @returns {number}
 */
export function peakUse(stack) {
  return stack.length - stack.findIndex((byte) => byte !== stack[0]);
}

/**
 * Refuses what a Pico's boot drive would refuse.
 * @param {Buffer} file @param {number} origin @param {number} family @returns {Buffer}
 */
function readUf2(file, origin, family) {
  const checkHeader = (/** @type {Buffer} */ block, /** @type {number[]} */ fields) => {
    const words = [0, 4, 8, 12, 16, 20, 24, 28, 508].map((at) => block.readUInt32LE(at));
    assert.deepEqual(words, [0x0a324655, 0x9e5d5157, ...fields, 0x0ab16f30]);
  };
  // An A2 chip with a partition table needs the block by which picotool avoids RP2350-E10.
  if (family === FAMILIES.rp2350) {
    checkHeader(file, [0xa000, 0x10ffff00, 256, 0, 2, FAMILIES.absolute]);
    assert.equal(file.toString("hex", 32, 32 + 264), `${"ef".repeat(256)}04e3579900000000`);
    file = file.subarray(512);
  }
  const count = file.length / 512;
  const flash = Buffer.alloc(count * 256);
  for (let number = 0; number < count; number++) {
    const block = file.subarray(number * 512, (number + 1) * 512);
    checkHeader(block, [0x2000, origin + number * 256, 256, number, count, family]);
    block.copy(flash, number * 256, 32, 32 + 256);
  }
  return flash;
}

/**
 * The symbol table of a little-endian ELF32 file.
 * @param {Buffer} elf @returns {{ name: string, address: number, size: number }[]}
 */
function readSymbols(elf) {
  const SYMBOL_TABLE = 2;
  const FUNCTION = 2;
  const sections = Array.from({ length: elf.readUInt16LE(48) }, (_, index) => {
    const header = elf.readUInt32LE(32) + index * 40;
    const [type, start, size, link] = [4, 16, 20, 24].map((at) => elf.readUInt32LE(header + at));
    return { type, link, bytes: elf.subarray(start, start + size) };
  });
  const table = sections.find((section) => section.type === SYMBOL_TABLE);
  assert(table, "the image has no symbols");
  const names = sections[table.link].bytes;
  return Array.from({ length: table.bytes.length / 16 }, (_, index) => {
    const [name, value, size] = [0, 4, 8].map((at) => table.bytes.readUInt32LE(index * 16 + at));
    // A function's value has its lowest bit set, to mean Thumb code.
    const thumb = (table.bytes[index * 16 + 12] & 0xf) === FUNCTION ? value & 1 : 0;
    return {
      name: names.toString("latin1", name, names.indexOf(0, name)),
      address: value - thumb,
      size,
    };
  });
}
