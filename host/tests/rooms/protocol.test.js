// The /2048 namespace, through real socket.io clients.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { ask, next, startHost, until } from "../harness/host.js";
import {
  DIRECTIONS,
  OPEN_BOARD,
  createRoom,
  granted,
  joinCode,
  position,
  seat,
} from "./players.js";

const host = await startHost({ args: ["--grace", "600"] });
after(() => host.stop());

const withTopRow = (row) => [row, ...OPEN_BOARD.slice(1)];

for (const version of [2, 3, 4]) {
  for (const transport of ["polling", "websocket"]) {
    test(`socket.io-client ${version} plays and chats by ${transport}`, async () => {
      const room = await createRoom(host, { board: OPEN_BOARD });
      const options = { version, transports: [transport] };
      const ann = await seat(host, room, { name: "Ann 🎲" }, options);
      const bob = await seat(host, room, {}, options);

      const { state } = granted(await bob.ask("move", { direction: "left" }));
      assert.deepEqual(state.last, { direction: "left", player: bob.joined.player });
      await until(() => ann.state.moves === 1);
      assert.deepEqual(ann.state, state);

      const text = ' <b>"héllo"</b> 👋\n';
      assert.deepEqual(await ann.ask("chat", { text }), {});
      await until(() => ann.lines.length && bob.lines.length);
      assert.deepEqual(bob.lines, [{ player: 1, name: "Ann 🎲", text }]);
    });
  }
}

test("a state has the documented fields, and no secret", async () => {
  const board = withTopRow([2 ** 31, 0, 0, 0]);
  const room = await createRoom(host, { board, score: 12, merge: "classic", size: 6 });
  const { joined } = await seat(host, room, { name: " Ann " });
  assert.match(`${room} ${joined.token}`, /^\w{16} \w{22}$/);
  assert.deepEqual(joined, {
    ...{ player: 1, token: joined.token, seq: 0, chat: [] },
    state: {
      ...{ room, version: 1, restarts: 0, size: 4, merge: "classic", mode: "first-come" },
      ...{ windowMs: 3000, board, score: 12, moves: 0, won: true, over: false, canUndo: false },
      ...{ autoplay: false, players: 1, roster: [{ player: 1, name: "Ann" }], owner: 1 },
      ...{ last: null, movedBy: null, moverName: null, votes: null, closesInMs: null },
    },
  });
});

for (const transport of ["websocket", "polling"]) {
  test(`a burst of 500 moves by ${transport} gives the boards of the same moves one by one`, async () => {
    const setup = { seed: 7, size: 6 };
    const moves = Array.from({ length: 500 }, (_, n) => ({
      direction: DIRECTIONS[((n * n) % 7) & 3],
    }));
    const outcome = ({ state, error }) => error?.code ?? position(state);

    const patient = await seat(host, await createRoom(host, setup));
    const expected = [];
    for (const move of moves) expected.push(outcome(await patient.ask("move", move)));
    assert.ok(patient.state.moves > 300);

    // Not even the join is waited for.
    const room = await createRoom(host, setup);
    const socket = await host.connect("/2048", { transports: [transport] });
    const versions = [];
    const note = ({ state }) => state && versions.push(state.version);
    socket.on("state", (state) => note({ state }));
    socket.emit("join", { room }, note);
    const answers = [];
    for (const move of moves) socket.emit("move", move, (it) => (note(it), answers.push(it)));
    await until(() => answers.length === moves.length);
    assert.deepEqual(answers.map(outcome), expected);
    assert.deepEqual(
      versions,
      [...versions].sort((a, b) => a - b),
    );
  });
}

test("a burst of chat reaches everyone whole, and latecomers get the last 100 lines", async () => {
  const room = await createRoom(host);
  const [ann, bob] = [await seat(host, room), await seat(host, room)];
  const texts = Array.from({ length: 300 }, (_, n) => `${n}`.padEnd(500, "é"));
  await Promise.all(texts.map((text) => ann.ask("chat", { text })));
  await until(() => bob.lines.length >= texts.length);
  const textsOf = (lines) => lines.map(({ text }) => text);
  assert.deepEqual(textsOf(bob.lines), texts);
  assert.deepEqual(textsOf((await seat(host, room)).joined.chat), texts.slice(-100));
});

