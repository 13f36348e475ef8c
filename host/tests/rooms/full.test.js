// Stores that the rooms themselves have filled.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { ask, hostFor, until } from "../harness/host.js";
import { OPEN_BOARD, abandon, createRoom, fillChat, granted, seat } from "./players.js";
import { NO_SMALL_DISK, health, scratchFile, smallDisk, startRedis } from "./stores.js";

const STORES = {
  Redis: async (t) => ({ store: (await startRedis(t, { maxmemory: "3mb" })).url }),
  "a disk": (t) => smallDisk(t, 4),
  "a file of limited size": () => ({
    store: scratchFile(),
    launcher: ["prlimit", `--fsize=${2.5 * 2 ** 20}`],
  }),
};

/** A seat in a new room, unless the host refuses one. */
async function tryNewRoom(host) {
  const socket = await host.connect("/2048");
  const { room } = await ask(socket, "create");
  socket.close();
  return room && seat(host, room).catch(() => null);
}

/** Fills one new room after another with chat until `isDone`, and returns their players. */
async function fill(host, isDone, afterEach = () => {}) {
  const players = [];
  for (;;) {
    const player = await until(async () => (await isDone()) || tryNewRoom(host), String(isDone));
    if (player === true) return players;
    assert.ok(players.push(player) < 100, "the store takes more than it can hold");
    await fillChat(player);
    await afterEach(player);
  }
}

const fillUp = (host) => fill(host, () => /the store is full/.test(host.log()));

/** A newcomer plays, and there is space for more than a move. */
async function assertPlays(host) {
  await until(async () => (await health(host)) === 200, "play to resume");
  const player = await seat(host, await createRoom(host, { board: OPEN_BOARD }));
  granted(await player.ask("move", { direction: "left" }));
  assert.deepEqual(await fillChat(player, 20), []);
}

describe("a full store", { concurrency: true }, () => {
  for (const [name, make] of Object.entries(STORES)) {
    const skip = name === "a disk" && NO_SMALL_DISK;
    const start = async (t, grace) => {
      const options = { ...(await make(t)), args: ["--grace", grace, "--rate", "0"] };
      return [await hostFor(t, options), options];
    };
    const roomsEnd = (host) =>
      until(async () => {
        const [up, rooms] = ["pocketgrid_store_up", "pocketgrid_rooms"];
        return (await host.metric(rooms)) === 0 && (await host.metric(up)) === 1;
      }, "the rooms to end");

    test(`${name}: when everyone leaves, the rooms end and play resumes`, { skip }, async (t) => {
      const [host] = await start(t, "0.2");
      for (const { socket } of await fillUp(host)) socket.close();
      await roomsEnd(host);
      await assertPlays(host);
    });

    test(`${name}: a restarted host takes a player back, and makes space`, { skip }, async (t) => {
      const [first, options] = await start(t, "600");
      const ann = await seat(first, await createRoom(first, { board: OPEN_BOARD }));
      granted(await ann.ask("move", { direction: "left" }));
      const [kept, ...others] = await fillUp(first);
      await Promise.all(others.map(abandon));
      await first.stop(name === "Redis" ? "SIGKILL" : "SIGTERM");

      const host = await hostFor(t, options);
      const back = await until(() => seat(host, kept.state.room, kept.joined).catch(() => null));
      assert.deepEqual([back.joined.player, back.joined.chat.length], [1, 100]);
      // A restart can free a little space, so the store is filled again until a room gives way.
      const evicted = () => host.metric("pocketgrid_evicted_rooms_total");
      await fill(host, async () => (await evicted()) > 0 && (await health(host)) === 200, abandon);
      const played = await until(() => seat(host, ann.state.room, ann.joined).catch(() => null));
      assert.equal(played.state.moves, 1);
    });
  }
});
