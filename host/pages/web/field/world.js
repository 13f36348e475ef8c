/** The world as the page knows it: the worker that runs it, the stage that shows it, and its news. */

import { reveal } from "../shell/dom.js";
import { toast } from "../shell/notices.js";
import { Engine } from "./engine.js";
import { game, settings } from "./games.js";
import { Stage } from "./stage.js";
import { cubes, flat, hexagons, squares } from "./views.js";

export class World {
  engine = new Engine(game.lattice);
  /** @type {import("./engine.js").Description | undefined} */
  description;
  /** @type {import("./engine.js").Status | undefined} */
  status;
  stage = new Stage(this.engine, this.#view());
  /** Called when the player chooses another view. */
  onView = () => {};

  constructor() {
    this.engine.on("described", (description) => {
      const before = this.description;
      this.description = description;
      this.stage.describe(description, this.#view());
      if (description.grid) settings.change({ grid: description.grid });
      // Its cells may lie anywhere now, as after undoing a load.
      const place = (/** @type {typeof description} */ { grid, name, hexagonal }) =>
        JSON.stringify([grid?.width, grid?.height, name, hexagonal]);
      if (before && place(before) !== place(description)) this.fit();
    });
    this.engine.on("frame", (frame) => {
      this.status = frame.status;
      this.stage.show(frame);
    });
    this.configure({});
  }

  #view() {
    if (game.lattice === "triangle") return settings.values.view === "flat" ? flat : cubes;
    return this.description?.hexagonal ? hexagons : squares;
  }

  /** @param {string} view */
  setView(view) {
    settings.change({ view });
    this.stage.setView(this.#view());
    this.onView();
    reveal(this.stage.canvas);
  }

  /** @param {Partial<{speed: number, density: number, refill: boolean}>} changes */
  configure(changes) {
    settings.change(changes);
    const { speed, density, refill } = settings.values;
    this.engine.tell("settings", { speed, density, refill });
  }

  /** The field for a soup: the last bounded one, or at first the one that fills the canvas. */
  soupGrid() {
    const { camera } = this.stage;
    const cellSize = game.cellSize[camera.width < 600 ? "phone" : "desktop"];
    return settings.values.grid ?? { ...camera.sizeFor(cellSize, game.edges), edges: game.edges };
  }

  async fit() {
    const { value: live } = await this.engine.ask("bounds");
    this.stage.camera.fit(live, game.closeUp);
    this.stage.redraw();
  }

  /**
   * Asks for other cells in place of those that are there, and shows them.
   * @param {string} request
   * @param {unknown} [body]
   */
  async replace(request, body) {
    if (await this.engine.tell(request, body)) await this.#showAfresh();
  }

  /**
   * Opens a pattern file. Fails with the cause, and then nothing has changed.
   * @param {Uint8Array} file
   * @param {string | null} [name] For a file that does not give its own. Pasted text has null, and
   *   counts as the player's work.
   */
  async open(file, name = "") {
    const { value: warnings } = await this.engine.ask("open", name, file);
    if (warnings.length > 0) toast(warnings.join(" "));
    await this.#showAfresh();
  }

  async #showAfresh() {
    await this.fit();
    reveal(this.stage.canvas);
  }
}