test("a numbered event takes effect once, and in its turn", async () => {
  const room = await createRoom(host, { board: OPEN_BOARD });
  const ann = await seat(host, room);
  await ann.ask("move", { direction: "left", seq: 1 });
  assert.equal(granted(await ann.ask("move", { direction: "right", seq: 1 })).state.moves, 1);
  assert.equal(await ann.code("move", { direction: "right", seq: 3 }), "out_of_order");
  assert.equal(await ann.code("move", { direction: "sideways", seq: 2 }), "invalid");
  assert.deepEqual(await ann.ask("chat", { text: "once", seq: 3 }), {});
  assert.deepEqual(await ann.ask("chat", { text: "once", seq: 3 }), {});

  const { joined } = await seat(host, room, { token: ann.joined.token });
  assert.deepEqual([joined.seq, joined.state.moves, joined.chat.length], [3, 1, 1]);
});

test("bad input gets its code and changes nothing", async () => {
  const board = [[2, 0, 0, 0], ...Array(3).fill([0, 0, 0, 0])];
  const room = await createRoom(host, { board });
  const [ann, bob] = [await seat(host, room), await seat(host, room)];
  const before = bob.state;
  const refused = {
    invalid: [
      ["dance", {}],
      ...[{}, null, "up", ["up"], 7, { direction: "UP" }].map((body) => ["move", body]),
      ...[-1, 1.5, "1"].map((seq) => ["move", { direction: "down", seq }]),
      ...[undefined, 5, "", " \n"].map((text) => ["chat", { text }]),
      ["autoplay", { on: "yes" }],
      ["background", {}],
      ["mode", { mode: "anarchy" }],
      ["restart", { size: 7 }],
      ["join", {}],
      ["join", { room, name: 5 }],
      ...[3, "4", 400].map((size) => ["create", { size }]),
      ...[99, 60_001, -1].map((windowMs) => ["create", { windowMs }]),
      ...[[], [[2]], withTopRow([2, 0, 0])].map((board) => ["create", { board }]),
      ...[1, 3, -2, 2 ** 32].map((tile) => ["create", { board: withTopRow([tile, 0, 0, 0]) }]),
      ["create", { merge: "both" }],
      ["create", { seed: "seven" }],
      ["create", { score: 2 ** 53 }],
    ],
    too_large: [
      ["chat", { text: "🎲".repeat(501) }],
      ["chat", { text: "x".repeat(50_000) }],
      ["join", { room, name: "n".repeat(33) }],
    ],
    ended: ["", "nonsense", "A".repeat(16), "é".repeat(8)].map((room) => ["join", { room }]),
    no_move: ["left", "up"].map((direction) => ["move", { direction }]),
    not_owner: [["undo"], ["restart"], ["mode", { mode: "democracy" }]],
  };
  for (const [code, events] of Object.entries(refused)) {
    for (const [event, body] of events) {
      const { error } = await bob.ask(event, body);
      assert.equal(error?.code, code, `${event} ${JSON.stringify(body)?.slice(0, 80)}`);
      assert.ok(error.message.length > 10);
    }
  }
  assert.equal(await ann.code("undo"), "no_move");
  assert.equal(await ann.code("mode", { mode: "democracy", windowMs: 1 }), "invalid");

  const stranger = await host.connect("/2048");
  const body = { direction: "down", text: "hi", on: true, mode: "democracy" };
  for (const event of ["move", "chat", "autoplay", "mode", "undo", "restart", "leave"]) {
    assert.equal((await ask(stranger, event, body)).error.code, "not_joined");
  }
  assert.deepEqual((await bob.ask("autoplay", { on: false })).state, before);
  assert.deepEqual(ann.lines, []);
  assert.deepEqual(await bob.ask("chat", { text: "🎲".repeat(500) }), {});
});

