/** Cells as shapes, and the empty lattice behind them. All in the coordinates of the view's plane. */

import { COLUMNS, flat, ROWS } from "./views.js";

/**
 * @typedef {import("./views.js").View} View
 * @typedef {CanvasRenderingContext2D} Context
 */

/**
 * @param {CanvasPath} path
 * @param {import("./views.js").Point[]} corners
 */
export function addPolygon(path, corners) {
  path.moveTo(...corners[corners.length - 1]);
  for (const corner of corners) path.lineTo(...corner);
}

/**
 * One path for each shade, so that no seam shows between the two halves of a cube's face.
 * @param {Context} context
 * @param {View} view
 * @param {string[]} colours For each shade.
 * @param {(add: (x: number, y: number) => void) => void} enumerate
 */
export function fillCells(context, view, colours, enumerate) {
  const paths = colours.map(() => new Path2D());
  enumerate((x, y) => addPolygon(paths[view.shade(x, y) % paths.length], view.corners(x, y)));
  paths.forEach((path, shade) => {
    context.fillStyle = colours[shade];
    context.fill(path);
  });
}

/**
 * Empty triangles and hexagons repeat every six columns and two rows, so one tile covers any field.
 * @param {View} view
 * @param {number} scale Device pixels to a cell's side.
 * @param {string[]} colours The shades of dead cubes, or the one colour of the lattice.
 */
export function emptyCells(view, scale, colours) {
  const period = [COLUMNS * view.pitch[0], ROWS * view.pitch[1]];
  const [width, height] = period.map((length) => Math.ceil(length * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const tile = /** @type {Context} */ (canvas.getContext("2d"));
  tile.scale(width / period[0], height / period[1]);
  /** @param {(x: number, y: number) => void} add With the cells that overhang from outside. */
  const enumerate = (add) => {
    for (let x = -2; x < 8; x++) for (let y = -1; y < 3; y++) add(x, y);
  };
  if (view === flat) {
    enumerate((x, y) => addPolygon(tile, view.corners(x, y)));
    Object.assign(tile, { strokeStyle: colours[0], lineWidth: devicePixelRatio / scale });
    tile.stroke();
  } else {
    fillCells(tile, view, colours, enumerate);
  }
  const pattern = /** @type {CanvasPattern} */ (tile.createPattern(canvas, "repeat"));
  pattern.setTransform({ a: period[0] / width, d: period[1] / height });
  return pattern;
}
