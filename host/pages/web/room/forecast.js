/**
 * The board as it will be once the host has played this player's moves, but for the tiles that it
 * will add. It is worked out afresh from each state, so with no move under way it is the host's.
 */

import { Module } from "../core/module.js";
import { Board } from "./board.js";

/**
 * @typedef {import("./protocol.js").Direction} Direction
 * @typedef {import("./protocol.js").State} State
 */

/**
 * Whether a key press moves the board at once. A player who is alone wins every vote.
 * @param {State} state
 */
const playsAtOnce = ({ mode, players }) => mode === "first-come" || players === 1;

export class Forecast {
  #board = new Board();
  /** @type {Module | undefined} */
  #rules;
  /** @type {State | undefined} */
  #state;
  /** @type {Direction[]} */
  #pressed = [];
  /** The tiles on show. */
  #tiles = Array(4).fill([0, 0, 0, 0]);

  constructor() {
    this.#board.deal(this.#tiles);
    Module.compile("room").then(
      (compiled) => {
        this.#rules = new Module(compiled);
        if (this.#state) this.show(this.#state, this.#pressed);
      },
      // Without the rules, each move shows when the host answers.
      console.warn,
    );
  }

  /**
   * @param {State} state
   * @param {Direction[]} pressed The moves or votes that it does not hold yet.
   */
  show(state, pressed) {
    const [before, wasAhead] = [this.#state, this.#tiles !== this.#state?.board];
    [this.#state, this.#pressed] = [state, pressed];
    this.#tiles = this.#slide(state.board, playsAtOnce(state) ? pressed : []);
    if (before?.restarts !== state.restarts) {
      this.#board.deal(this.#tiles);
    } else if (state === before) {
      this.#board.show(this.#tiles, pressed.at(-1));
    } else {
      const isOneMoveOn = !wasAhead && state.moves === before.moves + 1;
      this.#board.show(this.#tiles, isOneMoveOn ? state.last?.direction : undefined);
    }
  }

  /**
   * Whether the tiles on show are known to have nowhere to go that way.
   * @param {Direction} direction
   */
  isBlocked(direction) {
    if (!this.#rules || !this.#state) return false;
    return String(this.#slide(this.#tiles, [direction])) === String(this.#tiles);
  }

  /** @param {Direction} direction */
  bump(direction) {
    this.#board.bump(direction);
  }

  /**
   * @param {number[][]} board
   * @param {Direction[]} directions
   * @returns {number[][]}
   */
  #slide(board, directions) {
    if (!this.#rules || directions.length === 0) return board;
    return this.#rules.call("slide", { board, merge: this.#state?.merge, directions }).value;
  }
}
