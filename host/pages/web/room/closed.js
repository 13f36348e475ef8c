/** What stands in for a room that cannot be played: why, and the ways on. */

import { button, byId } from "../shell/dom.js";
import { sentence } from "../shell/notices.js";
import { Board } from "./board.js";
import { keepDraft } from "./chat.js";
import { continueButton, findSequel } from "./earlier.js";
import { lastBoard } from "./saves.js";

/** Shown in place of a last board. */
const EMBLEM = [
  [0, 0, 0, 2],
  [0, 0, 4, 8],
  [0, 16, 32, 64],
  [128, 256, 512, 1024],
];

/**
 * @param {string} title
 * @param {string} text
 * @param {HTMLButtonElement[]} actions The first is the one to suggest.
 * @param {number[][]} [board]
 */
function show(title, text, actions, board) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("room").hidden = byId("toast").hidden = true;
  byId("closed").hidden = false;
  new Board("closed-").deal(board ?? EMBLEM);
  byId("closed-board").ariaHidden = String(!board);
  byId("closed-title").textContent = title;
  byId("closed-text").textContent = text;
  actions[0].className = "primary";
  byId("closed-actions").replaceChildren(...actions);
  byId("closed-title").focus();
}

const newGame = () => button("New game", () => location.assign("./"));
const tryAgain = (label = "Try again") => button(label, () => location.reload());

/**
 * Says what the room never got. A message waits in the chat of the next.
 * @param {import("./seat.js").Command[]} commands
 */
function showUndelivered(commands) {
  const moves = commands.filter(({ event }) => event === "move").length;
  const texts = commands.flatMap(({ body }) => body.text ?? []);
  const lost = [
    ...(moves > 0 ? [moves === 1 ? "last move" : `last ${moves} moves`] : []),
    ...texts.map((text) => `message “${text}”`),
  ];
  byId("undelivered").hidden = lost.length === 0;
  byId("undelivered").textContent = `Your ${lost.join(" and your ")} did not get through.`;
  keepDraft(texts);
}

/**
 * @param {string} room
 * @param {import("../shell/socket.js").Refusal} refusal
 * @param {import("./seat.js").Command[]} undelivered
 */
export async function showClosed(room, refusal, undelivered) {
  showUndelivered(undelivered);
  const first = lastBoard(room);
  const save = (first?.continued && lastBoard(first.continued)) || first;
  const ended = "This game has ended";
  // With no board of their own to choose, and nothing to be told, a player goes where the game is.
  const isFree = refusal.code === "ended" && (!save || save.over) && byId("undelivered").hidden;
  const sequel = isFree && (await findSequel(room));
  if (sequel) {
    location.replace(`?game=${sequel}`);
  } else if (refusal.code === "not_joined") {
    const text = "Your seat has moved to another tab.";
    show("Playing elsewhere", text, [tryAgain("Play here"), newGame()], save?.board);
  } else if (refusal.code !== "ended") {
    show("Cannot join this game", sentence(refusal), [tryAgain(), newGame()]);
  } else if (!save) {
    show(ended, "A room closes when its last player leaves.", [newGame()]);
  } else if (save.over) {
    show(ended, `The final score was ${save.score.toLocaleString()}.`, [newGame()], save.board);
  } else {
    const text = `Your last board is still here, with ${save.score.toLocaleString()} points. Everyone who continues it meets in the same room.`;
    show(ended, text, [continueButton("Continue from this board", save), newGame()], save.board);
  }
}

/** For a page that the host served without a room, because it could not make one. */
export function showNoRoom() {
  const text = "The host is full, or cannot save games at the moment.";
  show("No room just now", text, [tryAgain()]);
}
