/** The exported site's first page. */

import { thumbnail } from "../field/thumbnail.js";
import { cubes, footprint, squares } from "../field/views.js";
import { byId } from "../shell/dom.js";
import { keepOffline } from "../shell/workers.js";

/** @type {import("../field/views.js").Cell[]} */
// prettier-ignore
const GLIDER = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
/** @type {import("../field/views.js").Cell[]} A cell of each. */
// prettier-ignore
const CUBES = [[0, 0], [3, -1], [3, 1], [6, -2], [6, 0], [6, 2]];

const pile = CUBES.flatMap((cell) => footprint(cubes, cell, 2));
byId("life-picture").append(thumbnail(GLIDER, squares, 0));
byId("trilife-picture").append(thumbnail(pile, cubes, 0));
keepOffline();
