/** The ways back to a game that this browser has saved. */

import { button, byId, create } from "../shell/dom.js";
import { complain } from "../shell/notices.js";
import { Socket } from "../shell/socket.js";
import { canContinue, lastBoard, replaceSave, saves, setAside } from "./saves.js";

/** @typedef {import("./saves.js").Save} Save */

/**
 * Asks the host for a room, on a connection of its own.
 * @param {"create" | "find"} event
 * @param {object} body
 * @returns {Promise<string>}
 */
async function askForRoom(event, body) {
  /** @type {Socket | undefined} */
  let socket;
  const answered = new Promise((resolve, reject) => {
    socket = new Socket("/2048", {
      connected: () => socket?.ask(event, body).then(resolve, reject),
      disconnected: () => reject(new Error("the host cannot be reached")),
      events: {},
    });
  });
  return (await answered.finally(() => socket?.close())).room;
}

/**
 * The room in which others are playing on with the game of one that has ended, if they are.
 * @param {string} room
 */
export const findSequel = (room) => askForRoom("find", { room }).catch(() => undefined);

/**
 * @param {string} label
 * @param {Save} save
 */
export function continueButton(label, save) {
  const action = button(label, async () => {
    action.disabled = true;
    try {
      const { board, score, merge, mode } = save;
      const continues = save.room || undefined;
      const room = await askForRoom("create", { board, score, merge, mode, continues });
      if (room !== save.room) carryOver(save, room);
      location.replace(`?game=${room}`);
    } catch (error) {
      action.disabled = false;
      complain(/** @type {Error} */ (error));
    }
  });
  action.type = "button";
  return action;
}

/**
 * Files a save under its new room too, unless the game has already got further there. The old room
 * keeps its copy, so that its link still leads on.
 * @param {Save} save
 * @param {string} room
 */
function carryOver(save, room) {
  const there = lastBoard(room);
  if (!there || there.score <= save.score) {
    if (there && String(there.board) !== String(save.board)) setAside(there);
    const { board, score, merge, mode, over, own } = save;
    replaceSave(undefined, { room, board, score, merge, mode, over, own, moves: 0, restarts: 0 });
  }
  replaceSave(save, ...(save.room ? [{ ...save, continued: room }] : []));
}

/**
 * Tells someone who has come back for a game that its room has another, and offers their own.
 * @param {Save} save
 * @param {boolean} wasRestarted Otherwise a friend continued it, from another board.
 */
export function offerOwnBoard(save, wasRestarted) {
  const why = wasRestarted
    ? "A new game has been started here."
    : "A friend continued this game first, from an older board.";
  const points = `${save.score.toLocaleString()} points`;
  byId("other-text").textContent = `${why} Yours, with ${points}, is kept as an earlier game.`;
  byId("other-actions").prepend(continueButton("Continue mine", save));
  byId("other", HTMLDialogElement).showModal();
}

/**
 * Lists the unfinished games, and readies the newest for `showOffer`.
 * @param {string} room The one that is open.
 */
export function offerEarlierGames(room) {
  const games = saves().filter((it) => it.room !== room && canContinue(it));
  const rows = games.map((save) => {
    const row = continueButton(`${save.score.toLocaleString()} points`, save);
    const [size, tile] = [save.board.length, Math.max(...save.board.flat())];
    row.title = `A ${size}×${size} board whose largest tile is ${tile}`;
    row.append(" ", create("span", "note", `${size}×${size} · ${tile}`));
    return row;
  });
  byId("earlier-games").replaceChildren(...rows);
  byId("earlier").hidden = games.length === 0;
  if (games.length > 0)
    byId("offer").replaceChildren(continueButton("Continue last game", games[0]));
}

/**
 * Shows the newest under the board, to someone who is alone in a room that has not begun.
 * @param {import("./protocol.js").State} state
 */
export function showOffer({ moves, score, restarts, players, votes }) {
  const isUntouched = moves + score + restarts === 0 && players === 1 && !votes;
  byId("offer").hidden = !isUntouched || byId("earlier").hidden;
}
