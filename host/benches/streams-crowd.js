// The load generator of the streams' benchmarks: many clients in one process, which read no more of
// a payload than its tick, so that the server is what is measured.

import { setTimeout as sleep } from "node:timers/promises";

import { soup } from "../tests/harness/life.js";
import { openWebSocket, packet } from "../tests/harness/raw.js";

const CONNECTING_AT_ONCE = 50;

/**
 * @typedef {object} Arrival
 * @property {number} client
 * @property {number} tick
 * @property {Buffer} message
 * @property {number} lateness Milliseconds past the time of the request plus `tick` delays.
 */

/**
 * Starts a stream for each client, each with a soup of its own, spread evenly over one delay.
 * A tick that is skipped or repeated, a rejection or a lost connection ends the process.
 *
 * @param {string} url
 * @param {{clients: number, side: number, delay: number, format?: string, rule?: string}} load
 * @param {(arrival: Arrival) => void} onTick
 * @returns {Promise<() => void>} What ends the streams.
 */
export async function startCrowd(url, { clients, side, delay, format, rule }, onTick) {
  /** @type {import("ws").WebSocket[]} */
  const sockets = [];
  while (sockets.length < clients) {
    const length = Math.min(CONNECTING_AT_ONCE, clients - sockets.length);
    const open = () => openWebSocket(url, { skipUTF8Validation: true });
    sockets.push(...(await Promise.all(Array.from({ length }, open))));
  }
  const requests = sockets.map((_, client) =>
    packet("seed", { seed: soup(side, side, client), delay, format, rule }),
  );

  const began = performance.now();
  for (const [client, socket] of sockets.entries()) {
    const early = began + (delay * client) / clients - performance.now();
    if (early > 0) await sleep(early);
    const asked = performance.now();
    let last = 0;
    socket.send(requests[client]);
    socket.on("message", (/** @type {Buffer} */ message) => {
      if (message.length === 1) return;
      const start = format === "bits" ? 0 : message.length - 32;
      const tick = Number(message.toString("latin1", start, start + 32).match(/"tick":(\d+)/)?.[1]);
      if (tick !== ++last) throw new Error(`expected tick ${last}: …${message.subarray(-100)}`);
      onTick({ client, tick, message, lateness: performance.now() - asked - tick * delay });
    });
    socket.on("close", () => {
      throw new Error(`client ${client} was dropped`);
    });
  }
  return () => {
    for (const socket of sockets)
      socket.removeAllListeners("close").removeAllListeners("message").terminate();
  };
}
