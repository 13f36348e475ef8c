// The limits on rooms, seats and autoplay, and the grace.

import assert from "node:assert/strict";
import { test } from "node:test";

import { IMPATIENT, ask, hostFor, until } from "../harness/host.js";
import { OPEN_BOARD, abandon, createRoom, fillChat, granted, joinCode, seat } from "./players.js";

const reaches = (host, name, value) => until(async () => (await host.metric(name)) === value, name);

test("--max-rooms counts only rooms that someone has joined", async (t) => {
  const host = await hostFor(t, { args: ["--max-rooms", "2"] });
  const rooms = await Promise.all(Array.from({ length: 10 }, () => createRoom(host)));
  const [ann] = [await seat(host, rooms[0]), await seat(host, rooms[1])];
  assert.equal(await joinCode(host, rooms[2]), "full");
  assert.equal(await ann.code("create"), "full");
  assert.equal(await joinCode(host, rooms[1]), undefined);

  await ann.ask("leave");
  await reaches(host, "pocketgrid_rooms", 1);
  await seat(host, rooms[2]);
});

test("on a full host, rooms with nobody connected give way, the least played first", async (t) => {
  const host = await hostFor(t, { args: ["--max-rooms", "4"] });
  const open = async (moves) => {
    const player = await seat(host, await createRoom(host, { board: OPEN_BOARD }));
    for (const direction of moves) granted(await player.ask("move", { direction }));
    return player;
  };
  const [idle, most, least] = [await open([]), await open(["left", "right"]), await open(["up"])];
  await Promise.all([most, least].map(abandon));
  for (let flood = 0; flood < 10; flood++) {
    await abandon(await open([]));
    await reaches(host, "pocketgrid_abandoned_rooms", 3);
  }
  await reaches(host, "pocketgrid_evicted_rooms_total", 9);

  // A visit that takes no seat ends nobody's game.
  assert.equal((await fetch(host.url, { redirect: "manual" })).status, 303);
  assert.equal(await host.metric("pocketgrid_abandoned_rooms"), 3);
  await open([]);
  await open([]);
  await reaches(host, "pocketgrid_evicted_rooms_total", 11);
  assert.equal(await joinCode(host, least.state.room), "ended");
  assert.equal((await seat(host, most.state.room, most.joined)).state.moves, 2);
  assert.equal(await idle.code("create"), "full");
  assert.equal(await host.metric("pocketgrid_rooms"), 4);
});

test("--max-stored stops a flood of chat at half, and leaves the rest to others", async (t) => {
  const host = await hostFor(t, { args: ["--max-stored", "1", "--rate", "0"] });
  const stored = () => host.metric("pocketgrid_stored_bytes");
  const open = async () => seat(host, await createRoom(host));
  const phone = await open();
  await abandon(phone);
  const flood = [await open(), await open(), await open(), await open()];
  const refusals = [];
  for (const player of flood) refusals.push([...new Set(await fillChat(player))]);
  assert.deepEqual(refusals, [[], [], ["full"], ["full"]]);
  const bytes = await stored();
  assert.ok(bytes >= 2 ** 19 && bytes < 0.6 * 2 ** 20, `${bytes}`);
  granted(await (await open()).ask("chat", { text: "hello" }));

  // Only a large room gives way to chat.
  await abandon(flood[0]);
  await reaches(host, "pocketgrid_abandoned_rooms", 2);
  assert.deepEqual(await fillChat(flood[2], 1), []);
  await reaches(host, "pocketgrid_evicted_rooms_total", 1);
  assert.equal(await joinCode(host, flood[0].state.room), "ended");
  assert.equal((await seat(host, phone.state.room, phone.joined)).joined.player, 1);
  await until(async () => (await stored()) < bytes - 150_000);
});

