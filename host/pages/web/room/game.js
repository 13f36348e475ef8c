/** The game as its room's state describes it, and the controls that change it. */

import { button, byId, Choice, create, reveal } from "../shell/dom.js";
import { announce, complain, toast } from "../shell/notices.js";
import { Forecast } from "./forecast.js";
import { tellNews } from "./news.js";
import { Overlay } from "./overlay.js";
import { Votes } from "./votes.js";

/**
 * @typedef {import("./protocol.js").Direction} Direction
 * @typedef {import("./protocol.js").State} State
 */

/** How long a win stays on show while play goes on. */
const WIN_MS = 3000;
/** How long a question takes no yes, since the second tap of a double one may fall on it. */
const READING_MS = 600;

const MERGE_NOTES = {
  cascade: "Merges chain within a move: 4 2 2, slid right, makes 8.",
  classic: "A tile merges once a move: 4 2 2, slid right, makes 4 4.",
};

/**
 * @param {State} state
 * @param {number} me
 * @returns {(Node | string)[]}
 */
function describeLastMove({ last, movedBy, moverName, mode }, me) {
  if (!last) return [mode === "first-come" ? "Slide to begin" : "Vote for a direction"];
  if (movedBy === "vote") return [create("bdi", "", "The vote"), ` went ${last.direction}`];
  const name = movedBy === "autoplay" ? "Autoplay" : last.player === me ? "You" : moverName;
  return [create("bdi", "", name ?? "Someone"), ` moved ${last.direction}`];
}

export class Game {
  #send;
  #forecast = new Forecast();
  #votes = new Votes();
  #mode = new Choice("mode", (mode) => this.#command("mode", { mode }));
  #size = new Choice("size", (size) => this.#restart({ size: Number(size) }));
  #merge = new Choice("merge", (merge) => this.#restart({ merge }));
  /** @type {State | undefined} */
  #state;
  #overlay = new Overlay();
  /** Whether an undo led to the board on show. */
  #undone = false;
  /** Whether the seat has just been retaken. */
  #isBack = false;
  #readingTimer = 0;

  /** @param {(event: string, body?: object) => Promise<void>} send */
  constructor(send) {
    this.#send = send;
    byId("undo").addEventListener("click", () => this.#command("undo"));
    byId("restart").addEventListener("click", () => this.#restart());
    byId("autoplay").addEventListener("click", () =>
      this.#command("autoplay", { on: !this.#state?.autoplay }),
    );
  }

  /** Notes that the next state is the first since the seat was retaken. */
  rejoined() {
    this.#isBack = true;
  }

  /**
   * Even a move that looks blocked is sent: the host's board may have a tile that this one lacks.
   * @param {Direction} direction
   */
  slide(direction) {
    const isBlocked = this.#forecast.isBlocked(direction);
    if (isBlocked) this.#forecast.bump(direction);
    this.#send("move", { direction }).then(
      () => this.#votes.markCounted(direction),
      (refusal) => {
        if (refusal.code !== "no_move") return complain(refusal);
        if (!isBlocked) this.#forecast.bump(direction);
        announce(`Nothing can move ${direction}.`);
      },
    );
  }

  /**
   * Shows the tiles, and the player's vote, without waiting for the host.
   * @param {State} state
   * @param {Direction[]} pressed The moves or votes that it does not hold yet.
   */
  showAhead(state, pressed) {
    this.#forecast.show(state, pressed);
    const votes = state.mode === "first-come" ? [] : pressed;
    this.#votes.markSent(votes.findLast((direction) => !this.#forecast.isBlocked(direction)));
  }

  /**
   * @param {State} state
   * @param {number} me
   * @param {number} best
   */
  show(state, me, best) {
    const before = this.#state;
    this.#state = state;
    const sameGame = before?.restarts === state.restarts;
    const changed = !sameGame || String(state.board) !== String(before.board);

    this.#votes.show(state);
    byId("score").textContent = state.score.toLocaleString();
    byId("won").hidden = !state.won;
    byId("best").textContent = best.toLocaleString();
    const digits = Math.max(best, state.score).toLocaleString().length;
    byId("scores").style.setProperty("--digits", String(digits));
    if (changed) this.#undone = sameGame && state.moves < before.moves;
    byId("last").replaceChildren(...(this.#undone ? ["Move undone"] : describeLastMove(state, me)));
    this.#showControls(state, state.owner === me);
    if (before) tellNews(before, state, me);
    if (this.#isBack && state.autoplayInterrupted) this.#command("autoplay", { on: true });
    else if (state.autoplayInterrupted && before?.autoplay) toast("Autoplay has stopped.");
    this.#isBack = false;

    const points = `${state.score.toLocaleString()} points`;
    if (state.over) this.#showGameOver(state, state.owner === me, points);
    else if (sameGame && state.won && !before.won) this.#showWin(points);
    else if (!sameGame || !state.won) this.#overlay.hide();
    else if (changed) this.#overlay.hideOnceSeen();

    if (changed && !this.#overlay.isShown && !state.autoplay) {
      const why = state.lastVotes ? ` ${byId("why").textContent}.` : "";
      announce(`${byId("last").textContent}.${why} ${points}.`);
    } else if (state.votes && !before?.votes) {
      announce(`A vote is open for ${Math.round(state.windowMs / 1000)} seconds.`);
    }
  }

  /**
   * @param {State} state
   * @param {boolean} isOwner
   */
  #showControls(state, isOwner) {
    this.#mode.show(state.mode, isOwner);
    this.#size.show(String(state.size), isOwner);
    this.#merge.show(state.merge, isOwner);
    byId("merge-note").textContent = MERGE_NOTES[state.merge];
    byId("undo", HTMLButtonElement).disabled = !isOwner || !state.canUndo;
    byId("restart", HTMLButtonElement).disabled = !isOwner;
    byId("autoplay", HTMLButtonElement).disabled = state.over;
    byId("autoplay").setAttribute("aria-pressed", String(state.autoplay));
    byId("owner-note").hidden = isOwner;
  }

  /**
   * @param {State} state
   * @param {boolean} isOwner
   * @param {string} points
   */
  #showGameOver({ won, canUndo }, isOwner, points) {
    const title = won ? "Won, and over" : "Game over";
    if (!isOwner) {
      const own = button("Start my own room", () => location.assign("./"));
      this.#overlay.show(title, `${points}. The room’s owner can start again.`, [own]);
      return;
    }
    const actions = [button("New game", () => this.#restart(), "primary")];
    if (canUndo) actions.push(button("Undo", () => this.#command("undo")));
    this.#overlay.show(title, `No moves left. ${points}.`, actions);
  }

  /** @param {string} points */
  #showWin(points) {
    const goOn = button("Keep going", () => this.#overlay.hide(), "primary");
    this.#overlay.show("2048!", `You won, with ${points}.`, [goOn], WIN_MS);
  }

  /**
   * Starts a new game, asking first if that would throw one away.
   * @param {{size?: number, merge?: string}} [change]
   */
  #restart(change) {
    const restart = () => this.#send("restart", change).then(() => reveal(byId("board")), complain);
    if (!this.#state || this.#state.over || this.#state.score === 0) {
      restart();
    } else {
      const yes = byId("confirm-restart", HTMLButtonElement);
      yes.onclick = restart;
      yes.disabled = true;
      clearTimeout(this.#readingTimer);
      this.#readingTimer = setTimeout(() => (yes.disabled = false), READING_MS);
      byId("confirm", HTMLDialogElement).showModal();
    }
  }

  /**
   * @param {string} event
   * @param {object} [body]
   */
  #command(event, body) {
    this.#send(event, body).catch(complain);
  }
}
