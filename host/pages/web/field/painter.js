/** Draws a world on its canvas. */

import { Dots } from "./dots.js";
import { addPolygon, emptyCells, fillCells } from "./lattice.js";
import { COLUMNS, cornersOf, hexagons, modulo, ROWS, squares } from "./views.js";

/**
 * @typedef {import("./cells.js").Cells} Cells
 * @typedef {import("./views.js").Block} Block
 * @typedef {import("./views.js").Point} Point
 *
 * @typedef {object} Scene
 * @property {import("./shape.js").Shape | null} shape Null on the plane.
 * @property {Cells} cells
 * @property {Cells | null} [fading] The tick before, to leave a trace of.
 * @property {{cells: Cells, block: Block} | null} [floating] What is about to be pasted.
 * @property {Block | null} [selection]
 * @property {import("./views.js").Cell[]} [brush]
 */

/** From this many pixels to a side: gaps between squares, other cells as shapes, and the lattice. */
const [GAPS_FROM, SHAPES_FROM, LATTICE_FROM] = [4, 6, 7];
const AFTERGLOW = 0.16;

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

export class Painter {
  #canvas;
  #context;
  #camera;
  /** From the view's plane to the canvas's own pixels. */
  #matrix = new DOMMatrix();
  /** The empty field, which changes far less often than the cells. */
  #backdrop = document.createElement("canvas");
  /** @type {unknown[]} What the backdrop depends on. */
  #backdropKey = [];
  #dots = { cells: new Dots(), fading: new Dots(), floating: new Dots() };
  /** @type {Map<string, string>} */
  #inks = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   */
  constructor(canvas, camera) {
    this.#canvas = canvas;
    this.#context = contextOf(canvas);
    this.#camera = camera;
  }

