// What a request may be, and what follows from it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, beforeEach, test } from "node:test";

import { ask, next, startHost, until, within } from "../harness/host.js";
import { BLINKER, fromPicture, soup, step } from "../harness/life.js";
import { assertStreams, assertTicks, take } from "../harness/stream.js";

const NEVER = 2 ** 31 - 1;

let host, socket;
before(async () => (host = await startHost({ args: ["--rate", "0"] })));
after(() => host.stop());
beforeEach(async () => (socket = await host.connect()));
afterEach(() => socket.close());

/** Starts a stream and returns its payloads, without those of the stream that it replaces. */
function restart(request, count) {
  const payloads = new Promise((resolve) =>
    socket.emit("seed", request, () => resolve(take(socket, "evolve", count))),
  );
  return within(payloads, "a new stream");
}

test("grids of every awkward shape evolve as the model's do", async () => {
  for (const size of ["1x1", "2x2", "1x9", "9x2", "63x3", "65x4", "1024x1", "3x1024", "200x200"]) {
    const seed = soup(...size.split("x").map(Number));
    assertTicks(await restart({ seed, delay: 1 }, 3), seed);
  }
});

test("cells may be 0 and 1, the delay a string, and other keys anything", async () => {
  const seed = BLINKER.map((row) => row.map(Number));
  assertTicks(await restart({ colour: { a: [] }, seed, delay: "2.5" }, 2), BLINKER);
});

for (const game of ["life", "trilife"]) {
  test(`\`rule\` and \`edges\` give the known answers for ${game}`, async () => {
    const file = new URL(`../../../core/tests/vectors/${game}.json`, import.meta.url);
    const vectors = JSON.parse(readFileSync(file, "utf8"));
    assert.ok(vectors.length > 0);
    for (const { name, rule, edges, ticks, before, after } of vectors) {
      const payloads = await restart({ seed: fromPicture(before), delay: 1, rule, edges }, ticks);
      assert.deepEqual(payloads[ticks - 1], { grid: fromPicture(after), tick: ticks }, name);
    }
  });
}

test("a rule may depend on where the neighbours are, or look at fewer", async () => {
  const seed = fromPicture([".....", ".....", ".###.", ".....", "....."]);
  for (const [rule, after] of [
    ["B3/S2-i34q", [".....", "..#..", ".....", "..#..", "....."]],
    ["B2/S34H", [".....", ".##..", ".....", "..##.", "....."]],
    ["B1/S2V", [".....", ".###.", "#.#.#", ".###.", "....."]],
  ]) {
    const [payload] = await restart({ seed, delay: 1, rule }, 1);
    assert.deepEqual(payload, { grid: fromPicture(after), tick: 1 }, rule);
  }
});

test("a bad request is rejected with its cause, and the running stream goes on", async () => {
  const seed = soup(8, 8);
  const payloads = [];
  socket.on("evolve", (payload) => payloads.push(payload));
  socket.emit("seed", { seed, delay: 20 });
  const blank = (width, height) => Array(height).fill(Array(width).fill(false));
  for (const [body, code, cause] of [
    [{ seed: [[1, 0], [1]], delay: 1 }, "invalid", /row/],
    [{ seed: [], delay: 1 }, "invalid", /seed/],
    [{ seed: [[]], delay: 1 }, "invalid", /seed/],
    [{ seed: [[2]], delay: 1 }, "invalid", /cell/],
    [{ seed: [["true"]], delay: 1 }, "invalid", /cell/],
    [{ seed: [[null]], delay: 1 }, "invalid", /cell/],
    [{ seed: Buffer.from([1, 0]), delay: 1 }, "invalid", /seed/],
    [{ delay: 1, edges: "dead" }, "invalid", /seed/],
    [{ seed }, "invalid", /delay/],
    [{ seed, delay: -1 }, "invalid", /delay/],
    [{ seed, delay: "soon" }, "invalid", /delay/],
    [{ seed, delay: NEVER + 1 }, "invalid", /delay/],
    [{ seed, delay: 1, rule: "B0/S8" }, "invalid", /B0/],
    [{ seed, delay: 1, edges: "klein" }, "invalid", /edges/],
    [{ seed: BLINKER, delay: 1, rule: "B3/S23L" }, "invalid", /even/],
    [null, "invalid", /seed/],
    ["seed", "invalid", /seed/],
    [{ seed: blank(1025, 1), delay: 1 }, "too_large", /1024/],
    [{ seed: blank(1, 1025), delay: 1 }, "too_large", /1024/],
    [{ seed: blank(2048, 2048), delay: 1 }, "too_large", /limit/],
  ]) {
    socket.emit("seed", body);
    const rejection = await next(socket, "rejected");
    assert.equal(rejection.code, code, rejection.message);
    assert.match(rejection.message, cause);
  }
  await take(socket, "evolve", 2);
  assertTicks(payloads, seed);
});

test("an unknown event is rejected, and so is one named by another socket's id", async () => {
  const other = await host.connect();
  for (const name of ["evolve", other.id]) {
    socket.emit(name, { seed: BLINKER, delay: 1 });
    assert.match((await next(socket, "rejected")).message, /unknown event/);
  }
  await assertStreams(other);
  other.close();
});

test("a request that asks for an acknowledgement gets one", async () => {
  assert.deepEqual(await ask(socket, "seed", { seed: BLINKER, delay: NEVER }), {});
  const [rejection, answer] = await Promise.all([next(socket, "rejected"), ask(socket, "seed")]);
  assert.deepEqual(answer, { error: rejection });
});

test("a new request replaces the stream, even in the other dialect", async () => {
  await assertStreams(socket);
  const seed = soup(6, 6, 2);
  socket.emit(socket.id, { seed, delay: 1 }, () => {
    socket.on("evolve", () => assert.fail("the old stream goes on"));
  });
  assertTicks(await take(socket, socket.id, 20), seed);
});

test("a burst of requests is answered in order, and the last one runs", async () => {
  const order = [];
  for (let index = 0; index < 3000; index++) {
    socket.emit("seed", { seed: BLINKER, delay: NEVER }, () => order.push(index));
  }
  const seed = soup(7, 7);
  socket.emit("seed", { seed, delay: 1 });
  assert.deepEqual(await next(socket, "evolve"), { grid: step(seed), tick: 1 });
  assert.deepEqual(order, [...Array(3000).keys()]);
});

test("no tick comes before it is due", async () => {
  const asked = performance.now();
  socket.emit("seed", { seed: BLINKER, delay: 150 });
  const early = [];
  socket.on("evolve", ({ tick }) => early.push(performance.now() - asked < 150 * tick));
  await take(socket, "evolve", 3);
  assert.ok(!early.includes(true));
});

test("a disconnect stops the stream and frees what it held", async () => {
  await assertStreams(socket);
  socket.close();
  for (const gauge of ["connections", "life_fields", "life_work_wanted"]) {
    await until(async () => (await host.metric(`pocketgrid_${gauge}`)) === 0, `no ${gauge}`);
  }
});
