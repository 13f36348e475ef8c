// Three hosts on one Redis.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { ask, freePort, hostFor, next, until } from "../harness/host.js";
import { OPEN_BOARD, createRoom, granted, joinCode, seat } from "./players.js";
import { FULL, startRedis } from "./stores.js";
import { openTable } from "./table.js";

const AUTOPLAY_PACE_MS = 250;

async function startCluster(t, grace) {
  const redis = await startRedis(t);
  const start = (port) => hostFor(t, { store: redis.url, port, args: ["--grace", grace] });
  const hosts = [];
  while (hosts.length < 3) hosts.push(await start(await freePort()));
  return { redis, hosts, start };
}

test("moves, votes and autoplay have one order through kills, pauses and a Redis restart", async (t) => {
  const rounds = FULL ? 10 : 1;
  const { redis, hosts, start } = await startCluster(t, "600");
  const urls = hosts.map(({ url }) => url);
  const moving = await openTable(hosts[0]);
  const voting = await openTable(hosts[1], { mode: "random-extreme", windowMs: 100 });
  const watching = await openTable(hosts[2]);
  const tables = [moving, voting, watching];
  t.after(() => tables.forEach((table) => table.close()));
  for (const [n, url] of urls.entries()) {
    // Movers go on to another host when theirs fails. The others wait for their own.
    await moving.add([...urls.slice(n), ...urls.slice(0, n)]);
    await voting.add([url]);
    await watching.add([url], { idle: true });
  }
  const began = Date.now();
  const [watcher] = watching.players;

  async function playOn() {
    const isFull = () => watching.players.every(({ state }) => state.players === 3);
    await until(isFull, "a full count").catch((error) => {
      for (const [n, { state, joins, socket }] of watching.players.entries()) {
        t.diagnostic(JSON.stringify({ joins, connected: socket.connected, state }));
        t.diagnostic(hosts[n].log());
      }
      throw error;
    });
    const steps = watching.moves;
    const autoplayStep = until(() => {
      // Autoplay switches itself off if all of its room's players seem gone at once.
      const isAsked = watcher.state.autoplay || watcher.acknowledged < watcher.events.length;
      if (!isAsked) watcher.events.push(["autoplay", { on: true }]);
      return watching.moves > steps;
    });
    await Promise.all([moving.progress(), voting.progress(), autoplayStep]);
  }
  /** @param {number} n */
  const othersMiss = (n) =>
    until(() => watching.players.every(({ state }, m) => m === n || state.players === 2));

  for (let round = 0; round < rounds; round++) {
    const [killed, paused] = [round % 3, (round + 1) % 3];
    await playOn();
    await hosts[killed].stop("SIGKILL");
    await Promise.all([othersMiss(killed), moving.progress()]);
    hosts[killed] = await start(hosts[killed].port);

    await playOn();
    hosts[paused].signal("SIGSTOP");
    await Promise.all([othersMiss(paused), moving.progress()]);
    hosts[paused].signal("SIGCONT");

    await playOn();
    await redis.kill();
    await redis.start();
  }
  await playOn();
  await Promise.all([moving.settle(), voting.settle()]);
  moving.assertReplays();
  assert.ok(voting.moves > 0);
  assert.ok(watching.moves <= (Date.now() - began) / AUTOPLAY_PACE_MS);
  await until(() => tables.every((it) => it.players.every(({ state }) => state.players === 3)));

  const players = tables.flatMap((table) => table.players);
  const events = players.reduce((sum, { acknowledged }) => sum + acknowledged, 0);
  t.diagnostic(
    `${rounds} each of kills, pauses and Redis restarts, ${events} events acknowledged, ` +
      `${moving.moves} moves replayed, ${voting.moves} votes closed, ${watching.moves} autoplay steps`,
  );
});

test("players on different hosts share chat and votes, and a token moves a seat", async (t) => {
  const { hosts } = await startCluster(t, "600");
  const setup = { board: OPEN_BOARD, mode: "democracy", windowMs: 60_000 };
  const room = await createRoom(hosts[0], setup);
  const players = [];
  for (const host of hosts) players.push(await seat(host, room));

  const say = (player, n) => player.ask("chat", { text: `${n}` }).then(granted);
  await Promise.all(players.flatMap((it) => Array.from({ length: 30 }, (_, n) => say(it, n))));
  await until(() => players.every(({ lines }) => lines.length === 90));
  for (const { lines } of players) assert.deepEqual(lines, players[0].lines);

  for (const [n, direction] of ["up", "left", "left"].entries()) {
    await players[n].ask("move", { direction });
  }
  await until(() => players.every(({ state }) => state.last?.direction === "left"));

  const unseated = next(players[0].socket, "unseated");
  const moved = await seat(hosts[1], room, { token: players[0].joined.token });
  assert.equal((await unseated).code, "not_joined");
  assert.deepEqual([moved.joined.player, moved.state.players], [1, 3]);
});

