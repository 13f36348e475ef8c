// Starts real hosts for tests and benchmarks, and connects real clients to them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { io as io4 } from "socket.io-client";
import io2 from "socket.io-client-2";
import io3 from "socket.io-client-3";

/** Long enough for a machine that is very busy; only a failing test waits this long. */
const DEADLINE_MS = 60_000;

/** Has a host drop a client while a test waits, yet bear with a machine that stalls for seconds. */
export const IMPATIENT = ["--ping-interval", "1000", "--ping-timeout", "10000"];

/** The `pocketgrid` under test. */
export const BINARY =
  process.env.POCKETGRID ??
  fileURLToPath(new URL("../../../target/debug/pocketgrid", import.meta.url));

/** Has `startHost` start a plain Node socket.io server instead. */
export const NODE_SERVER = {
  launcher: [process.execPath],
  binary: fileURLToPath(new URL("node-server.js", import.meta.url)),
};

/** socket.io-client's `io`, by major version. */
export const clients = { 2: io2, 3: io3, 4: io4 };

/** @typedef {import("socket.io-client").Socket} Socket */

/** @type {Set<import("node:child_process").ChildProcess>} */
const running = new Set();
process.on("exit", () => running.forEach((child) => child.kill("SIGKILL")));

/**
 * Starts a host on loopback, and waits until it serves. If it exits first, the error has its log.
 *
 * @param {object} [options]
 * @param {string[]} [options.args] More options for `pocketgrid serve`.
 * @param {string | null} [options.store] `null` for the default store.
 * @param {number | null} [options.port] `null` for the default ports.
 * @param {Record<string, string>} [options.env]
 * @param {string} [options.binary]
 * @param {string[]} [options.launcher] A command that runs the host in its own place, as `env` does.
 */
export async function startHost({
  args = [],
  store = "memory",
  port = 0,
  env = {},
  binary = BINARY,
  launcher = [],
} = {}) {
  const [command, ...words] = [
    ...launcher,
    binary,
    "serve",
    ...(port === null ? [] : ["--port", String(port)]),
    ...(store === null ? [] : ["--store", store]),
    ...args,
  ];
  const child = spawn(command, words, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  running.add(child);
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (log += text));
  const exited = once(child, "close").then(([code, signal]) => {
    running.delete(child);
    return { code, signal };
  });

  const announced = once(child.stdout.setEncoding("utf8"), "data");
  const outcome = await within(Promise.race([announced, exited]), "the host to start");
  if (!Array.isArray(outcome)) throw new Error(`the host exited with ${outcome.code}: ${log}`);
  /** @type {string[]} */
  const urls = outcome[0].match(/http:\S+/g);
  const [url] = urls;
  /** @type {Socket[]} */
  const sockets = [];

  return {
    url,
    urls,
    port: Number(new URL(url).port),
    pid: /** @type {number} */ (child.pid),
    exited,
    /** All that the host has logged so far. */
    log: () => log,
    /** @param {NodeJS.Signals} signal */
    signal: (signal) => child.kill(signal),

    /**
     * Ends the host, and then its clients.
     * @param {NodeJS.Signals} [signal]
     */
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      child.kill("SIGCONT");
      const status = await within(exited, "the host to exit");
      sockets.splice(0).forEach((socket) => socket.close());
      return status;
    },

    /**
     * The sum of the samples that have this name, or this name and these labels.
     * @param {string} name
     */
    async metric(name) {
      const text = await (await fetch(`${url}/metrics`)).text();
      return text
        .split("\n")
        .filter((line) => line.startsWith(`${name} `) || line.startsWith(`${name}{`))
        .reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
    },

    /**
     * A socket that is still connecting, so that none of its events can be missed.
     * @param {string} [namespace]
     * @param {{version?: 2 | 3 | 4} & Record<string, unknown>} [options] And socket.io's own.
     * @returns {Socket}
     */
    dial(namespace = "/", { version = 4, ...options } = {}) {
      const defaults = { transports: ["websocket"], reconnection: false, timeout: DEADLINE_MS };
      const socket = clients[version](url + namespace, { ...defaults, forceNew: true, ...options });
      sockets.push(socket);
      return socket;
    },

    /**
     * A connected socket.
     * @param {string} [namespace]
     * @param {{version?: 2 | 3 | 4} & Record<string, unknown>} [options] And socket.io's own.
     */
    connect(namespace, options) {
      return connected(this.dial(namespace, options));
    },
  };
}

/**
 * Starts a host that stops when the test ends.
 * @param {import("node:test").TestContext} t
 * @param {Parameters<typeof startHost>[0]} [options]
 */
export async function hostFor(t, options) {
  const host = await startHost(options);
  t.after(() => host.stop());
  return host;
}

/**
 * Waits for a socket to connect, and fails as soon as it cannot.
 * @param {Socket} socket
 * @returns {Promise<Socket>}
 */
export function connected(socket) {
  const outcome = new Promise((resolve, reject) => {
    socket.once("connect", () => resolve(socket)).once("connect_error", reject);
  });
  return within(outcome, "a connection");
}

/**
 * The first argument of the next such event.
 * @param {Socket} socket
 * @param {string} event
 * @returns {Promise<any>}
 */
export function next(socket, event) {
  return within(new Promise((resolve) => socket.once(event, resolve)), `the event ${event}`);
}

/**
 * Emits an event and returns its acknowledgement.
 * @param {Socket} socket
 * @param {string} event
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export function ask(socket, event, body = {}) {
  return within(
    new Promise((resolve) => socket.emit(event, body, resolve)),
    `an answer to ${event}`,
  );
}

/**
 * Calls `probe` until it returns something truthy, and returns that.
 * @template T
 * @param {() => T | Promise<T>} probe
 * @param {string} [what] What is being waited for, for the error.
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(probe, what = String(probe)) {
  const deadline = Date.now() + DEADLINE_MS;
  for (;;) {
    const found = await probe();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`timed out waiting for ${what}`);
    await sleep(20);
  }
}

/**
 * The promise's outcome, or an error once the deadline has passed.
 * @template T
 * @param {Promise<T>} promise
 * @param {string} what What is being waited for, for the error.
 * @returns {Promise<T>}
 */
export function within(promise, what) {
  const error = new Error(`timed out waiting for ${what}`);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, DEADLINE_MS, error).unref();
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A loopback port that was free a moment ago. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}
