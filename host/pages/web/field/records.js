/** A saved field: what its record holds, and how the core takes that back. */

/**
 * @typedef {object} History Version 3.
 * @property {3} version
 * @property {Uint8Array} index The core's. It names the record's parts.
 * @property {boolean} [running]
 * @property {string} [visit] The visit to the page that saved it.
 * @property {number} [answered] How many of that visit's requests it has the effects of.
 *
 * @typedef {object} Files Version 2.
 * @property {undefined} [version]
 * @property {Uint8Array} world A pattern file.
 * @property {Uint8Array | null} [start] Another: where the run began, unless it is still there.
 * @property {boolean} [canStepBack] Whether only ticks lie between the two.
 * @property {boolean} [soup]
 * @property {boolean} [running]
 *
 * @typedef {History | Files} Content
 * @typedef {{id: string, content: Content, parts: Map<number, Uint8Array>}} SavedField
 */

export const VERSION = 3;
/** The requests that take the place of the history. Nothing is this tab's work just after one. */
export const BEGINNINGS = ["restore", "migrate", "begin"];

/** @param {Uint8Array[]} pieces */
function joined(pieces) {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

/**
 * @param {import("../core/module.js").Module} core
 * @param {SavedField} record
 */
export function restore(core, { content, parts }) {
  if (content.version) {
    const lengths = [...parts].map(([name, { length }]) => [name, length]);
    return core.call("restore", lengths, joined([...parts.values(), content.index]));
  }
  const { world, canStepBack = false, soup = false } = content;
  const start = content.start ?? new Uint8Array();
  const body = { startLength: start.length, canStepBack, soup };
  return core.call("migrateRun", body, joined([start, world]));
}
