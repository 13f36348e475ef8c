import { BasePeripheral } from "rp2040js";

/** A peripheral whose registers hold what was written, unless they are given other behaviour. */
export class Registers extends BasePeripheral {
  /** @type {Map<number, number>} */
  values = new Map();

  /**
   * @param {Record<number, (stored: number) => number>} reads by offset
   * @param {Record<number, (value: number) => void>} writes by offset
   */
  constructor(reads = {}, writes = {}) {
    super(/** @type {any} */ (undefined), "");
    this.reads = reads;
    this.writes = writes;
  }

  /** @param {number} offset */
  readUint32(offset) {
    const stored = this.values.get(offset) ?? 0;
    return (this.reads[offset]?.(stored) ?? stored) >>> 0;
  }

  /** @param {number} offset @param {number} value */
  writeUint32(offset, value) {
    this.values.set(offset, value);
    this.writes[offset]?.(value);
  }
}
