/** Follows a room's game, to save its board and to count the points of this player's own moves. */

import {
  bestScore,
  isPlayed,
  isUnderWay,
  lastBoard,
  replaceSave,
  saves,
  setAside,
} from "./saves.js";

/**
 * @typedef {import("./protocol.js").Origin} Origin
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

/**
 * Every move adds to this, also one that scores nothing.
 * @param {{board: number[][]}} game
 */
const tileSum = ({ board }) => board.flat().reduce((sum, tile) => sum + tile, 0);

/**
 * Whether a room has the game of a save, as it was or further on.
 * @param {Save} save
 * @param {State} state
 * @param {Origin} [origin]
 */
function isSameGame(save, state, origin) {
  if (origin && save.began !== origin.version) {
    // The save is from before this room, whose moves and restarts count from 0.
    const isAlike = state.restarts === 0 && state.size === save.board.length;
    return isAlike && origin.score >= save.score && tileSum(origin) >= tileSum(save);
  }
  const isAtMostUndone = state.moves + 1 >= (save.moves ?? Infinity);
  const isRestarted = (save.restarts ?? state.restarts) !== state.restarts;
  return !isRestarted && (state.score >= save.score || isAtMostUndone);
}

export class Progress {
  /** @type {Save | undefined} */
  #last;
  /** @type {Origin | undefined} */
  #origin;
  /** The player's own points before the last move, for an undo. */
  #ownBefore = Infinity;

  /**
   * The room may have another game by now, so the next state is compared with the save.
   * @param {Origin} [origin]
   */
  joined(origin) {
    [this.#last, this.#origin] = [undefined, origin];
  }

  /**
   * Takes note of a state. Gives the best score, and any unfinished game that the state has
   * replaced, which is now among the earlier ones.
   * @param {State} state
   * @param {number} me
   */
  record(state, me) {
    const { room, board, score, merge, mode, over, moves, restarts } = state;
    let before = this.#last ?? lastBoard(room);
    const replaced =
      before && !isSameGame(before, state, this.#origin) ? setAside(before) : undefined;
    if (!before || replaced) before = this.#takeBack(state);
    let own = 0;
    if (before) {
      own = before.own ?? before.score;
      if (score < before.score) own = Math.min(own, this.#ownBefore, score);
      if (moves !== before.moves) this.#ownBefore = own;
      if (score > before.score && isOwnWork(before, state, me)) own += score - before.score;
    }
    const began = this.#origin?.version;
    const save = { room, board, score, merge, mode, over, moves, restarts, own, began };
    if (JSON.stringify(save) !== JSON.stringify(this.#last)) {
      // A board that nobody has played is not worth a place.
      replaceSave(save, ...(isPlayed(save) ? [save] : []));
    }
    this.#last = save;
    const best = bestScore(state, own);
    return { best, replaced: replaced && isUnderWay(replaced) ? replaced : undefined };
  }

  /**
   * The save that was set aside when this game was restarted, if the restart has been undone.
   * @param {State} state
   */
  #takeBack(state) {
    const save = saves().find(
      (it) => it.replacedIn === state.room && isSameGame(it, state, this.#origin),
    );
    if (save) replaceSave(save);
    this.#ownBefore = Infinity;
    return save;
  }
}
