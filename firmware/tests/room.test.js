// An emulated board, through `pocketgrid bridge`, shares a room with the simulator and a socket.io
// client. The simulator takes its seat for a few keys at a time, and its screenshot is what the
// board must show.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ask, BINARY, startHost, until } from "../../host/tests/harness/host.js";
import { CORNER, roomWithFriend } from "../../host/tests/link/board.js";
import { plugIn } from "./boards.js";
import { assertSame, same, screenshot } from "./simulator.js";

const SEED = 5;

function startBridge(t, device, url) {
  const bridge = spawn(BINARY, ["bridge", device, url], { stdio: "ignore" });
  const stop = () => bridge.kill() && once(bridge, "exit");
  t.after(stop);
  return { stop };
}

/** Waits for the board to show what the simulator does, with the simulator's seat counted in both. */
async function assertOneBoard(name, board, url, keys, what) {
  const seen = [];
  let watching = true;
  const watch = (async () => {
    while (watching) {
      const picture = await board.picture();
      if (!seen.some((earlier) => same(earlier, picture))) seen.push(picture);
      await sleep(50);
    }
  })();
  try {
    let expected;
    // The board may be slow: each try keeps the simulator seated for longer.
    for (let wait = 500; wait <= 32_000; wait *= 2) {
      expected = await screenshot(name, [...keys.splice(0), `wait:${wait}`], ["--join", url]);
      if (seen.some((picture) => same(picture, expected))) return;
    }
    assertSame(seen.at(-1), expected, `${name}, ${what}`);
  } finally {
    watching = false;
    await watch;
  }
}

for (const name of ["qemu", "pico-lcd"]) {
  test(`${name}, the simulator and a socket.io client play one room`, async (t) => {
    const host = await startHost({ args: ["--grace", "600"] });
    t.after(() => host.stop());
    const friend = await roomWithFriend(host, { board: CORNER, seed: 1, windowMs: 60_000 });
    const url = `${host.url}/?game=${friend.room}`;
    const { board, device } = await plugIn(t, name, { seed: SEED });
    let bridge = startBridge(t, device, url);

    await board.press(["up", "a"]);
    await until(() => friend.state.players === 2, "the board's seat");
    await assertOneBoard(name, board, url, [], "on joining");

    await board.press(["right"]);
    await until(() => friend.state.moves >= 1, "the board's move");
    assert.equal(friend.state.last.direction, "right");
    const seat = friend.state.last.player;
    await ask(friend.socket, "move", { direction: "down" });
    await ask(friend.socket, "chat", { text: "Hello, board" });
    await assertOneBoard(name, board, url, ["left"], "after a move from each");
    assert.equal(friend.state.last.direction, "left");

    // After a break the board catches up, and has its old seat.
    await until(() => friend.state.players === 2, "the simulator's leaving");
    await bridge.stop();
    await until(() => friend.state.players === 1, "the lost link");
    const { state } = await ask(friend.socket, "move", { direction: "right" });
    bridge = startBridge(t, device, url);
    await until(() => friend.state.players === 2, "the board's return");
    await assertOneBoard(name, board, url, [], "after a pulled cable");
    await board.press(["up"]);
    await until(() => friend.state.moves > state.moves, "the board's next move");
    assert.deepEqual(friend.state.last, { ...friend.state.last, direction: "up", player: seat });

    await ask(friend.socket, "mode", { mode: "democracy" });
    await board.press(["down"]);
    await until(() => friend.state.votes?.down === 1, "the board's vote");
    await assertOneBoard(name, board, url, [], "during a vote");

    const [peak, { size }] = [await board.peakStack(), board.image.stack];
    assert(peak <= size - 256, `${peak} of ${size} bytes of stack`);
    await bridge.stop();
  });
}
