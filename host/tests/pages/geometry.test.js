// The pages' arithmetic, which needs no browser.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { cubes, flat, footprint, hexagons, squares } from "../../pages/web/field/views.js";
import { traceSlides } from "../../pages/web/room/slides.js";

const patch = Array.from({ length: 144 }, (_, index) => [
  (index % 12) - 6,
  Math.floor(index / 12) - 6,
]);

test("a point just inside any corner of a cell is in that cell", () => {
  for (const view of [squares, hexagons, flat]) {
    for (const cell of patch) {
      const centre = view.centre(...cell);
      for (const corner of view.corners(...cell)) {
        const inside = corner.map((value, axis) => 0.99 * value + 0.01 * centre[axis]);
        assert.deepEqual(view.cellAt(inside), cell);
      }
    }
  }
});

test("a brush of 2 is the cube under it: a top, a left face and a right face", () => {
  for (const [x, y] of patch) {
    const cube = footprint(cubes, [x + 6, y + 2], 2);
    assert.ok(cube.some((cell) => String(cell) === String([x + 6, y + 2])));
    // Turned, rows run across the screen and columns down it.
    assert.deepEqual(
      cube.map((cell) => cubes.shade(...cell)),
      [0, 1, 1, 0, 2, 2],
    );
  }
});

test("each tile is traced to the tiles that made it, under either merge rule", async () => {
  const vectors = new URL("../../../core/tests/vectors/2048.json", import.meta.url);
  const lines = JSON.parse(await readFile(vectors, "utf8"));
  assert.ok(lines.length > 0);
  const alone = (line) => [line, ...Array(line.length - 1).fill(line.map(() => 0))];
  for (const vector of lines) {
    for (const rule of ["cascade", "classic"]) {
      const [before, after] = [vector.line, vector[rule].right];
      const arrivals = traceSlides(alone(before), alone(after), "right");
      const rebuilt = after.map(() => 0);
      for (const { to, from } of arrivals) for (const [x] of from) rebuilt[to[0]] += before[x];
      assert.deepEqual(rebuilt, after);
    }
  }
});

test("a tile with no source is the spawn, and an unrelated board is not traced", () => {
  const before = [
    [2, 0],
    [2, 0],
  ];
  assert.deepEqual(
    traceSlides(
      before,
      [
        [2, 0],
        [4, 0],
      ],
      "down",
    ),
    [
      {
        to: [0, 1],
        from: [
          [0, 1],
          [0, 0],
        ],
      },
      { to: [0, 0], from: [] },
    ],
  );
  assert.equal(
    traceSlides(
      before,
      [
        [0, 0],
        [8, 0],
      ],
      "down",
    ),
    null,
  );
  assert.equal(
    traceSlides(
      before,
      [
        [0, 2],
        [0, 2],
      ],
      "down",
    ),
    null,
  );
});
