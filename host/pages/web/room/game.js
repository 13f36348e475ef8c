/** The game as its room's state describes it, and the controls that change it. */

import { button, byId, Choice, create, reveal } from "../shell/dom.js";
import { announce, complain, toast } from "../shell/notices.js";
import { Board } from "./board.js";
import { Overlay } from "./overlay.js";
import { describeNews } from "./news.js";
import { Progress } from "./progress.js";
import { Votes } from "./votes.js";

/** @typedef {import("./protocol.js").State} State */

/** How long a win stays on show while play goes on. */
const WIN_MS = 3000;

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
  #board = new Board();
  #votes = new Votes();
  #mode = new Choice("mode", (mode) => this.#command("mode", { mode }));
  #size = new Choice("size", (size) => this.#restart({ size: Number(size) }));
  #merge = new Choice("merge", (merge) => this.#restart({ merge }));
  /** @type {State | undefined} */
  #state;
  #overlay = new Overlay();
  #progress = new Progress();
  /** Whether an undo led to the board on show. */
  #undone = false;
  /** Whether the seat has just been retaken. */
  #isBack = false;

  /** @param {(event: string, body?: object) => Promise<void>} send */
  constructor(send) {
    this.#send = send;
    this.#board.show(Array(4).fill([0, 0, 0, 0]));
    byId("undo").addEventListener("click", () => this.#command("undo"));
    byId("restart").addEventListener("click", () => this.#restart());
    byId("autoplay").addEventListener("click", () =>
      this.#command("autoplay", { on: !this.#state?.autoplay }),
    );
  }

  /** Notes that the next state is the first since the seat was retaken. */
  rejoined() {
    this.#isBack = true;
    this.#progress.rejoined();
  }

  /** @param {import("./protocol.js").Direction} direction */
  slide(direction) {
    this.#send("move", { direction }).then(
      () => this.#votes.markMine(direction),
      (refusal) => {
        if (refusal.code !== "no_move") return complain(refusal);
        this.#board.bump(direction);
        announce(`Nothing can move ${direction}.`);
      },
    );
  }

  /**
   * @param {State} state
   * @param {number} me
   */
  show(state, me) {
    const before = this.#state;
    this.#state = state;
    const sameGame = before?.restarts === state.restarts;
    const oneMoveOn = sameGame && state.moves === before.moves + 1;
    const changed = !sameGame || String(state.board) !== String(before.board);

    this.#board.show(state.board, oneMoveOn ? state.last?.direction : undefined);
    this.#votes.show(state);
    byId("score").textContent = state.score.toLocaleString();
    byId("won").hidden = !state.won;
    const best = this.#progress.record(state, me);
    byId("best").textContent = best.toLocaleString();
    const digits = Math.max(best, state.score).toLocaleString().length;
    byId("scores").style.setProperty("--digits", String(digits));
    if (changed) this.#undone = sameGame && state.moves < before.moves;
    byId("last").replaceChildren(...(this.#undone ? ["Move undone"] : describeLastMove(state, me)));
    this.#showControls(state, state.owner === me);
    const news = before && describeNews(before, state, me);
    if (news) toast(news);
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
      byId("confirm-restart").onclick = restart;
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