test("a token retakes its seat, and the connection that had it is told", async () => {
  const room = await createRoom(host, { board: OPEN_BOARD });
  const first = await seat(host, room, { name: "Ann" });
  const unseated = next(first.socket, "unseated");
  const second = await seat(host, room, { token: first.joined.token });
  assert.deepEqual(second.state.roster, [{ player: 1, name: "Ann" }]);
  assert.equal((await unseated).code, "not_joined");
  assert.equal(await first.code("move", { direction: "up" }), "not_joined");

  first.socket.close();
  assert.equal(granted(await second.ask("move", { direction: "up" })).state.players, 1);
  for (const token of ["A".repeat(22), "stale"]) {
    assert.notEqual((await seat(host, room, { token })).joined.player, 1);
  }
});

test("joining again renames the seat, and joining elsewhere gives it up", async () => {
  const [here, there] = [await createRoom(host), await createRoom(host)];
  const ann = await seat(host, here, { name: "Ann" });
  const { state } = await ann.ask("join", { room: here, name: "Anna" });
  assert.deepEqual(state.roster, [{ player: 1, name: "Anna" }]);
  granted(await ann.ask("join", { room: there }));
  await until(async () => (await joinCode(host, here)) === "ended");
  assert.equal((await ann.ask("restart")).state.room, there);
});

test("the room ends when its last seat is given up", async () => {
  const room = await createRoom(host);
  const [ann, bob] = [await seat(host, room), await seat(host, room)];
  assert.deepEqual(await ann.ask("leave"), {});
  assert.equal(await ann.code("chat", { text: "still here?" }), "not_joined");
  await until(() => bob.state.owner === 2 && bob.state.players === 1);
  assert.deepEqual(await bob.ask("leave"), {});
  assert.equal(await bob.code("restart"), "not_joined");
  assert.equal(await joinCode(host, room), "ended");
});

test("a vote closes on time, or once everyone has voted", async () => {
  const room = await createRoom(host, { board: OPEN_BOARD, mode: "democracy", windowMs: 60_000 });
  const [ann, bob] = [await seat(host, room), await seat(host, room)];
  const { state } = await ann.ask("move", { direction: "up" });
  assert.deepEqual(state.votes, { up: 1, down: 0, left: 0, right: 0 });
  assert.equal(state.closesInMs, 60_000);
  await until(() => bob.state.votes?.up === 1);
  await bob.ask("move", { direction: "down" });
  assert.deepEqual([bob.state.last, bob.state.votes], [{ direction: "up", player: null }, null]);

  await ann.ask("mode", { mode: "random-extreme", windowMs: 100 });
  await ann.ask("move", { direction: "down" });
  await until(() => bob.state.moves === 2);
  assert.deepEqual([bob.state.last.direction, bob.state.movedBy], ["down", "vote"]);
});

test("autoplay moves the board for everyone until it is switched off", async () => {
  const room = await createRoom(host);
  const [ann, bob] = [await seat(host, room), await seat(host, room)];
  assert.equal((await bob.ask("autoplay", { on: true })).state.autoplay, true);
  await until(() => ann.state.moves >= 3);
  assert.deepEqual([ann.state.last.player, ann.state.movedBy], [null, "autoplay"]);
  assert.equal((await ann.ask("autoplay", { on: false })).state.autoplay, false);
});

test("the log holds no room id, token or chat", async () => {
  const talkative = await startHost({ env: { RUST_LOG: "trace" } });
  const room = await createRoom(talkative);
  const ann = await seat(talkative, room);
  await ann.ask("chat", { text: "swordfish" });
  await talkative.stop();
  assert.match(talkative.log(), /keeping rooms/);
  assert.doesNotMatch(talkative.log(), new RegExp(`${room}|${ann.joined.token}|swordfish`));
});

