/**
 * The ways to see cells: squares, hexagons, flat triangles and cubes.
 *
 * A view lays the cells on a plane whose unit is a cell's side. On it, u runs along a row and v
 * from one row to the next.
 *
 * @typedef {[x: number, y: number]} Cell
 * @typedef {[u: number, v: number]} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Block Of cells, ends excluded.
 *
 * @typedef {object} View
 * @property {Point} pitch From one column to the next, and from one row to the next.
 * @property {(x: number, y: number) => Point} at Where the line before a column meets the one above a
 *   row, were the cells boxes of equal area.
 * @property {boolean} turned Whether u runs down the screen and v across it.
 * @property {string[]} inks The style sheet's colour for a live cell of each shade.
 * @property {string[]} deadInks The same for dead cells. With none, the lattice's lines are drawn.
 * @property {(x: number, y: number) => number} shade
 * @property {(x: number, y: number) => Point[]} corners
 * @property {(x: number, y: number) => Point} centre
 * @property {(point: Point) => Cell} cellAt
 * @property {(cell: Cell, size: number) => {centre: Point, radius: number}} brush
 */

/** The height of a triangle. */
const RISE = Math.sqrt(3) / 2;

/** @type {(value: number, period: number) => number} Never negative. */
export const modulo = (value, period) => ((value % period) + period) % period;

/** The columns and rows after which cubes repeat, and so the look of any view. */
export const [COLUMNS, ROWS] = [6, 2];

/** @type {View} */
export const squares = {
  pitch: [1, 1],
  at: (x, y) => [x, y],
  turned: false,
  inks: ["--cell"],
  deadInks: [],
  shade: () => 0,
  corners: (x, y) => [
    [x, y],
    [x + 1, y],
    [x + 1, y + 1],
    [x, y + 1],
  ],
  centre: (x, y) => [x + 0.5, y + 0.5],
  cellAt: ([u, v]) => [Math.floor(u), Math.floor(v)],
  brush([x, y], size) {
    // A brush of even width is centred on a corner.
    const offset = size % 2 ? 0.5 : 1;
    return { centre: [x + offset, y + offset], radius: size / 2 };
  },
};

/** @type {Point[]} From a hexagon's centre to its corners, a little short to leave a gap. */
const SPOKES = [0, 1, 2, 3, 4, 5].map((sixth) => {
  const angle = (sixth * Math.PI) / 3;
  return [0.54 * Math.sin(angle), 0.54 * Math.cos(angle)];
});

/**
 * For hexagonal rules. Each row lies half a cell left of the one above, so that the two neighbours
 * which those rules leave out no longer touch.
 * @type {View}
 */
export const hexagons = {
  ...squares,
  pitch: [1, RISE],
  at: (x, y) => [x - y / 2, y * RISE],
  corners(x, y) {
    const [u, v] = hexagons.centre(x, y);
    return SPOKES.map(([du, dv]) => [u + du, v + dv]);
  },
  centre: (x, y) => hexagons.at(x + 0.5, y + 0.5),
  cellAt([u, v]) {
    // The nearest centre is in one of two rows.
    const above = Math.floor(v / RISE - 0.5);
    const [one, other] = [above, above + 1].map((y) => {
      /** @type {Cell} */
      const cell = [Math.floor(u + (y + 0.5) / 2), y];
      const centre = hexagons.centre(...cell);
      return { cell, distance: Math.hypot(u - centre[0], v - centre[1]) };
    });
    return (one.distance < other.distance ? one : other).cell;
  },
  brush: (cell, size) => ({ centre: hexagons.centre(...cell), radius: size / 2 + 0.01 }),
};

/** @type {(x: number, y: number) => boolean} */
const pointsUp = (x, y) => ((x + y) & 1) === 0;

/** @type {View} */
export const flat = {
  pitch: [0.5, RISE],
  at: (x, y) => [x / 2 + 1 / 4, y * RISE],
  turned: false,
  inks: ["--up", "--down"],
  deadInks: [],
  shade: (x, y) => (pointsUp(x, y) ? 0 : 1),
  corners(x, y) {
    const [apex, base] = pointsUp(x, y) ? [y, y + 1] : [y + 1, y];
    return [
      [x / 2, base * RISE],
      [(x + 1) / 2, apex * RISE],
      [(x + 2) / 2, base * RISE],
    ];
  },
  centre: (x, y) => [(x + 1) / 2, (y + (pointsUp(x, y) ? 2 : 1) / 3) * RISE],
  cellAt([u, v]) {
    // Each half-unit of a row is split by one slanted edge, between cells x − 1 and x.
    const [x, y] = [Math.floor(2 * u), Math.floor(v / RISE)];
    const depth = v / RISE - y;
    const edge = pointsUp(x, y) ? 1 - depth : depth;
    return [2 * u - x >= edge ? x : x - 1, y];
  },
  brush([x, y], size) {
    if (size === 1) return { centre: flat.centre(x, y), radius: 0.1 };
    // Centred on the corner where the cell's cube has its middle, so that size 2 is that cube.
    const corner = modulo(2 - x, 3);
    return { centre: flat.corners(x, y)[corner], radius: 0.6 * (size - 1) };
  },
};

/**
 * Turned so that a triangle that points up points left, six triangles make an upright cube:
 *
 *         y=0 y=1
 *     x=0   ◀ ▶     top
 *     x=1   ▶ ◀     left and right faces
 *     x=2   ◀ ▶
 *
 * The next cube down the screen starts six columns on, and its neighbours three.
 */
const FACES = [0, 1, 1, 0, 2, 2];

/** @type {View} */
export const cubes = {
  ...flat,
  turned: true,
  inks: ["--top", "--left", "--right"],
  deadInks: ["--dead-top", "--dead-left", "--dead-right"],
  shade: (x, y) => FACES[modulo(x + (COLUMNS / ROWS) * (y & 1), COLUMNS)],
};

/**
 * The cells under a brush, whether or not they are in the field.
 * @param {View} view
 * @param {Cell} cell
 * @param {number} size
 * @returns {Cell[]}
 */
export function footprint(view, cell, size) {
  const { centre, radius } = view.brush(cell, size);
  const [across, down] = view.pitch.map((pitch) => Math.ceil(radius / pitch) + 2);
  /** @type {Cell[]} */
  const cells = [];
  for (let y = cell[1] - down; y <= cell[1] + down; y++) {
    for (let x = cell[0] - across; x <= cell[0] + across; x++) {
      const [u, v] = view.centre(x, y);
      if (Math.hypot(u - centre[0], v - centre[1]) <= radius) cells.push([x, y]);
    }
  }
  return cells;
}

/**
 * A block's outline.
 * @param {View} view
 * @param {Block} block
 */
export const cornersOf = (view, { left, top, right, bottom }) => [
  view.at(left, top),
  view.at(right, top),
  view.at(right, bottom),
  view.at(left, bottom),
];

/**
 * The smallest block that has all of these cells.
 * @param {Cell[]} cells
 * @returns {Block}
 */
export function blockAround(cells) {
  const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, right: Math.max(...xs) + 1, bottom: Math.max(...ys) + 1 };
}

/** @type {(a: Block, b: Block) => boolean} */
export const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