test("a host that is far behind on chat passes on word of the gap", async (t) => {
  const { hosts } = await startCluster(t, "600");
  const room = await createRoom(hosts[0]);
  const [ann, bob] = [await seat(hosts[0], room), await seat(hosts[1], room)];
  /** @type {(string | undefined)[]} */
  const heard = [];
  bob.socket.on("chat", ({ text }) => heard.push(text));
  bob.socket.on("missed", ({ lines }) => heard.push(...Array(lines)));
  const texts = Array.from({ length: 150 }, (_, n) => `${n}`);
  await until(() => ann.state.players === 2);
  hosts[1].signal("SIGSTOP");
  // On a busy machine, some of a process's threads run on for a while after the signal.
  await until(() => ann.state.players === 1);
  await Promise.all(texts.map((text) => ann.ask("chat", { text }).then(granted)));
  hosts[1].signal("SIGCONT");
  await until(() => heard.at(-1) === "149");
  assert.deepEqual(heard, [...Array(50), ...texts.slice(50)]);
});

test("friends who continue a game on different hosts meet", async (t) => {
  const { hosts } = await startCluster(t, "600");
  const rooms = await Promise.all(hosts.map((it) => createRoom(it, { continues: "A".repeat(16) })));
  assert.equal(new Set(rooms).size, 1);
});

test("a dead host is noticed though Redis's clock has stepped back", async (t) => {
  const redis = await startRedis(t);
  const ahead = (ms) => Date.now() + ms;
  await redis.say(`ZADD pocketgrid:nodes ${ahead(3_600_000)} 7 ${ahead(50_000)} 8`);
  await hostFor(t, { store: redis.url });
  assert.match(await redis.say(`ZCOUNT pocketgrid:nodes ${ahead(10_000)} +inf`), /^:0\r/);
  await until(async () => (await redis.say("ZCARD pocketgrid:nodes")).startsWith(":1\r"));
});

test("the other hosts see out a dead host's rooms, and nothing is left", async (t) => {
  const { redis, hosts } = await startCluster(t, "0.2");
  const [shared, orphan] = [await createRoom(hosts[0]), await createRoom(hosts[0])];
  await seat(hosts[0], shared);
  await seat(hosts[0], orphan);
  const bob = await seat(hosts[1], shared);
  await hosts[0].stop("SIGKILL");

  await until(async () => (await redis.rooms()) === 1);
  assert.equal(await joinCode(hosts[2], orphan), "ended");
  await until(() => bob.state.players === 1 && bob.state.owner === 2);
  await ask(bob.socket, "leave");
  await until(async () => (await redis.rooms()) === 0);
  await Promise.all(hosts.map((host) => host.stop()));
  assert.match(await redis.say("DBSIZE"), /^:0\r/);
});

test("a room of format 1 opens from Redis, with its seats, chat and game", async (t) => {
  const record = new URL("../../src/server/rooms/room/tests/format-1.txt", import.meta.url);
  const fields = readFileSync(record, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.replace(/ .*/, (bytes) => ` "${bytes.replaceAll(" ", "\\x")}"`));
  const [redis, room] = [await startRedis(t), "F".repeat(16)];
  await redis.say(`HSET pocketgrid:room:${room} revision 1 ${fields.join(" ")}`);

  const host = await hostFor(t, { store: redis.url, args: ["--grace", "600"] });
  const { joined } = await seat(host, room, { token: "2".padStart(22, "0") });
  assert.deepEqual([joined.player, joined.seq], [2, 1]);
  assert.deepEqual(joined.chat, [{ player: 2, name: "Player 2", text: "héllo" }]);
  assert.equal(joined.state.board.join(" "), "0,0,0,0 2,0,0,0 4,2,0,0 0,0,0,0");
});

test("a room from a newer version is refused and left as it is", async (t) => {
  const redis = await startRedis(t);
  const key = `pocketgrid:room:${"N".repeat(16)}`;
  await redis.say(`HSET ${key} revision 1 0 "\\x03new"`);
  const before = await redis.say(`HGETALL ${key}`);
  const host = await hostFor(t, { store: redis.url });
  const { error } = await ask(await host.connect("/2048"), "join", { room: "N".repeat(16) });
  assert.equal(error.code, "unavailable");
  assert.match(error.message, /newer version of Pocketgrid \(format 3\)/);
  assert.equal(await redis.say(`HGETALL ${key}`), before);
  await seat(host, await createRoom(host));
});
