/** Cells as a bitmap with a pixel for each dot. Drawing it costs the same however many live. */

import { COLUMNS, modulo, ROWS } from "./views.js";

export class Dots {
  #canvas = document.createElement("canvas");
  #image = new ImageData(1, 1);
  /** @type {import("./cells.js").Cells | undefined} */
  #cells;
  #colours = "";

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {DOMMatrix} matrix From the view's plane to the context's pixels.
   * @param {import("./views.js").View} view
   * @param {import("./cells.js").Cells} cells
   * @param {string[]} colours For each shade, as `rgb(…)`.
   */
  draw(context, matrix, view, cells, colours) {
    const { left, top, width, height, shrink } = cells.window;
    if (width === 0 || height === 0) return;
    if (cells !== this.#cells || String(colours) !== this.#colours) {
      [this.#cells, this.#colours] = [cells, String(colours)];
      this.#fill(view, cells, colours);
    }

    // Multiplied here in full precision: a canvas has only 24 bits for the distance from the middle.
    const side = 2 ** shrink;
    const [origin, across, down] = [view.at(0, 0), view.at(1, 0), view.at(0, 1)];
    const axes = [...across, ...down].map((value, index) => side * (value - origin[index % 2]));
    const placed = matrix.multiply(new DOMMatrix([...axes, ...view.at(left * side, top * side)]));
    context.save();
    context.setTransform(placed);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#canvas, 0, 0, width, height, 0, 0, width, height);
    context.restore();
  }

  /**
   * @param {import("./views.js").View} view
   * @param {import("./cells.js").Cells} cells
   * @param {string[]} colours
   */
  #fill(view, cells, colours) {
    const { left, top, width, height } = cells.window;
    const { width: stride, height: rows } = this.#image;
    // Kept while it is about the right size, since the window changes with each step of a zoom.
    if (width > stride || height > rows || 4 * width * height < stride * rows) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#canvas, { width, height });
    }
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0);
    const inks = colours.map((colour) => {
      const [red, green, blue] = (colour.match(/\d+/g) ?? []).map(Number);
      return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0];
    });
    const [x, y] = [modulo(left, COLUMNS), modulo(top, ROWS)];
    const tile = Uint32Array.from({ length: COLUMNS * ROWS }, (_, index) => {
      return inks[view.shade(x + Math.floor(index / ROWS), y + (index % ROWS)) % inks.length];
    });
    const pitch = this.#image.width;
    cells.forEachAlive((column, row) => {
      pixels[row * pitch + column] = tile[ROWS * (column % COLUMNS) + (row % ROWS)];
    });
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0, 0, 0, width, height);
  }
}
