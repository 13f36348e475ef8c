/** Painting, the selection, and what floats over the field until it is placed. */

import { byId, onPress, reveal, setText } from "../shell/dom.js";
import { announce, complain, toast } from "../shell/notices.js";
import { copyText } from "./clipboard.js";

/**
 * @typedef {import("./views.js").Block} Block
 * @typedef {import("./views.js").Point} Point
 */

/** Farther out than this many pixels to a cell, a stroke could not be seen. */
const PAINTS_FROM = 1 / 4;
/** A mouse that rests this long is aiming, and not on its way to a button. */
const AIM_MS = 200;
/** How long a copy that was made ready is good for. */
const READY_MS = 3000;

export class Editor {
  /** What was last cut or copied here, as RLE. */
  copied = "";
  isFloating = false;
  /** Called when another block is selected, or none. */
  onSelect = () => {};
  #world;
  /** Where what floats was last meant to be, and where and when a mouse last carried it. */
  #aim = { cell: [0, 0], carried: [0, 0], at: 0 };
  /** @type {{text: string, at: number} | undefined} A copy that was made ready for a press. */
  #ready;

  /** @param {import("./world.js").World} world */
  constructor(world) {
    this.#world = world;
    const { engine, stage } = world;
    engine.on("frame", ({ status }) => this.#showFloating(status.floating));
    engine.on("described", () => this.select(null));
    onPress({
      "select-all": () => this.#selectAll().catch(complain),
      copy: () => this.#copy().catch(complain),
      cut: () => this.#copy().then(() => this.#erase(), complain),
      delete: () => this.#erase(),
      deselect: () => this.select(null),
      turn: () => engine.tell("turn"),
      flip: () => engine.tell("flip"),
      place: () => engine.tell("place").then((isDone) => isDone && announce("Placed.")),
      "place-alone": () => world.replace("placeAlone"),
      discard: () => engine.tell("discard"),
    });
    if (!navigator.clipboard) {
      // The old way of copying must have its text at the press itself, so it is fetched as that begins.
      const prepare = () =>
        this.#text().then(
          (text) => (this.#ready = { text, at: performance.now() }),
          () => {},
        );
      for (const id of ["copy", "cut"]) byId(id).addEventListener("pointerdown", prepare);
      addEventListener("keydown", ({ key }) => key === "Meta" && stage.selection && prepare());
      engine.on("asked", () => (this.#ready = undefined));
    }
  }

  /** Whether cells are large enough to paint. If not, says so. */
  mayPaint() {
    const isClose = this.#world.stage.camera.scale >= PAINTS_FROM;
    if (!isClose) toast("Zoom in to draw.");
    return isClose;
  }

  /**
   * Drags the brush along a line. The stroke goes on until `endStroke` or `cancelStroke` is sent.
   * @param {Point} from
   * @param {Point} to
   * @param {boolean} alive
   */
  paint(from, to, alive) {
    const cells = this.#world.stage.sweep(from, to);
    if (cells.length > 0) this.#world.engine.tell("paint", { cells, alive });
  }

  /** @param {Block | null} block */
  select(block) {
    const { stage } = this.#world;
    if (block !== stage.selection) this.onSelect();
    stage.selection = block;
    stage.redraw();
    byId("selection").hidden = !block;
    if (!block) return;
    const sides = [block.right - block.left, block.bottom - block.top];
    setText("selection-size", sides.map((side) => side.toLocaleString()).join(" × "));
  }

  async #selectAll() {
    const { value: live } = await this.#world.engine.ask("bounds");
    if (!live) throw new Error("there are no live cells to select");
    this.select(live);
    reveal(this.#world.stage.canvas);
  }

  /** The selection as a pattern file, or with none all the cells. */
  async #text() {
    const { bytes } = await this.#world.engine.ask("copy", this.#world.stage.selection);
    return new TextDecoder().decode(bytes);
  }

  async #copy() {
    const ready = this.#ready;
    const text = ready && performance.now() < ready.at + READY_MS ? ready.text : this.#text();
    const isShared = copyText(text).then(
      () => true,
      () => false,
    );
    this.copied = await text;
    toast((await isShared) ? "Copied." : "Copied for this page only: the browser allows no more.");
  }

  #erase() {
    const { engine, stage } = this.#world;
    if (stage.selection) engine.tell("erase", stage.selection);
    this.select(null);
  }

  /**
   * Lets a pattern file's cells float in the middle of the canvas. Fails with the cause.
   * @param {Uint8Array} file
   */
  async float(file) {
    const { engine, stage } = this.#world;
    const cell = stage.camera.cellAt();
    const { value: warnings } = await engine.ask("float", cell, file);
    this.#aim = { cell, carried: cell, at: 0 };
    if (warnings.length > 0) toast(warnings.join(" "));
    this.select(null);
    this.#showFloating(true);
    reveal(stage.canvas);
    stage.canvas.focus({ preventScroll: true });
    announce("Ready to place. Arrow keys move it, R turns, F flips, Enter places, Escape cancels.");
  }

  /** @param {import("./views.js").Cell} cell For the middle of what floats. */
  moveFloating(cell) {
    this.#aim = { cell, carried: cell, at: 0 };
    this.#world.engine.tell("moveFloating", cell);
  }

  /**
   * Moves what floats with a mouse that is up.
   * @param {import("./views.js").Cell} cell
   * @param {number} at The time.
   */
  carry(cell, at) {
    const aim = this.#aim;
    this.#aim = { cell: at - aim.at > AIM_MS ? aim.carried : aim.cell, carried: cell, at };
    this.#world.engine.tell("moveFloating", cell);
  }

  /** Leaves what floats where the mouse last rested, as that goes off to a button. */
  putDown() {
    this.moveFloating(/** @type {import("./views.js").Cell} */ (this.#aim.cell));
  }

  /** @param {boolean} isFloating */
  #showFloating(isFloating) {
    this.isFloating = isFloating;
    byId("floating").hidden = !isFloating;
  }
}
