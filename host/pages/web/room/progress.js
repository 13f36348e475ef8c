/** Follows a room's game, to save its board and to count the points of this player's own moves. */

import { bestScore, lastBoard, replaceSave } from "./saves.js";

/**
 * @typedef {import("./protocol.js").State} State
 * @typedef {import("./saves.js").Save} Save
 */

/**
 * Whether this player made every move between two boards. States can be missed, and each names only
 * its last mover.
 * @param {Save} before
 * @param {State} state
 * @param {number} me
 */
function isOwnWork(before, { last, movedBy, moves, players, autoplay }, me) {
  const isAlone = players === 1;
  const madeLast = last?.player === me || (movedBy === "vote" && isAlone);
  return madeLast && (moves - 1 === before.moves || (isAlone && !autoplay));
}

export class Progress {
  /** @type {Save | undefined} */
  #last;
  /** The player's own points before the last move, for an undo. */
  #ownBefore = Infinity;

  /** The room may have another game by now, so the next state is compared with the save. */
  rejoined() {
    this.#last = undefined;
  }

  /**
   * Takes note of a state, and gives the best score.
   * @param {State} state
   * @param {number} me
   */
  record(state, me) {
    const { room, board, score, merge, mode, over, moves, restarts } = state;
    const before = this.#last ?? this.#recover(state);
    let own = 0;
    if (before && (before.restarts ?? restarts) === restarts) {
      own = before.own ?? before.score;
      if (score < before.score) own = Math.min(own, this.#ownBefore, score);
      if (moves !== before.moves) this.#ownBefore = own;
      if (score > before.score && isOwnWork(before, state, me)) own += score - before.score;
    }
    const save = { room, board, score, merge, mode, over, moves, restarts, own };
    if (JSON.stringify(save) !== JSON.stringify(this.#last)) {
      // A board that nobody has played is not worth a place.
      replaceSave(save, ...(moves > 0 || score > 0 ? [save] : []));
    }
    this.#last = save;
    return bestScore(state, own);
  }

  /**
   * The save from which the room's game has gone on. If the room now has a lesser game, because a
   * friend restarted it or continued from an older board, the save is set aside instead.
   * @param {State} state
   */
  #recover(state) {
    const save = lastBoard(state.room);
    if (!save || save.score <= state.score || save.moves === state.moves + 1) return save;
    replaceSave(save, ...(save.over ? [] : [{ ...save, room: "" }]));
    return undefined;
  }
}
