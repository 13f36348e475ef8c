/**
 * The canvas: the newest frame, seen through the camera.
 *
 * The camera never waits for the worker. It moves over the cells that it has, which reach a little
 * past the canvas, and asks for those of its new place.
 */

import { byId, setText } from "../shell/dom.js";
import { Camera } from "./camera.js";
import { Cells } from "./cells.js";
import { game } from "./games.js";
import { Painter } from "./painter.js";
import { Shape } from "./shape.js";
import { footprint, overlap } from "./views.js";

/**
 * @typedef {import("./views.js").Cell} Cell
 * @typedef {import("./views.js").Point} Point
 * @typedef {import("./painter.js").Scene} Scene
 */

/** How far past the canvas the cells are fetched. */
const OVERSCAN_PX = 64;
/** The most dots that a frame should have. A dense screen gets fewer than one for each pixel. */
const MAX_DOTS = 3_000_000;

const compact = new Intl.NumberFormat(undefined, { notation: "compact" });
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  canvas = byId("canvas", HTMLCanvasElement);
  camera = new Camera();
  brushSize = 1;
  /** Whether the camera keeps the live cells of the plane in view. */
  follows = false;
  /** @type {import("./views.js").Block | null} */
  selection = null;
  #engine;
  #painter = new Painter(this.canvas, this.camera);
  /** @type {Shape | null} */
  #shape = null;
  /** @type {Omit<Scene, "shape"> | undefined} */
  #scene;
  #tick = -1n;
  /** @type {import("./views.js").Block | null} The box around the live cells of the plane. */
  #live = null;
  /** @type {Cell | null} The cell under the pointer. */
  #pointer = null;
  #hasBrush = false;
  #scheduled = false;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {import("./views.js").View} view
   */
  constructor(engine, view) {
    this.#engine = engine;
    this.setView(view);
    new ResizeObserver(() => {
      this.setView(this.camera.view);
      this.#draw();
    }).observe(this.canvas);
    new MutationObserver(() => this.redraw()).observe(document.documentElement, {
      attributeFilter: ["data-theme"],
    });
  }

  /** @param {import("./views.js").View} view */
  setView(view) {
    const { clientWidth, clientHeight } = this.canvas;
    this.camera.frame(clientWidth, clientHeight, view, this.#shape?.bounds ?? null);
    this.redraw();
  }

  /**
   * @param {import("./engine.js").Description} description
   * @param {import("./views.js").View} view
   */
  describe({ grid, spans }, view) {
    this.#shape = grid && new Shape(grid, spans);
    this.setView(view);
  }

  /** @param {import("./engine.js").Frame} frame */
  show({ status, window, cells, floating, live }) {
    const [before, tick] = [this.#scene, BigInt(status.tick)];
    const trace = { 0: before?.fading, 1: before?.cells }[Number(tick - this.#tick)];
    // Only as time passes: the view must hold still under a stroke.
    if (this.follows && live && tick !== this.#tick) this.camera.follow(live, game.closeUp);
    [this.#tick, this.#live] = [tick, live];
    this.#scene = {
      cells: new Cells(window, cells),
      fading: status.running && !reducedMotion.matches ? trace : null,
      floating: floating && { block: floating.block, cells: new Cells(window, floating.cells) },
    };
    this.redraw();
  }

  /** @param {Cell | null} cell */
  hover(cell, hasBrush = true) {
    if (String(cell) !== String(this.#pointer) || hasBrush !== this.#hasBrush) this.redraw();
    [this.#pointer, this.#hasBrush] = [cell, hasBrush];
  }

  /** @param {Cell} cell */
  has(cell) {
    return this.#shape?.has(cell) ?? true;
  }

  /** @param {Cell} cell One that is on the canvas. */
  isAlive(cell) {
    return this.#scene?.cells.get(cell) ?? false;
  }

  /**
   * The cells that the brush passes over along a line.
   * @param {Point} from
   * @param {Point} to
   */
  sweep(from, to) {
    const [du, dv] = [to[0] - from[0], to[1] - from[1]];
    const spacing = Math.max(1, this.brushSize / 2) / 4;
    const steps = Math.ceil(Math.hypot(du, dv) / spacing) || 1;
    /** @type {Map<string, Cell>} */
    const cells = new Map();
    for (let step = 0; step <= steps; step++) {
      const along = step / steps;
      const under = this.camera.view.cellAt([from[0] + du * along, from[1] + dv * along]);
      for (const cell of this.#under(under)) cells.set(String(cell), cell);
    }
    return [...cells.values()];
  }

  redraw() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.#draw();
    });
  }

  /**
   * What the canvas shows of the cells, without the brush or the selection.
   * @returns {Promise<Blob | null>}
   */
  photograph() {
    if (this.#scene) this.#painter.draw({ shape: this.#shape, cells: this.#scene.cells });
    this.redraw();
    return new Promise((resolve) => this.canvas.toBlob(resolve));
  }

  #draw() {
    // First, so that the worker makes the next frame while this one is drawn.
    this.#engine.watch(this.#window(), this.follows);
    if (!this.#scene) return;
    const cell = this.#hasBrush && this.camera.scale >= 1 && this.#pointer;
    const brush = cell ? this.#under(cell) : [];
    this.#painter.draw({ ...this.#scene, shape: this.#shape, selection: this.selection, brush });
    this.#showWhereabouts();
  }

  #showWhereabouts() {
    const [live, seen, { scale }] = [this.#live, this.camera.visible(), this.camera];
    byId("find").hidden = !live || overlap(live, seen);
    const place = this.#pointer && this.has(this.#pointer) && this.#pointer;
    const notes = [
      place && `x ${place[0].toLocaleString()}   y ${place[1].toLocaleString()}`,
      scale <= 1 / 2 && `1 pixel = ${compact.format(1 / scale)} cells`,
    ];
    setText("place-note", notes.filter(Boolean).join("   ·   "));
  }

  /** @returns {import("./cells.js").Window} */
  #window() {
    const { scale, view } = this.camera;
    const block = this.camera.visible(OVERSCAN_PX);
    const cells = (block.right - block.left) * (block.bottom - block.top);
    // No dot is smaller than a pixel, or it could fall between two and vanish.
    const side = Math.max(
      1 / (scale * devicePixelRatio * view.pitch[0]),
      Math.sqrt(cells / MAX_DOTS),
    );
    const shrink = Math.max(0, Math.ceil(Math.log2(side)));
    const [left, top] = [block.left, block.top].map((start) => Math.floor(start / 2 ** shrink));
    const [right, bottom] = [block.right, block.bottom].map((end) => Math.ceil(end / 2 ** shrink));
    return { left, top, width: right - left, height: bottom - top, shrink };
  }

  /** @param {Cell} cell */
  #under(cell) {
    return footprint(this.camera.view, cell, this.brushSize).filter((one) => this.has(one));
  }
}
