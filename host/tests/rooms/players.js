// Players for the rooms' tests.

import assert from "node:assert/strict";

import { ask, until } from "../harness/host.js";

/** @typedef {Awaited<ReturnType<typeof import("../harness/host.js").startHost>>} Host */

export const DIRECTIONS = ["left", "down", "right", "up"];

/** A position from which every direction moves. */
export const OPEN_BOARD = [
  [0, 0, 0, 0],
  [0, 2, 0, 0],
  [0, 0, 4, 0],
  [0, 0, 0, 0],
];

/**
 * An answer that must not be a refusal.
 * @param {any} answer
 */
export function granted(answer) {
  assert.equal(answer.error, undefined);
  return answer;
}

/**
 * Makes a room and returns its id.
 * @param {Host} host
 * @param {object} [setup]
 * @returns {Promise<string>}
 */
export async function createRoom(host, setup = {}) {
  const socket = await host.connect("/2048");
  const { room } = granted(await ask(socket, "create", setup));
  socket.close();
  return room;
}

/**
 * Takes a seat on a new socket, and keeps what the room then says.
 * @param {Host} host
 * @param {string} room
 * @param {{name?: string, token?: string}} [who]
 * @param {object} [options] The socket's.
 */
export async function seat(host, room, who = {}, options = {}) {
  const socket = await host.connect("/2048", options);
  const player = {
    socket,
    /** @type {any} */ joined: null,
    /** @type {any} The newest state, from events and answers alike. */ state: null,
    /** @type {any[]} */ states: [],
    /** @type {any[]} */ lines: [],
    /** @type {(event: string, body?: unknown) => Promise<any>} */
    ask: (event, body) => ask(socket, event, body).then(note),
    /** @type {(event: string, body?: unknown) => Promise<string | undefined>} */
    code: async (event, body) => (await player.ask(event, body)).error?.code,
  };
  /** @param {any} answer */
  const note = (answer) => {
    if (answer.state?.version > (player.state?.version ?? -1)) player.state = answer.state;
    return answer;
  };
  socket.on("state", (state) => player.states.push(note({ state }).state));
  socket.on("chat", (line) => player.lines.push(line));
  player.joined = granted(await player.ask("join", { room, ...who }));
  return player;
}

/**
 * The code that joining a room is refused with, if it is. A seat that it gets is given up again.
 * @param {Host} host
 * @param {string} room
 */
export async function joinCode(host, room) {
  const socket = await host.connect("/2048");
  const { error } = await ask(socket, "join", { room });
  if (!error) await ask(socket, "leave");
  socket.close();
  return error?.code;
}

/** The longest line of chat: 2,000 bytes. */
export const LONG_LINE = "🎲".repeat(500);

/**
 * Sends that line, many times at once, and returns the code of each refusal.
 * @param {Awaited<ReturnType<typeof seat>>} player
 * @param {number} [lines]
 */
export async function fillChat(player, lines = 100) {
  const say = () => player.code("chat", { text: LONG_LINE });
  return (await Promise.all(Array.from({ length: lines }, say))).filter(Boolean);
}

/**
 * Disconnects as a hidden page does, which keeps the seat for ten minutes.
 * @param {Awaited<ReturnType<typeof seat>>} player
 */
export async function abandon(player) {
  await until(async () => (await player.code("background", { on: true })) === undefined);
  player.socket.close();
}

/**
 * The part of a state that moves decide.
 * @param {any} state
 */
export const position = ({ board, score, moves }) => ({ board, score, moves });

/**
 * The state after these moves, played in a fresh room with this setup.
 * @param {Host} host
 * @param {object} setup
 * @param {string[]} directions
 */
export async function replay(host, setup, directions) {
  const player = await seat(host, await createRoom(host, setup));
  await Promise.all(directions.map((direction) => player.ask("move", { direction })));
  await player.ask("leave");
  player.socket.close();
  return { state: player.state };
}
