/** The 2048 page. */

import { linkToRoom } from "../shell/masthead.js";
import { showWaiting } from "../shell/notices.js";
import { remember } from "../shell/storage.js";
import { Chat } from "./chat.js";
import { showClosed, showNoRoom } from "./closed.js";
import { offerEarlierGames, showOffer } from "./earlier.js";
import { Game } from "./game.js";
import { listenForSlides } from "./input.js";
import { listenForName, showPlayers } from "./players.js";
import { recallName } from "./saves.js";
import { Seat } from "./seat.js";
import { offerInvitation } from "./share.js";

/** @param {string} room */
function play(room) {
  let me = 0;
  let isFirstState = true;
  const game = new Game((event, body) => seat.send(event, body));
  const chat = new Chat((text) => seat.send("chat", { text }));
  /** @type {Seat} */
  const seat = new Seat(room, {
    joined(player, history, isBack) {
      me = player;
      if (isBack) game.rejoined();
      chat.replace(history);
      remember("room", room, "sessionStorage");
      linkToRoom();
    },
    state(state) {
      game.show(state, me);
      showPlayers(state, me);
      if (isFirstState) offerEarlierGames(room);
      isFirstState = false;
      showOffer(state);
    },
    chat: (line) => chat.add(line),
    waiting: showWaiting,
    unseated: (refusal) => showClosed(room, refusal),
  });

  listenForSlides((direction) => game.slide(direction));
  listenForName(recallName(), (name) => seat.rename(name));
  offerInvitation(room);
}

/** The room that the address names, without the punctuation of the message that it came in. */
function readRoom() {
  const given = new URLSearchParams(location.search).get("game");
  const room = given?.match(/^[^a-z0-9]*([a-z0-9]{16})(?![a-z0-9])/i)?.[1] ?? given;
  if (room !== given) history.replaceState(null, "", `?game=${room}`);
  return room;
}

const room = readRoom();
if (room) play(room);
else showNoRoom();
