/** What this browser keeps of its games: a name, best scores, and the last board of each game. */

import { toast } from "../shell/notices.js";
import { recall, recallText, remember } from "../shell/storage.js";

/** Of the games that are over or go on in another room. One that could be continued always stays. */
const ENDED_KEPT = 20;

/**
 * @typedef {import("./protocol.js").State} State
 *
 * @typedef {object} Extras What an older save may lack.
 * @property {number} [moves]
 * @property {number} [restarts]
 * @property {number} [own] How many of the points this player's own moves made.
 * @property {number} [began] In a room that continues a game, its origin's version. That tells apart
 *   the rooms that have had its id.
 * @property {string} [continued] The room in which its game has gone on, if another.
 * @property {string} [replacedIn] The room in which another game took its place.
 *
 * @typedef {Pick<State, "room" | "board" | "score" | "merge" | "mode" | "over"> & Extras} Save
 *   Its room is empty once it has been set aside.
 */

/** The tab's name, which starts as the last one chosen in this browser. Empty if there is none. */
export function recallName() {
  const name = recallText("name", "sessionStorage") ?? recallText("name") ?? "";
  remember("name", name, "sessionStorage");
  return name;
}

/** @param {string} name */
export function rememberName(name) {
  remember("name", name, "sessionStorage");
  remember("name", name || null);
}

/** @returns {Save[]} Newest first. */
export function saves() {
  const stored = recall("boards");
  /** @param {any} save */
  const isWhole = (save) =>
    Array.isArray(save?.board) && save.board.every(Array.isArray) && Number.isFinite(save.score);
  return Array.isArray(stored) ? stored.filter(isWhole) : [];
}

/** @param {Pick<Save, "score" | "moves">} game */
export const isPlayed = ({ score, moves }) => score > 0 || Number(moves) > 0;

/** @param {Pick<Save, "score" | "moves" | "over">} game */
export const isUnderWay = (game) => isPlayed(game) && !game.over;

/** @param {Save} save */
export const canContinue = (save) => isUnderWay(save) && !save.continued;

/** @param {string} room */
export const lastBoard = (room) => saves().find((save) => save.room === room);

/**
 * Takes one save out, and puts others in as the newest.
 * @param {Save | undefined} old
 * @param {Save[]} fresh
 */
export function replaceSave(old, ...fresh) {
  /** @param {Save} save */
  const isReplaced = ({ room, board }) =>
    [old, ...fresh].some(
      (save) => save?.room === room && (room !== "" || String(save.board) === String(board)),
    );
  let room = ENDED_KEPT;
  const all = [...fresh, ...saves().filter((save) => !isReplaced(save))];
  const kept = all.filter((save) => canContinue(save) || room-- > 0);
  if (remember("boards", kept) === "full") {
    toast("The browser’s storage is full, so this board is kept only while its room lasts.");
  }
}

/**
 * Keeps a game apart from its room, which has another now.
 * @param {Save} save
 * @returns {Save}
 */
export function setAside(save) {
  const aside = { ...save, room: "", replacedIn: save.room };
  // In one write, so that a full storage keeps the save. Another tab may have set it aside already.
  replaceSave(save, ...(isPlayed(save) ? [aside] : []));
  return aside;
}

/**
 * Records some points, and gives the best so far for their size and merge rule.
 * @param {State} state
 * @param {number} points
 */
export function bestScore({ size, merge }, points) {
  const key = `best.${size}.${merge}`;
  const best = Number(recall(key)) || 0;
  if (points > best) remember(key, points);
  return Math.max(points, best);
}
