/** The ways back to a game that this browser has saved. */

import { button, byId, create } from "../shell/dom.js";
import { complain } from "../shell/notices.js";
import { Socket } from "../shell/socket.js";
import { replaceSave, saves } from "./saves.js";

/** @typedef {import("./saves.js").Save} Save */

/**
 * The room in which a saved game goes on: its own if that is still open, or else the one that the
 * host gives to all who continue it.
 * @param {Save} save
 * @returns {Promise<string>}
 */
async function findRoom({ room, board, score, merge, mode }) {
  const setup = { board, score, merge, mode, continues: room || undefined };
  /** @type {Socket | undefined} */
  let socket;
  const created = new Promise((resolve, reject) => {
    socket = new Socket("/2048", {
      connected: () => socket?.ask("create", setup).then(resolve, reject),
      disconnected: () => reject(new Error("the host cannot be reached")),
      events: {},
    });
  });
  return (await created.finally(() => socket?.close())).room;
}

/**
 * @param {string} label
 * @param {Save} save
 */
export function continueButton(label, save) {
  const action = button(label, async () => {
    action.disabled = true;
    try {
      const room = await findRoom(save);
      if (room !== save.room) carryOver(save, room);
      location.replace(`?game=${room}`);
    } catch (error) {
      action.disabled = false;
      complain(/** @type {Error} */ (error));
    }
  });
  return action;
}

/**
 * Files a save under its new room too, unless the game has already got further there. The old room
 * keeps its copy, so that its link still leads on.
 * @param {Save} save
 * @param {string} room
 */
function carryOver(save, room) {
  const isBehind = saves().some((other) => other.room === room && other.score > save.score);
  const carried = isBehind ? [] : [{ ...save, room, moves: 0, restarts: 0, continued: "" }];
  replaceSave(save, ...carried, ...(save.room ? [{ ...save, continued: room }] : []));
}

/**
 * Lists the unfinished games, and readies the newest for `showOffer`.
 * @param {string} room The one that is open.
 */
export function offerEarlierGames(room) {
  /** @param {Save} save */
  const isPlayed = (save) => save.score > 0 || Number(save.moves) > 0;
  const games = saves().filter(
    (it) => it.room !== room && !it.over && !it.continued && isPlayed(it),
  );
  const rows = games.map((save) => {
    const row = continueButton(`${save.score.toLocaleString()} points`, save);
    const [size, tile] = [save.board.length, Math.max(...save.board.flat())];
    row.title = `A ${size}×${size} board whose largest tile is ${tile}`;
    row.append(" ", create("span", "note", `${size}×${size} · ${tile}`));
    return row;
  });
  byId("earlier-games").replaceChildren(...rows);
  byId("earlier").hidden = games.length === 0;
  if (games.length > 0) byId("offer").append(continueButton("Continue last game", games[0]));
}

/**
 * Shows the newest under the board, to someone who is alone in a room that has not begun.
 * @param {import("./protocol.js").State} state
 */
export function showOffer({ moves, score, restarts, players, votes }) {
  const isUntouched = moves + score + restarts === 0 && players === 1 && !votes;
  byId("offer").hidden = !isUntouched || byId("earlier").hidden;
}
