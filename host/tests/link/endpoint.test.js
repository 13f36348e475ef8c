import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, describe, test } from "node:test";

import WebSocket from "ws";

import { ask, startHost, until, within } from "../harness/host.js";
import { Board, CORNER, HELLO, roomWithFriend } from "./board.js";

const tiles = (exponents) => exponents.map((row) => row.map((n) => (n ? 2 ** n : 0)));

async function plugIn(host, room) {
  const socket = new WebSocket(`${host.url}/link?game=${room}`);
  const board = new Board((bytes) => socket.send(bytes));
  socket.on("message", (bytes) => board.hear(bytes));
  await once(socket, "open");
  return Object.assign(board, { socket });
}

describe("/link", { concurrency: true }, () => {
  let host;
  before(async () => (host = await startHost({ args: ["--grace", "600"] })));
  after(() => host.stop());

  async function sit(setup) {
    const friend = await roomWithFriend(host, setup);
    const board = await plugIn(host, friend.room);
    const { token } = await board.ask(HELLO, "welcome");
    return { friend, board, token };
  }

  test("a board and a socket.io client play one game", async () => {
    const { friend, board } = await sit();
    await board.play(1, "right");
    await until(() => friend.state.moves === 1);
    assert.equal(friend.state.moverName, "Pico");

    const { state } = await ask(friend.socket, "move", { direction: "down" });
    const seen = await board.state((state) => state.moves === 2);
    assert.deepEqual(tiles(seen.board), state.board);
    assert.deepEqual([seen.players, seen.owner, seen.last], [2, false, "down"]);
  });

  test("an action is played once, in its turn, and one that the rules refuse is used up", async () => {
    const { board } = await sit();
    assert.equal(await board.ask({ play: { seq: 2, action: "right" } }, "ack"), 0);
    await board.play(1, "left");
    await board.play(2, "right");
    await board.play(2, "down");
    await board.play(3, "restart");
    const state = await board.state();
    assert.deepEqual([state.moves, state.last], [1, "right"]);
  });

  test("a board that owns the room can undo, restart and switch autoplay", async () => {
    const { friend, board } = await sit();
    await ask(friend.socket, "leave");
    await board.state((state) => state.owner);
    await board.play(1, "right");
    await board.play(2, "undo");
    assert.deepEqual(tiles((await board.state()).board), CORNER);
    await board.play(3, "autoplay-on");
    await board.state((state) => state.autoplay && state.moves > 0);
    await board.play(4, "autoplay-off");
    await board.play(5, "restart");
    const state = await board.state();
    assert.deepEqual([state.autoplay, state.moves], [false, 0]);
  });

  test("a board votes, and sees the count", async () => {
    const { friend, board } = await sit({ board: CORNER, mode: "democracy", windowMs: 60_000 });
    await board.play(1, "down");
    const open = await board.state();
    assert.deepEqual([open.mode, open.votes, open.moves], ["democracy", [0, 1, 0, 0], 0]);
    assert.ok(open.closesInMs > 0 && open.closesInMs <= 60_000);
    await board.state((state) => state.closesInMs < open.closesInMs);

    await ask(friend.socket, "move", { direction: "right" });
    const closed = await board.state((state) => state.moves === 1);
    assert.deepEqual([closed.last, closed.votes], ["down", undefined]);
  });

  test("the latest chat line arrives shortened, also for a latecomer", async () => {
    const { friend, board } = await sit();
    await ask(friend.socket, "chat", { text: "first" });
    await ask(friend.socket, "chat", { text: `"<b>\\${"é".repeat(400)}` });
    const line = { name: "Ann", text: `"<b>\\${"é".repeat(44)}…` };
    assert.deepEqual(await board.ask({ ping: {} }, "chat", ({ text }) => text !== "first"), line);
    assert.deepEqual(await (await plugIn(host, friend.room)).ask(HELLO, "chat"), line);
  });

  test("a silent board is counted out, and its token retakes the seat", async () => {
    const { friend, board, token } = await sit();
    await board.play(1, "right");
    await within(once(board.socket, "close"), "the host to hang up");
    await until(() => friend.state.players === 1);

    const again = await plugIn(host, friend.room);
    assert.equal(await again.ask({ ping: {} }, "error"), "not_joined");
    const welcome = await again.ask({ hello: { ...HELLO.hello, token } }, "welcome");
    assert.deepEqual(welcome, { token, seq: 1 });
  });

  test("a second hello keeps the seat, leaving gives it up, and a continued game is found", async () => {
    const { friend, board, token } = await sit();
    assert.equal((await board.ask(HELLO, "welcome")).token, token);
    assert.equal((await board.state()).players, 2);
    await ask(friend.socket, "leave");
    await board.ask({ leave: {} }, "error");
    await board.ask(HELLO, "error", (code) => code === "ended");

    await ask(friend.socket, "create", { continues: friend.room, score: 96 });
    await board.ask(HELLO, "welcome");
    await board.state(({ score }) => score === 96);
  });

  test("bad lines are refused, and play goes on", async () => {
    const { board } = await sit();
    const move = '{"play":{"seq":1,"action":"down"}}';
    const junk = [
      Buffer.from([0xff, 0x7b, 0xfe]),
      move.slice(0, 20),
      move.padEnd(600) + move,
      move.replace("down", "jump"),
      move.replace("1", "-1"),
      `{"ping":{"x":${"[".repeat(400)}`,
    ];
    const refusals = () => board.unread.filter(({ error }) => error === "invalid").length;
    junk.forEach(board.write);
    await until(() => refusals() === junk.length);
    await board.play(1, "right");
    assert.equal((await board.state()).last, "right");
  });

  test("another version, an unknown room and a missing room are refused by name", async () => {
    const board = await plugIn(host, "nowhere");
    assert.equal(await board.ask(HELLO, "error"), "ended");
    const future = { hello: { version: 2, colours: [1, 2] } };
    await board.ask(future, "error", (code) => code === "incompatible");
    const response = await fetch(`${host.url}/link`);
    assert.equal(response.status, 400);
    assert.match(await response.text(), /game/);
  });

  test("a flood is refused, and a huge message ends the connection", async () => {
    const { board } = await sit();
    board.write('{"ping":{}}\n'.repeat(5000));
    await until(() => board.unread.some(({ error }) => error === "rate_limited"));
    await board.play(1, "right");

    const closed = once(board.socket, "close");
    board.write(" ".repeat(70_000));
    assert.equal((await within(closed, "the host to hang up"))[0], 1009);
  });
});
