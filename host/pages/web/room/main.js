/** The 2048 page. */

import { byId } from "../shell/dom.js";
import { linkToRoom } from "../shell/masthead.js";
import { showWaiting } from "../shell/notices.js";
import { remember } from "../shell/storage.js";
import { Chat } from "./chat.js";
import { showClosed, showNoRoom } from "./closed.js";
import { offerEarlierGames, offerOwnBoard, showOffer } from "./earlier.js";
import { Game } from "./game.js";
import { listenForSlides } from "./input.js";
import { listenForName, showPlayers } from "./players.js";
import { Progress } from "./progress.js";
import { recallName } from "./saves.js";
import { Seat } from "./seat.js";
import { offerInvitation } from "./share.js";

/** @param {string} room */
function play(room) {
  let me = 0;
  /** @type {import("./protocol.js").State | undefined} */
  let shown;
  const progress = new Progress();
  const game = new Game((event, body) => seat.send(event, body));
  const chat = new Chat((text) => seat.send("chat", { text }));
  /** @type {Seat} */
  const seat = new Seat(room, {
    joined(welcome, isBack) {
      me = welcome.player;
      progress.joined(welcome.origin);
      if (isBack) game.rejoined();
      chat.replace(welcome.chat);
      remember("room", room, "sessionStorage");
      linkToRoom();
    },
    state(state) {
      const { best, replaced } = progress.record(state, me);
      game.show(state, me, best);
      showPlayers(state, me);
      if (replaced || state.restarts !== shown?.restarts) offerEarlierGames(room);
      if (replaced && !shown) offerOwnBoard(replaced, state.restarts > 0);
      showOffer(state);
      shown = state;
    },
    ahead: (state, pressed) => game.showAhead(state, pressed),
    chat: (line) => chat.add(line),
    missed: (lines) => chat.addGap(lines),
    waiting: showWaiting,
    unseated: (refusal, undelivered) => showClosed(room, refusal, undelivered),
  });

  byId("toast").addEventListener("click", () => (byId("toast").hidden = true));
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