test("everyone who continues a game meets in one room, however often it has ended", async () => {
  const [board, other] = [withTopRow([8, 0, 0, 0]), withTopRow([16, 0, 0, 0])];
  const first = await createRoom(host);
  const ann = await seat(host, first);
  assert.equal(await createRoom(host, { continues: first, board }), first);
  await ann.ask("leave");

  const both = [board, board].map((board) => createRoom(host, { continues: first, board }));
  const [second, same] = await Promise.all(both);
  assert.ok(second === same && second !== first);
  assert.equal(await createRoom(host, { continues: first, board: other }), second);
  const bob = await seat(host, second);
  assert.deepEqual(bob.state.board, board);
  await bob.ask("leave");

  assert.equal(await createRoom(host, { continues: second, board: other }), second);
  assert.equal(await createRoom(host, { continues: first, board }), second);
  assert.deepEqual((await seat(host, second)).state.board, other);
  assert.equal(await joinCode(host, first), "ended");
  assert.equal(await ann.code("create", { continues: "nonsense" }), "invalid");
});

test("a continued game's id cannot be chosen, and is found by anyone who has the first", async () => {
  const asker = await host.connect("/2048");
  for (const id of ["B".repeat(16), `2nd${"B".repeat(13)}`]) {
    assert.equal((await ask(asker, "find", { room: id })).error.code, "ended");
    const room = await createRoom(host, { continues: id, board: OPEN_BOARD, score: 12 });
    assert.doesNotMatch(room, /BBBBBB/);
    for (const known of [id, room]) {
      assert.deepEqual(await ask(asker, "find", { room: known }), { room });
    }
    const { origin, state } = (await seat(host, room)).joined;
    assert.deepEqual(origin, { version: state.version - 1, board: OPEN_BOARD, score: 12 });
  }
});

test("two who disagree in Random Extreme each win some, and the seed decides which", async () => {
  const winners = async () => {
    const setup = { board: OPEN_BOARD, mode: "random-extreme", windowMs: 60_000, seed: 1 };
    const room = await createRoom(host, setup);
    const [ann, bob, won] = [await seat(host, room), await seat(host, room), []];
    while (won.length < 12) {
      await ann.ask("move", { direction: "left" });
      won.push((await bob.ask("move", { direction: "down" })).state.last.direction);
      await ann.ask("undo");
    }
    return won;
  };
  const won = await winners();
  assert.deepEqual([new Set(won), won], [new Set(["left", "down"]), await winners()]);
});

test("an id may have a sentence's punctuation around it", async () => {
  const room = await createRoom(host);
  for (const id of [`${room}.`, `${room}).`, `<${room}>`, `${room}。`, ` ${room}\n`]) {
    assert.equal((await seat(host, id)).state.room, room);
  }
  assert.equal(await joinCode(host, `${room}x`), "ended");
});

test("sync is answered after the events before it, and needs no seat", async () => {
  const ann = await seat(host, await createRoom(host, { board: OPEN_BOARD }));
  ann.ask("move", { direction: "left" });
  assert.deepEqual([await ann.ask("sync"), ann.state.moves], [{}, 1]);
  await ann.ask("leave");
  assert.deepEqual(await ann.ask("sync"), {});
});

test("a state keeps the final counts of the vote that made its board", async () => {
  const setup = { board: OPEN_BOARD, mode: "random-extreme", windowMs: 60_000 };
  const room = await createRoom(host, setup);
  const [ann, bob] = [await seat(host, room), await seat(host, room)];
  await bob.ask("move", { direction: "right" });
  const { state } = await ann.ask("move", { direction: "up" });
  assert.match(state.last.direction, /^(up|right)$/);
  assert.deepEqual(state.lastVotes, { up: 1, down: 0, left: 0, right: 1 });
  assert.equal((await ann.ask("undo")).state.lastVotes, undefined);
});

test("a state tells when autoplay went off because nobody was connected", async () => {
  const room = await createRoom(host);
  const ann = await seat(host, room);
  const autoplaying = () => host.metric("pocketgrid_autoplay_rooms");
  await ann.ask("autoplay", { on: true });
  await until(async () => (await autoplaying()) === 1);
  ann.socket.close();
  await until(async () => (await autoplaying()) === 0);
  const back = await seat(host, room, ann.joined);
  assert.deepEqual([back.state.autoplay, back.state.autoplayInterrupted], [false, true]);
  await back.ask("autoplay", { on: true });
  assert.equal((await back.ask("autoplay", { on: false })).state.autoplayInterrupted, undefined);
});
