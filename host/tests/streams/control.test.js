// What the original protocol lacks: bitmaps, pattern files, a change of pace, and `stop`.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { ask, startHost, until, within } from "../harness/host.js";
import { BLINKER, fromPicture, soup, step } from "../harness/life.js";
import { openWebSocket, packet } from "../harness/raw.js";
import { assertTicks, take } from "../harness/stream.js";

const NEVER = 2 ** 31 - 1;
const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";

let host;
before(async () => (host = await startHost({ args: ["--rate", "0"] })));
after(() => host.stop());

async function connect(t, options) {
  const socket = await host.connect("/", options);
  t.after(() => socket.close());
  return socket;
}

/** A tick in either format, as the format `json` has it. */
function unpack({ grid, tick, width, height, bits }) {
  if (grid) return { grid, tick };
  const [bytes, stride] = [Buffer.from(bits, "base64"), Math.ceil(width / 8)];
  assert.equal(bytes.length, stride * height);
  const cell = (x, y) => Boolean(bytes[y * stride + (x >> 3)] & (0x80 >> (x & 7)));
  const row = (_, y) => Array.from({ length: width }, (_, x) => cell(x, y));
  return { grid: Array.from({ length: height }, row), tick };
}

for (const version of [2, 3, 4]) {
  for (const transport of ["polling", "websocket"]) {
    test(`client ${version} by ${transport} gets a pattern file's ticks as bits`, async (t) => {
      const socket = await connect(t, { version, transports: [transport] });
      socket.emit(socket.id, { seed: GLIDER, width: 9, height: 5, delay: 1, format: "bits" });
      const seed = fromPicture([".........", "....#....", ".....#...", "...###...", "........."]);
      assertTicks((await take(socket, socket.id, 30)).map(unpack), seed);
    });
  }
}

test("a tick of 256×256 as bits takes 11 KB, within what Arduino's client can hold", async (t) => {
  const socket = await openWebSocket(host.url);
  t.after(() => socket.terminate());
  const seed = soup(256, 256);
  socket.send(packet("seed", { seed, delay: 1, format: "bits" }));
  const message = await within(new Promise((got) => socket.once("message", got)), "a tick");
  assert.ok(message.length < 11_000);
  assertTicks([unpack(JSON.parse(message.subarray(2))[1])], seed);
});

test("a file that is doubtful runs with a warning, and one that is wrong is refused", async (t) => {
  const socket = await connect(t);
  const send = (seed) => ask(socket, "seed", { seed, width: 8, height: 8, delay: NEVER });
  assert.deepEqual(await send(GLIDER), {});
  assert.match((await send(GLIDER.slice(0, -4))).warnings.join(), /cut/);
  assert.equal((await send("x = 9, y = 1\n9o!")).error.code, "too_large");
  assert.match((await send("x = 1, y = 1, rule = WireWorld\no!")).error.message, /WireWorld/);
});

test("a stream that would never tick can be hurried", async (t) => {
  const socket = await connect(t);
  assert.match((await ask(socket, "seed", { delay: 1 })).error.message, /seed is missing/);
  await ask(socket, "seed", { seed: BLINKER, delay: NEVER });
  socket.emit("seed", { delay: 1 });
  assertTicks(await take(socket, "evolve", 3), BLINKER);
});

test("`stop` frees what the stream held, and the socket stays", async (t) => {
  const socket = await connect(t);
  await ask(socket, "seed", { seed: BLINKER, delay: 1 });
  socket.emit("stop");
  for (const gauge of ["life_fields", "life_work_wanted"]) {
    await until(async () => (await host.metric(`pocketgrid_${gauge}`)) === 0, `no ${gauge}`);
  }
  assert.deepEqual(await ask(socket, "stop"), {});
});

test("whatever a client does, each tick follows the last of the stream last acknowledged", async (t) => {
  const socket = await connect(t);
  let state = 29;
  const pick = (...choices) => choices[(state = (state * 48271) % NEVER) % choices.length];
  /** The running stream's last tick. */
  let model = null;
  const faults = [];
  let ticks = 0;
  socket.on("evolve", (payload) => {
    model &&= { ...model, grid: step(model.grid), tick: model.tick + 1 };
    const got = { format: payload.bits ? "bits" : "json", ...unpack(payload) };
    if (JSON.stringify(got) !== JSON.stringify(model)) faults.push({ got, model });
    ticks++;
  });

  for (let action = 0; action < 300; action++) {
    const [format, seed] = [pick("json", "bits"), soup(pick(5, 8, 13), 6, action)];
    const delay = pick(1, 1, 3, NEVER);
    const [event, body, accepted, runs] = pick(
      ["seed", { seed, delay, format }, true, { format, grid: seed, tick: 0 }],
      ["seed", { delay }, model !== null],
      ["seed", { delay: 1 }, model !== null],
      ["seed", { seed: "9o!", width: 3, height: 3, delay }, false],
      ["stop", {}, true, null],
    );
    const answer = new Promise((resolve) =>
      socket.emit(event, body, ({ error }) => {
        if (runs !== undefined) model = runs;
        resolve(!error);
      }),
    );
    assert.equal(await within(answer, "an answer"), accepted);
    if (model && accepted && body.delay < NEVER) await take(socket, "evolve", pick(1, 2));
  }
  assert.deepEqual(faults, []);
  assert.ok(ticks > 50);
});
