/** Works out which tile went where from the boards before and after a move. */

/**
 * @typedef {[x: number, y: number]} Place
 * @typedef {{to: Place, from: Place[]}} Arrival A slide has one source, a merge more, a spawn none.
 */

/**
 * The board's lines, each starting at the wall that the tiles slide toward.
 * @param {number} size
 * @param {import("./protocol.js").Direction} direction
 * @returns {Place[][]}
 */
function lines(size, direction) {
  const along = [...Array(size).keys()];
  const fromWall = direction === "left" || direction === "up" ? along : [...along].reverse();
  const across = direction === "left" || direction === "right";
  return along.map((line) => fromWall.map((step) => (across ? [step, line] : [line, step])));
}

/**
 * Tiles keep their order, and a merge keeps their sum. So under either merge rule, each tile of a
 * line is made of the next old tiles that add up to it, and a tile left over is the new one.
 * @param {number[][]} before
 * @param {number[][]} after
 * @param {import("./protocol.js").Direction} direction
 * @returns {Arrival[] | null} Null if no such move leads from one board to the other.
 */
export function traceSlides(before, after, direction) {
  const arrivals = [];
  for (const line of lines(after.length, direction)) {
    const waiting = line.filter(([x, y]) => before[y][x] > 0);
    for (const to of line.filter(([x, y]) => after[y][x] > 0)) {
      let missing = after[to[1]][to[0]];
      let count = 0;
      while (missing > 0 && count < waiting.length) {
        const [x, y] = waiting[count++];
        missing -= before[y][x];
      }
      if (count > 0 && missing !== 0) return null;
      arrivals.push({ to, from: waiting.splice(0, count) });
    }
    if (waiting.length > 0) return null;
  }
  return arrivals;
}
