/** How the Life and Trilife pages differ, and what each remembers. */

import { Settings } from "../shell/storage.js";

const GAMES = {
  life: {
    lattice: "square",
    edges: "torus",
    density: 30,
    speed: 4,
    /** Pixels to a cell's side in the first soup. */
    cellSize: { phone: 7, desktop: 10 },
    /** And for a small pattern on the plane. */
    closeUp: 14,
  },
  trilife: {
    lattice: "triangle",
    edges: "hexagon",
    density: 25,
    speed: 2,
    cellSize: { phone: 14, desktop: 18 },
    closeUp: 26,
  },
};

export const name = document.documentElement.dataset.page === "trilife" ? "trilife" : "life";
export const game = GAMES[name];

export const settings = new Settings(name, {
  /** A level of the core's `Speed`. */
  speed: game.speed,
  density: game.density,
  refill: true,
  follows: false,
  tool: "draw",
  brush: 1,
  view: "cubes",
  showsIntroduction: true,
  /** The last bounded field, which the next soup gets. */
  grid: /** @type {import("./engine.js").Grid | null} */ (null),
  /** The camera, and the saved record whose world it looks at. */
  pose: /** @type {import("./camera.js").Pose | null} */ (null),
  record: "",
});
