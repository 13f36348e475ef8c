/** One seat in a 2048 room, held across lost connections, with each command played exactly once. */

import { Refusal, Socket } from "../shell/socket.js";
import { recallText, remember } from "../shell/storage.js";
import { followPresence } from "./presence.js";
import { recallName, rememberName } from "./saves.js";

/**
 * @typedef {import("./protocol.js").Direction} Direction
 * @typedef {import("./protocol.js").Line} Line
 * @typedef {import("./protocol.js").Origin} Origin
 * @typedef {import("./protocol.js").State} State
 *
 * @typedef {object} Listener
 * @property {(welcome: {player: number, chat: Line[], origin?: Origin}, isBack: boolean) => void} joined
 * @property {(state: State) => void} state
 * @property {(state: State, pressed: Direction[]) => void} ahead The moves that the last state does
 *   not hold yet. It follows each state, and each change to them.
 * @property {(line: Line) => void} chat
 * @property {(lines: number) => void} missed
 * @property {(message: string | null) => void} waiting
 * @property {(refusal: Refusal, undelivered: Command[]) => void} unseated The seat is lost, or was
 *   never given.
 *
 * @typedef {object} Command
 * @property {string} event
 * @property {Record<string, any>} body
 * @property {number} seq Zero until it is first sent.
 * @property {number} round The last in which it was sent.
 * @property {boolean} isHeld Whether it, and all behind it, wait for the connection to be checked.
 * @property {boolean} isInDoubt Whether the host could not tell if it was saved.
 * @property {() => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

const RETRY_MS = 500;
const MAX_UNANSWERED = 1000;
/** The refusals that leave a command's number unused. */
const PASSING = ["rate_limited", "unavailable"];
/** The commands that throw other players' moves or votes away. These are played now or never. */
const SWEEPING = ["restart", "undo", "mode"];
/** A connection that answers within this has kept the page up to date. */
const PROMPT_MS = 1000;

/** @param {Command} command */
const isSweeping = ({ event }) => SWEEPING.includes(event);
const tooLate = () =>
  new Refusal("late", "the host could not do that in time, so nothing was changed");

export class Seat {
  #room;
  #listener;
  #socket;
  #presence;
  /** Empty for the name that the host gives. */
  #name = recallName();
  #player = 0;
  /** Kept by the tab, so that a reload retakes the seat and a second tab is a second player. */
  #token;
  #seq = 0;
  /** @type {State | undefined} */
  #state;
  /** @type {State | undefined} The last that the listener was given. */
  #shown;
  /** @type {Command[]} Those that it does not hold. */
  #ahead = [];
  /** @type {Set<Command>} In the order given. */
  #unanswered = new Set();
  /** Whether commands go out as they are given. */
  #flowing = false;
  /** Counts interruptions, so that the refusals which follow the first cause no more retries. */
  #round = 0;
  #retry = 0;
  /** @type {string | null} */
  #waitingFor = null;
  #isSlow = false;

