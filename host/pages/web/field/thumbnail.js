/** A small picture of a pattern. */

import { blockAround, cornersOf, cubes, squares } from "./views.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {import("./views.js").Cell[]} cells
 * @param {string} lattice
 * @param {number} leastHeight In cells' sides, so that a small pattern is not blown up.
 */
export function thumbnail(cells, lattice, leastHeight = 7) {
  const view = lattice === "triangle" ? cubes : squares;
  /** @param {import("./views.js").Point} point */
  const onScreen = ([u, v]) => (view.turned ? [v, u] : [u, v]);
  const [[left, top], , [right, bottom]] = cornersOf(view, blockAround(cells)).map(onScreen);
  const height = Math.max(bottom - top + 1, leastHeight);

  const picture = document.createElementNS(SVG, "svg");
  const box = [left - 0.5, (top + bottom - height) / 2, right - left + 1, height];
  picture.setAttribute("viewBox", box.join(" "));
  picture.ariaHidden = "true";
  view.inks.forEach((ink, shade) => {
    const outlines = cells
      .filter((cell) => view.shade(...cell) === shade)
      .map((cell) => `M${view.corners(...cell).map(onScreen)}z`);
    const path = picture.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", outlines.join(""));
    path.style.fill = `var(${ink})`;
  });
  return picture;
}