  /** @param {Scene} scene */
  draw({ shape, cells, fading, floating, selection, brush = [] }) {
    const { scale, view } = this.#camera;
    const context = this.#context;
    const [width, height] = [this.#camera.width, this.#camera.height].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    if (width === 0 || height === 0) return;
    if (width !== this.#canvas.width || height !== this.#canvas.height) {
      for (const canvas of [this.#canvas, this.#backdrop]) Object.assign(canvas, { width, height });
    }
    this.#matrix = new DOMMatrix().scale(devicePixelRatio).multiply(this.#camera.matrix());

    context.reset();
    this.#drawEmpty(shape);
    // Among shaded triangles, a trace would only read as one more shade.
    if (fading && scale >= GAPS_FROM && view.inks.length === 1) {
      context.globalAlpha = AFTERGLOW;
      this.#drawCells(fading, view.inks, this.#dots.fading);
      context.globalAlpha = 1;
    }
    this.#drawCells(cells, view.inks, this.#dots.cells);
    if (floating) this.#drawCells(floating.cells, ["--floating"], this.#dots.floating);
    if (view === squares && scale >= GAPS_FROM) this.#drawGaps();
    if (shape) this.#outline([shape.outline(view)], "--rim");

    const marked = floating?.block ?? selection;
    if (marked) this.#outline([cornersOf(view, marked)], "--floating", 0.12);
    const underBrush = brush.map((cell) => view.corners(...cell));
    this.#outline(underBrush, "--muted", 0.3);
  }

  /** @param {Scene["shape"]} shape */
  #drawEmpty(shape) {
    const { scale, view } = this.#camera;
    if (view === squares || scale < LATTICE_FROM) return this.#fillField(this.#context, shape);
    const { width, height } = this.#canvas;
    const key = [`${this.#matrix} ${width} ${height} ${this.#ink("--field")}`, view, shape];
    if (key.some((part, index) => part !== this.#backdropKey[index])) {
      this.#backdropKey = key;
      const context = contextOf(this.#backdrop);
      context.reset();
      this.#fillField(context, shape);
      const names = view.deadInks.length > 0 ? view.deadInks : ["--lattice"];
      const colours = names.map((name) => this.#ink(name));
      // The field's path stays where it is, and the tile is laid from the nearby origin.
      context.setTransform(this.#nearby().matrix);
      context.fillStyle = emptyCells(view, scale * devicePixelRatio, colours);
      context.fill();
    }
    this.#context.drawImage(this.#backdrop, 0, 0);
  }

  /**
   * Leaves the field's outline as the context's path.
   * @param {CanvasRenderingContext2D} context
   * @param {Scene["shape"]} shape
   */
  #fillField(context, shape) {
    const { width, height } = this.#canvas;
    if (shape) {
      context.fillStyle = this.#ink("--outside");
      context.fillRect(0, 0, width, height);
      addPolygon(context, this.#project(shape.outline(this.#camera.view)));
    } else {
      context.rect(0, 0, width, height);
    }
    context.fillStyle = this.#ink("--field");
    context.fill();
  }

  /**
   * @param {Cells} cells
   * @param {string[]} inks
   * @param {Dots} dots
   */
  #drawCells(cells, inks, dots) {
    const { scale, view } = this.#camera;
    const context = this.#context;
    const colours = inks.map((name) => this.#ink(name));
    if (view === squares || scale < SHAPES_FROM || cells.window.shrink > 0) {
      return dots.draw(context, this.#matrix, view, cells, colours);
    }
    const { origin, matrix } = this.#nearby();
    const { left, top, right, bottom } = this.#camera.visible();
    context.setTransform(matrix);
    fillCells(context, view, colours, (add) =>
      cells.forEachAlive((column, row) => {
        const [x, y] = [cells.window.left + column, cells.window.top + row];
        if (x >= left && x < right && y >= top && y < bottom) add(x - origin[0], y - origin[1]);
      }),
    );
    context.resetTransform();
  }

  /** Lines over the squares, which are the lattice where cells are dead and gaps where they live. */
  #drawGaps() {
    const context = this.#context;
    const { left, top, right, bottom } = this.#camera.visible();
    const { a: scale, e, f } = this.#matrix;
    const [x, y] = [e, f].map((start) => (/** @type {number} */ line) => {
      return Math.round(start + scale * line);
    });
    const thickness = Math.max(1, Math.floor(devicePixelRatio));
    context.fillStyle = this.#ink(this.#camera.scale >= LATTICE_FROM ? "--lattice" : "--field");
    for (let line = left; line < right; line++) {
      context.fillRect(x(line), y(top), thickness, y(bottom) - y(top));
    }
    for (let line = top; line < bottom; line++) {
      context.fillRect(x(left), y(line), x(right) - x(left), thickness);
    }
  }

  /**
   * @param {Point[][]} polygons
   * @param {string} ink
   */
  #outline(polygons, ink, fill = 0) {
    const context = this.#context;
    context.beginPath();
    for (const corners of polygons) addPolygon(context, this.#project(corners));
    context.fillStyle = context.strokeStyle = this.#ink(ink);
    context.lineWidth = devicePixelRatio;
    context.stroke();
    context.globalAlpha = fill;
    if (fill > 0) context.fill();
    context.globalAlpha = 1;
  }

  /**
   * @param {Point[]} points On the view's plane.
   * @returns {Point[]}
   */
  #project(points) {
    const { a, b, c, d, e, f } = this.#matrix;
    return points.map(([u, v]) => [a * u + c * v + e, b * u + d * v + f]);
  }

  /**
   * A cell near the view that is shaped and shaded as (0, 0) is, and the matrix that counts from it.
   * A canvas has too few digits to count from the middle of the plane.
   */
  #nearby() {
    const { view } = this.#camera;
    const [x, y] = this.#camera.cellAt();
    const origin = [x - modulo(x, COLUMNS), y - modulo(y, ROWS)];
    const skew = view === hexagons ? origin[1] / 2 : 0;
    const [u, v] = [origin[0] * view.pitch[0] - skew, origin[1] * view.pitch[1]];
    return { origin, matrix: this.#matrix.translate(u, v) };
  }

  /** @param {string} name A custom property, which only a real one turns into `rgb(…)`. */
  #ink(name) {
    const key = document.documentElement.dataset.theme + name;
    if (!this.#inks.has(key)) {
      this.#canvas.style.color = `var(${name})`;
      this.#inks.set(key, getComputedStyle(this.#canvas).color);
    }
    return /** @type {string} */ (this.#inks.get(key));
  }
}
