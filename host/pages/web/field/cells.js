/**
 * @typedef {object} Window A rectangle of dots. A dot stands for a square of cells, 2^shrink to a
 *   side, and is set if any of them lives.
 * @property {number} left In dots, as are the next three.
 * @property {number} top
 * @property {number} width
 * @property {number} height
 * @property {number} shrink
 */

/** A window's dots as the core packs them: each row starts on a 32-bit word, lowest bit first. */
export class Cells {
  #words;
  #stride;

  /**
   * @param {Window} window
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  constructor(window, bytes) {
    this.window = window;
    this.#words = new Int32Array(bytes.buffer);
    this.#stride = Math.ceil(window.width / 32);
  }

  /**
   * Whether the dot that holds this cell is set.
   * @param {import("./views.js").Cell} cell
   */
  get(cell) {
    const { left, top, width, shrink } = this.window;
    const [x, y] = cell.map((place, axis) => Math.floor(place / 2 ** shrink) - [left, top][axis]);
    return x >= 0 && x < width && ((this.#words[y * this.#stride + (x >> 5)] >> x) & 1) === 1;
  }

  /** @param {(column: number, row: number) => void} visit Counts from the window's corner. */
  forEachAlive(visit) {
    const [words, stride] = [this.#words, this.#stride];
    for (let row = 0; row < this.window.height; row++) {
      for (let word = 0; word < stride; word++) {
        // `bits & -bits` is the lowest set bit, and `bits & (bits - 1)` the others.
        for (let bits = words[row * stride + word]; bits; bits &= bits - 1) {
          visit(32 * word + 31 - Math.clz32(bits & -bits), row);
        }
      }
    }
  }
}
