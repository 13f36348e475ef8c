// Stores for the fault tests, which end with the test that made them.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createConnection } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { freePort, until } from "../harness/host.js";

/** `FAULTS=full` runs each fault as often as the documented figures say. */
export const FULL = process.env.FAULTS === "full";

const scratch = mkdtempSync(join(tmpdir(), "pocketgrid-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A folder that lasts until this process exits. */
export const scratchFolder = () => mkdtempSync(join(scratch, "store-"));

export const scratchFile = () => join(scratchFolder(), "rooms.redb");

/** The status of the host's `/healthz`. @param {{url: string}} host */
export const health = async (host) => (await fetch(`${host.url}/healthz`)).status;

/** Why `smallDisk` cannot be used here, if it cannot. */
export const NO_SMALL_DISK =
  spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", scratch]).status !== 0 &&
  "it needs a mount namespace";

/**
 * A real file system of this many MiB, which only the hosts that are started with the result see.
 * @param {import("node:test").TestContext} t
 * @param {number} mebibytes
 */
export async function smallDisk(t, mebibytes) {
  const folder = scratchFolder();
  const script = `mount -t tmpfs -o size=${mebibytes}m none "$0" && echo && exec cat`;
  const holder = spawn("unshare", ["-rm", "sh", "-c", script, folder]);
  t.after(() => holder.kill());
  await once(holder.stdout, "data");
  const launcher = ["nsenter", `-t${holder.pid}`, "-U", "-m", "--preserve-credentials"];
  return { store: join(folder, "rooms.redb"), launcher };
}

/**
 * Starts a Redis server on a free loopback port that syncs every write.
 * @param {import("node:test").TestContext} t
 * @param {Record<string, string | number>} [others] Settings to add or replace.
 */
export async function startRedis(t, others = {}) {
  const port = await freePort();
  const settings = { port, bind: "127.0.0.1", dir: scratchFolder(), save: "" };
  Object.assign(settings, { appendonly: "yes", appendfsync: "always" }, others);
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  /** @type {import("node:child_process").ChildProcess} */
  let child;
  /** @type {Promise<unknown>} */
  let exited;

  const redis = {
    url: `redis://127.0.0.1:${port}`,
    /** @param {NodeJS.Signals} signal */
    signal: (signal) => child.kill(signal),
    async start() {
      child = spawn(process.env.REDIS_SERVER ?? "redis-server", args, { stdio: "ignore" });
      exited = once(child, "close");
      await until(async () => (await redis.say("PING").catch(String)).startsWith("+PONG"));
    },
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
    /** The reply to an inline command, as it comes. @param {string} command */
    async say(command) {
      const socket = createConnection(port, "127.0.0.1").setEncoding("utf8");
      socket.write(`${command}\r\nQUIT\r\n`);
      return (await socket.toArray()).join("");
    },
    /** How many rooms it holds. */
    rooms: async () => Number.parseInt((await redis.say("KEYS pocketgrid:room:*")).slice(1)),
  };
  await redis.start();
  t.after(() => redis.kill());
  return redis;
}
