// Rooms in a file, through kills and restarts.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";

import { BINARY, freePort, hostFor, startHost, until } from "../harness/host.js";
import { OPEN_BOARD, createRoom, granted, joinCode, position, seat } from "./players.js";
import { FULL, scratchFile, scratchFolder } from "./stores.js";
import { openTable } from "./table.js";

test("kill -9 during play loses no move and plays none twice", async (t) => {
  const kills = FULL ? 50 : 5;
  const options = { store: scratchFile(), port: await freePort(), args: ["--grace", "600"] };
  let host = await hostFor(t, options);
  const table = await openTable(host);
  t.after(() => table.close());
  for (let n = 0; n < 3; n++) await table.add([host.url]);

  for (let kill = 0; kill < kills; kill++) {
    await table.progress();
    await sleep(Math.random() * 100);
    await host.stop("SIGKILL");
    host = await hostFor(t, options);
  }
  await table.progress();
  await table.settle();
  table.assertReplays();
  assert.ok(table.players.every(({ joins }) => joins > kills));
  const events = table.players.reduce((sum, { acknowledged }) => sum + acknowledged, 0);
  t.diagnostic(`${kills} kills, ${events} events acknowledged, ${table.moves} moves replayed`);
});

test("SIGTERM keeps the seats, the chat and the game to come", async (t) => {
  const options = { store: scratchFile(), args: ["--grace", "600"] };
  const first = await hostFor(t, options);
  const setup = { board: OPEN_BOARD, seed: 1 };
  const [room, twin] = [await createRoom(first, setup), await createRoom(first, setup)];
  const [ann, bob] = [await seat(first, room, { name: "Ann" }), await seat(first, twin)];
  await ann.ask("chat", { text: "back soon", seq: 1 });
  await bob.ask("move", { direction: "up" });
  assert.deepEqual(await first.stop(), { code: 0, signal: null });

  const again = await seat(await hostFor(t, options), room, { token: ann.joined.token });
  assert.deepEqual(again.joined.chat, [{ player: 1, name: "Ann", text: "back soon" }]);
  assert.deepEqual([again.joined.player, again.joined.seq], [1, 1]);
  await again.ask("move", { direction: "up" });
  assert.deepEqual(position(again.state), position(bob.state));
});

test("a host that has slept gives each seat its whole grace again", async (t) => {
  const host = await hostFor(t, { args: ["--grace", "6"] });
  const players = [];
  for (let n = 0; n < 8; n++) players.push(await seat(host, await createRoom(host)));
  for (const { socket } of players) socket.close();
  await until(async () => (await host.metric("pocketgrid_abandoned_rooms")) === 8);
  host.signal("SIGSTOP");
  await sleep(6500);
  host.signal("SIGCONT");
  const back = await Promise.all(players.map((it) => seat(host, it.state.room, it.joined)));
  assert.ok(back.every(({ joined }) => joined.player === 1));
});

test("a room that nobody comes back to is swept after a restart", async (t) => {
  const options = { store: scratchFile(), args: ["--grace", "0.2"] };
  const first = await hostFor(t, options);
  const room = await createRoom(first);
  await seat(first, room);
  await first.stop("SIGKILL");

  const second = await hostFor(t, options);
  // One commit starts the seat's grace, and one removes the room.
  await until(async () => (await second.metric("pocketgrid_store_commit_seconds_count")) === 2);
  assert.equal(await joinCode(second, room), "ended");
});

test("a file of format 1 opens, with its seats, chat and game", async (t) => {
  const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
  const { token, before, state, chat, next } = JSON.parse(fixture("format-1.json"));
  const store = scratchFile();
  writeFileSync(store, gunzipSync(fixture("format-1.redb.gz")));
  const host = await hostFor(t, { store, args: ["--grace", "600"] });
  const ann = await seat(host, state.room, { token });
  assert.deepEqual([position(ann.state), ann.joined.chat], [position(state), chat]);
  const undone = granted(await ann.ask("undo")).state;
  assert.deepEqual([position(undone), undone.last], [position(before), before.last]);
  await ann.ask("move", { direction: state.last.direction });
  granted(await ann.ask("move", { direction: next.last.direction, seq: ann.joined.seq + 1 }));
  assert.deepEqual(position(ann.state), position(next));
});

test("a locked or damaged file is refused by name and left untouched", async (t) => {
  const locked = scratchFile();
  await createRoom(await hostFor(t, { store: locked }));
  const damaged = scratchFile();
  copyFileSync(locked, damaged);
  writeFileSync(damaged, readFileSync(damaged).fill(0x55, 4096));

  for (const [store, cause] of [
    [locked, "it is locked by another process"],
    [damaged, "it is damaged"],
  ]) {
    const before = readFileSync(store);
    const message = new RegExp(`exited with 1: .*cannot open the store ${store}: ${cause}`, "s");
    await assert.rejects(startHost({ store }), message);
    assert.ok(readFileSync(store).equals(before));
  }
  await assert.rejects(startHost({ store: join(scratchFolder(), "no", "such") }), /No such file/);
});

test("POCKETGRID_STORE names the store, unless it is empty or there is no call for it", async (t) => {
  const [home, file] = [scratchFolder(), scratchFile()];
  const env = (POCKETGRID_STORE) => ({ HOME: home, XDG_DATA_HOME: home, POCKETGRID_STORE });
  await hostFor(t, { store: null, env: env(file) });
  assert.ok(existsSync(file));
  await hostFor(t, { store: null, env: env("") });
  assert.ok(existsSync(join(home, "pocketgrid", "rooms.redb")));

  await createRoom(await hostFor(t, { store: "memory", env: env("bad://") }));
  assert.match(`${execFileSync(BINARY, ["evolve"], { env: env("bad://"), input: "3o!" })}`, /o!/);
});

test("an id's version never falls, and Undo takes back a restart, through ends and kills", async (t) => {
  const options = { store: scratchFile(), args: ["--grace", "600"] };
  let [host, room, seen] = [await hostFor(t, options), "A".repeat(16), 0];
  const restartHost = async () => {
    await host.stop("SIGKILL");
    host = await hostFor(t, options);
  };
  for (let round = 0; round < 3; round++) {
    const sequel = await createRoom(host, { continues: room, score: 96 });
    assert.equal(sequel === room, round > 0);
    room = sequel;
    const ann = await seat(host, room);
    const { state } = ann.joined;
    assert.ok(state.version > seen, `${state.version} after ${seen}`);
    await ann.ask("restart", { size: 6 });
    if (round === 0) await restartHost();
    const back = await seat(host, room, ann.joined);
    const undone = (await back.ask("undo")).state;
    assert.deepEqual(undone, { ...state, version: undone.version });
    seen = undone.version;
    await back.ask("leave");
    if (round === 1) await restartHost();
  }
});