test("--max-stored holds for any number of small rooms", async (t) => {
  const host = await hostFor(t, { args: ["--max-stored", "1"] });
  let last;
  while ((await host.metric("pocketgrid_stored_bytes")) < 2 ** 20) {
    last = await seat(host, await createRoom(host));
    await fillChat(last, 5);
  }
  assert.equal(await last.code("chat", { text: "hello" }), "full");
  assert.equal(await last.code("create"), "full");
  assert.equal(await joinCode(host, last.state.room), "full");
  await abandon(last);
  await reaches(host, "pocketgrid_abandoned_rooms", 1);
  await seat(host, await createRoom(host));
});

test("--max-seats refuses a new player, but never one who comes back", async (t) => {
  const host = await hostFor(t, { args: ["--max-seats", "2"] });
  const room = await createRoom(host);
  const [ann, bob] = [await seat(host, room), await seat(host, room)];
  assert.equal(await joinCode(host, room), "full");
  assert.equal((await seat(host, room, { token: ann.joined.token })).joined.player, 1);
  await bob.ask("leave");
  assert.equal((await seat(host, room)).joined.player, 3);
});

test("--max-autoplay refuses one room more until another stops", async (t) => {
  const host = await hostFor(t, { args: ["--max-autoplay", "1"] });
  const ann = await seat(host, await createRoom(host));
  const bob = await seat(host, await createRoom(host));
  granted(await ann.ask("autoplay", { on: true }));
  assert.equal(await bob.code("autoplay", { on: true }), "full");
  ann.socket.close();
  await reaches(host, "pocketgrid_autoplay_rooms", 0);
  granted(await bob.ask("autoplay", { on: true }));
});

test("rate_limited does not use up its number", async (t) => {
  const host = await hostFor(t, { args: ["--rate", "2"] });
  const ann = await seat(host, await createRoom(host));
  const say = (seq) => ann.code("chat", { text: `${seq}`, seq });
  const codes = await Promise.all(Array.from({ length: 60 }, (_, n) => say(n + 1)));
  const seq = codes.indexOf("rate_limited") + 1;
  assert.ok(seq > 0);
  await until(async () => (await say(seq)) === undefined);
  await until(() => ann.lines.at(-1).text === `${seq}`);
  assert.equal(ann.lines.length, seq);
});

test("after the grace a room is freed, unless its page was in the background", async (t) => {
  const host = await hostFor(t, { args: ["--grace", "0.1"] });
  const [kept, freed] = [await createRoom(host, { board: OPEN_BOARD }), await createRoom(host)];
  const [phone, closed] = [await seat(host, kept), await seat(host, freed)];
  assert.deepEqual(await ask(phone.socket, "background", { on: true }), {});
  phone.socket.close();
  await reaches(host, "pocketgrid_players", 1);
  closed.socket.close();

  await reaches(host, "pocketgrid_rooms", 1);
  assert.equal(await joinCode(host, freed), "ended");
  const back = await seat(host, kept, { token: phone.joined.token });
  assert.deepEqual([back.joined.player, back.state.board], [1, OPEN_BOARD]);
});

test("a player who stops reading is dropped, and the others play on", async (t) => {
  const host = await hostFor(t, { args: ["--rate", "0", ...IMPATIENT] });
  const room = await createRoom(host);
  const [ann, stalled] = [await seat(host, room), await seat(host, room)];
  await until(() => ann.state.players === 2);
  const { ws } = stalled.socket.io.engine.transport;
  ws.pause();
  // It answers heartbeats unread, so that only its backlog can give it away.
  const pongs = setInterval(() => ws.send("3", () => {}), 200);
  t.after(() => (clearInterval(pongs), ws.terminate()));
  await until(async () => {
    const say = () => ann.ask("chat", { text: "🎲".repeat(500) }).then(granted);
    await Promise.all(Array.from({ length: 100 }, say));
    ann.lines.length = 0;
    return ann.state.players === 1;
  }, "the stalled player to be dropped");
  assert.equal(await host.metric("pocketgrid_dropped_clients_total"), 1);
});
