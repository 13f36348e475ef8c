/** A small picture of a pattern. */

import { createSvg } from "../shell/dom.js";

/**
 * @param {import("./views.js").Cell[]} cells
 * @param {import("./views.js").View} view
 * @param {number} leastHeight In cells' sides, so that a small pattern is not blown up.
 */
export function thumbnail(cells, view, leastHeight = 7) {
  /** @param {import("./views.js").Cell} cell */
  const outline = (cell) => view.corners(...cell).map(([u, v]) => (view.turned ? [v, u] : [u, v]));
  const corners = cells.flatMap(outline);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const places = corners.map((corner) => corner[axis]).sort((a, b) => a - b);
    return [places[0] ?? 0, places.at(-1) ?? 0];
  });
  const height = Math.max(bottom - top + 1, leastHeight);

  const paths = view.inks.map((ink, shade) => {
    const shaded = cells.filter((cell) => view.shade(...cell) === shade);
    const path = createSvg("path", { d: shaded.map((cell) => `M${outline(cell)}z`).join("") });
    path.style.fill = `var(${ink})`;
    return path;
  });
  const viewBox = [left - 0.5, (top + bottom - height) / 2, right - left + 1, height].join(" ");
  return createSvg("svg", { viewBox, "aria-hidden": "true" }, ...paths);
}