  /**
   * @param {string} room
   * @param {Listener} listener
   */
  constructor(room, listener) {
    this.#room = room;
    this.#listener = listener;
    this.#token = recallText(`token.${room}`, "sessionStorage");
    this.#socket = new Socket("/2048", {
      connected: () => this.#join(),
      disconnected: () => {
        this.#interrupt();
        this.#wait("Reconnecting…");
      },
      slow: (isSlow) => {
        this.#isSlow = isSlow;
        this.#wait(this.#waitingFor);
      },
      idle: () => document.hidden || this.#socket.ask("sync").catch(() => {}),
      events: {
        state: (state) => this.#show(state),
        chat: listener.chat,
        missed: ({ lines }) => listener.missed(lines),
        unseated: ({ code, message }) => this.#unseated(new Refusal(code, message)),
      },
    });

    this.#presence = followPresence({
      background: (on) => this.#reportBackground(on),
      left: () => {
        this.#interrupt();
        this.#socket.close();
      },
      returned: () => this.#socket.open(),
    });
  }

  /**
   * Plays a command, as soon as the host can be reached. Fails with a `Refusal`.
   * @param {string} event
   * @param {object} [body]
   * @returns {Promise<void>}
   */
  send(event, body = {}) {
    return new Promise((resolve, reject) => {
      if (this.#unanswered.size >= MAX_UNANSWERED) {
        throw new Refusal("full", "too many moves are waiting for the host");
      }
      const isHeld = SWEEPING.includes(event);
      const command = { event, body, seq: 0, round: -1, isHeld, isInDoubt: false, resolve, reject };
      this.#unanswered.add(command);
      this.#ahead.push(command);
      if (isHeld) this.#release(command);
      else this.#flush();
      this.#show();
    });
  }

  /** @param {string} name */
  rename(name) {
    this.#name = name;
    rememberName(name);
    this.#join();
  }

  async #join() {
    const round = this.#interrupt();
    // A join without a name keeps the seat's, so the host's own must be asked for to clear one.
    const name = this.#name || (this.#player ? `Player ${this.#player}` : undefined);
    const request = { room: this.#room, name, token: this.#token };
    let joined;
    try {
      joined = await this.#socket.ask("join", request);
    } catch (error) {
      const refusal = /** @type {Refusal} */ (error);
      if (round !== this.#round) return;
      if (this.#name && ["invalid", "too_large"].includes(refusal.code)) {
        // A name that the host will not have must not lock its owner out of every room.
        this.rename("");
      } else {
        this.#unseated(refusal);
      }
      return;
    }

    const isBack = joined.token === this.#token;
    if (this.#token !== undefined && !isBack) {
      const message = "you were away too long, so your last moves or messages may be lost";
      this.#abandon(new Refusal("not_joined", message));
    }
    this.#token = joined.token;
    remember(`token.${this.#room}`, joined.token, "sessionStorage");
    this.#player = joined.player;
    if (round !== this.#round) return;
    if (!this.#name && name && name !== `Player ${joined.player}`) {
      this.#join();
      return;
    }

    this.#seq = joined.seq;
    for (const command of this.#unanswered) {
      if (command.seq > 0 && command.seq <= joined.seq) {
        this.#unanswered.delete(command);
        command.resolve();
      } else if (isSweeping(command) && !command.isHeld) {
        this.#drop(command);
      }
      [command.seq, command.isInDoubt] = [0, false];
    }
    this.#listener.joined(joined, isBack);
    this.#state = undefined;
    this.#show(joined.state);
    this.#wait(null);
    if (document.hidden) this.#reportBackground(true);
    this.#resume();
  }

  /**
   * Lets a sweeping command go once the host has answered, unless the board has moved on unseen.
   * Sent into a connection that has stalled, it could arrive at any time.
   * @param {Command} command
   */
  async #release(command) {
    const [asked, seen] = [performance.now(), String(this.#state?.board)];
    const isAnswered = await this.#socket.ask("sync").then(
      () => true,
      (refusal) => refusal.code !== "disconnected",
    );
    const isCurrent = performance.now() - asked < PROMPT_MS || String(this.#state?.board) === seen;
    command.isHeld = false;
    if (!isAnswered || !isCurrent) this.#drop(command);
    this.#flush();
    this.#show();
  }

  /** @param {Command} command */
  #drop(command) {
    this.#unanswered.delete(command);
    command.reject(tooLate());
  }

  /** Sends all that can go. */
  #flush() {
    for (const command of this.#unanswered) {
      if (!this.#flowing || command.isHeld) return;
      if (command.round !== this.#round) this.#transmit(command);
    }
  }

  /** @param {Command} command */
  async #transmit(command) {
    const round = (command.round = this.#round);
    command.seq ||= ++this.#seq;
    let answer;
    try {
      answer = await this.#socket.ask(command.event, { ...command.body, seq: command.seq });
      command.resolve();
    } catch (error) {
      const refusal = /** @type {Refusal} */ (error);
      command.isInDoubt ||= refusal.code === "unavailable";
      if (PASSING.includes(refusal.code)) {
        // Only a join tells whether a sweeping command was saved, without sending it again.
        const retry = () =>
          [...this.#unanswered].some(isSweeping) ? this.#join() : this.#resume();
        if (round === this.#round) this.#retryLater(retry);
        return;
      }
      if (["out_of_order", "not_joined", "disconnected"].includes(refusal.code)) {
        if (round === this.#round) this.#retryLater(() => this.#join());
        return;
      }
      command.reject(refusal);
    }
    this.#unanswered.delete(command);
    this.#show(answer?.state);
    if (round === this.#round) this.#wait(null);
  }

  #resume() {
    this.#flowing = true;
    if (this.#unanswered.size === 0) this.#wait(null);
    this.#flush();
  }

  #interrupt() {
    this.#flowing = false;
    clearTimeout(this.#retry);
    return ++this.#round;
  }

  /** @param {() => void} action */
  #retryLater(action) {
    this.#interrupt();
    this.#retry = setTimeout(action, RETRY_MS);
    this.#wait("Waiting for the host…");
  }

  /** @param {Refusal} refusal */
  #unseated(refusal) {
    if (refusal.code === "disconnected") return;
    if (PASSING.includes(refusal.code)) {
      this.#retryLater(() => this.#join());
      return;
    }
    this.#interrupt();
    this.#socket.close();
    this.#presence.abort();
    this.#wait(null);
    this.#listener.unseated(refusal, [...this.#unanswered]);
    this.#unanswered.clear();
  }

  /** @param {Refusal} refusal */
  #abandon(refusal) {
    for (const command of this.#unanswered) command.reject(refusal);
    this.#unanswered.clear();
  }

  /**
   * Passes on the newest state, with the moves that it does not hold. The host answers a command
   * before it sends any state that holds it, so those are the unanswered ones. Only of a command
   * that is in doubt is it not known, and states wait until it is.
   * @param {State} [state] One that has just come.
   */
  #show(state) {
    if (state && state.version >= (this.#state?.version ?? 0)) this.#state = state;
    const unanswered = [...this.#unanswered];
    if (!unanswered.some(({ isInDoubt }) => isInDoubt)) {
      this.#ahead = unanswered;
      if (this.#state && this.#state !== this.#shown)
        this.#listener.state((this.#shown = this.#state));
    }
    // There is no telling what board a sweeping command leaves.
    const end = this.#ahead.findIndex(isSweeping);
    const known = end < 0 ? this.#ahead : this.#ahead.slice(0, end);
    const pressed = known.flatMap(({ body }) => body.direction ?? []);
    if (this.#shown) this.#listener.ahead(this.#shown, pressed);
  }

  /** @param {string | null} message */
  #wait(message) {
    this.#waitingFor = message;
    this.#listener.waiting(message ?? (this.#isSlow ? "The host is not answering…" : null));
  }

  /** @param {boolean} on */
  #reportBackground(on) {
    // If this is lost, so is the connection, and the next join reports again.
    this.#socket.ask("background", { on }).catch(() => {});
  }
}
