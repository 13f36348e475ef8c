// Clients that take too much, or read too little, while others play on.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import WebSocket from "ws";

import { IMPATIENT, ask, hostFor, next, until, within } from "../harness/host.js";
import { BLINKER, soup } from "../harness/life.js";
import { openPolling, openWebSocket, packet } from "../harness/raw.js";
import { assertStreams, assertTicks, take } from "../harness/stream.js";
import { residentBytes } from "../harness/usage.js";

const MIB = 1 << 20;
const IDLE = { seed: BLINKER, delay: 2 ** 31 - 1 };
const TICKS = "pocketgrid_stream_ticks_total";
const onLinux = { skip: process.platform !== "linux" && "it needs Linux" };

const start = (t, ...args) => hostFor(t, { args });

function untilMetric(host, name, value) {
  return until(async () => (await host.metric(name)) === value, `${name} to be ${value}`);
}

test("a client past --max-connections is told so, and gets in once another leaves", async (t) => {
  const host = await start(t, "--max-connections", "2");
  const first = await host.connect();
  await host.connect("/", { transports: ["polling"] });
  const response = await fetch(`${host.url}/socket.io/?EIO=4&transport=polling`);
  assert.equal(response.status, 503);
  assert.deepEqual(await response.json(), {
    code: "full",
    message: "the server is at its limit of 2 connections",
  });
  await assert.rejects(openWebSocket(host.url), /503/);
  await assert.rejects(once(new WebSocket(`${host.url}/link?game=any`), "open"), /503/);
  assert.equal(await host.metric('pocketgrid_refusals_total{code="full"}'), 3);

  const patient = host.dial("/", { reconnection: true, reconnectionDelay: 20 });
  await next(patient, "connect_error");
  first.close();
  await assertStreams(patient);
});

test("every way of leaving gives the connection back", async (t) => {
  const host = await start(t, ...IMPATIENT);
  await fetch(`${host.url}/socket.io/?EIO=4&transport=polling`);
  await untilMetric(host, "pocketgrid_connections", 1);
  await fetch(`${host.url}/socket.io/?EIO=3&transport=polling`);
  await fetch(`${host.url}/socket.io/?EIO=4&transport=websocket`);
  await fetch(`${host.url}/socket.io/?EIO=9&transport=polling`);
  (await openWebSocket(host.url)).terminate();
  (await openWebSocket(host.url)).send("nonsense");
  const silent = await openWebSocket(host.url);
  t.after(() => silent.terminate());
  silent.pause();
  await untilMetric(host, "pocketgrid_connections", 0);
});

test("events past the burst are refused in their turn, and the socket goes on", async (t) => {
  const host = await start(t, "--rate", "2");
  const socket = await host.connect();
  const answers = await Promise.all(Array.from({ length: 200 }, () => ask(socket, "seed", IDLE)));
  assert.deepEqual(answers.slice(0, 20), Array(20).fill({}));
  const refused = answers.filter(({ error }) => error?.code === "rate_limited");
  assert.ok(refused.length > 100);
  assert.equal(await host.metric('pocketgrid_refusals_total{code="rate_limited"}'), refused.length);
  await assertStreams(await host.connect());
  await until(async () => !(await ask(socket, "seed", IDLE)).error);
});

test("a flood is read slowly, and every event that is read is answered", onLinux, async (t) => {
  const host = await start(t);
  const flooder = await openWebSocket(host.url);
  t.after(() => flooder.terminate());
  const before = residentBytes(host.pid);
  let answers = 0;
  flooder.on("message", (data) => (answers += data.includes("rejected")));
  const began = performance.now();
  for (let sent = 0; sent < 22_000; sent++) flooder.send('42["x"]');
  await assertStreams(await host.connect());
  await until(() => answers === 22_000);
  // 1,000 events and 16,384 refusals come at once, then 2,148 a second.
  assert.ok(performance.now() - began > 1000);
  assert.ok(residentBytes(host.pid, { peak: true }) - before < 32 * MIB);
});

test("a message past the transports' own limit ends only that connection, with the reason", async (t) => {
  const host = await start(t);
  const other = await host.connect();
  const text = packet("seed", "x".repeat(32 * MIB));
  // Node sends a message as one frame, and browsers send it in pieces.
  for (const pieces of [[text], [text.slice(0, MIB), text.slice(MIB), ""]]) {
    const socket = await openWebSocket(host.url);
    const closed = once(socket, "close");
    pieces.forEach((piece, n) => socket.send(piece, { fin: n === pieces.length - 1 }));
    const [code, reason] = await within(closed, "the connection to end");
    assert.deepEqual([code, `${reason}`], [1009, `a message may take ${32 * MIB} bytes at most`]);
  }

  const response = await (await openPolling(host.url)).post("x".repeat(32 * MIB + 1));
  assert.equal(response.status, 413);
  assert.equal((await response.json()).code, "too_large");
  await assertStreams(other);
  assert.equal(await host.metric('pocketgrid_refusals_total{code="too_large"}'), 3);
});

/** Each opens a client that reads nothing, and returns the means to send from it. */
const DEAF = {
  async WebSocket(t, host) {
    const socket = await openWebSocket(host.url);
    t.after(() => socket.terminate());
    socket.pause();
    return (packets) => packets.forEach((text) => socket.send(text));
  },
  async polling(t, host) {
    const { post } = await openPolling(host.url);
    return (packets) => post(packets.join("\x1e")).catch(() => {});
  },
};

describe("a client that reads nothing", { ...onLinux, concurrency: true }, () => {
  const greedy = packet("seed", { seed: soup(1024, 1024), delay: 1 });

  /** Sends the packets, answers heartbeats unread, and waits until the host has let go. */
  async function outstay(t, transport, packets) {
    const host = await start(t, ...IMPATIENT);
    const before = residentBytes(host.pid);
    const send = await DEAF[transport](t, host);
    await untilMetric(host, "pocketgrid_connections", 1);
    const heartbeats = setInterval(send, 200, ["3"]);
    t.after(() => clearInterval(heartbeats));
    send(packets);
    await untilMetric(host, "pocketgrid_connections", 0);
    await untilMetric(host, "pocketgrid_life_fields", 0);
    return { host, mebibytes: (residentBytes(host.pid, { peak: true }) - before) / MIB };
  }

  for (const transport of Object.keys(DEAF)) {
    test(`by ${transport}, of the largest stream, costs a frame and is dropped`, async (t) => {
      const { host, mebibytes } = await outstay(t, transport, [greedy]);
      // The kernel's buffers may take the first tick off a WebSocket's backlog.
      const ticks = await host.metric(TICKS);
      assert.ok(ticks <= (transport === "polling" ? 1 : 2), `${ticks} ticks`);
      assert.equal(await host.metric('pocketgrid_dropped_clients_total{cause="stalled"}'), 1);
      assert.ok(mebibytes < 96, `${mebibytes} MiB`);
    });
  }

  for (const [cause, request] of [
    ["stalled", greedy],
    // The kernel's buffers hide that these few ticks go unread.
    ["silent", packet("seed", { seed: BLINKER, delay: 1000 })],
  ]) {
    test(`and answers no heartbeat is logged and counted as ${cause}`, async (t) => {
      const host = await start(t, ...IMPATIENT);
      (await DEAF.WebSocket(t, host))([request]);
      await untilMetric(host, `pocketgrid_dropped_clients_total{cause="${cause}"}`, 1);
      await until(() => host.log().includes(`limit="${cause}"`));
    });
  }

  test("of the answers to its flood costs little and is dropped", async (t) => {
    const { mebibytes } = await outstay(t, "polling", Array(100_000).fill('42["x"]'));
    assert.ok(mebibytes < 16, `${mebibytes} MiB`);
  });
});

test("a reader that pauses slows its own stream, and misses no tick", async (t) => {
  const host = await start(t);
  const seed = soup(100, 100);
  const socket = await openWebSocket(host.url);
  t.after(() => socket.terminate());
  const payloads = [];
  socket.on("message", (data) => data.length > 1 && payloads.push(JSON.parse(data.slice(2))[1]));
  socket.pause();
  socket.send(packet("seed", { seed, delay: 1 }));
  await until(() => host.metric(TICKS));

  // Another client's stream is the clock: in this time the paused one was due 500 ticks or more.
  const clock = await host.connect();
  clock.emit("seed", { seed: BLINKER, delay: 100 });
  await take(clock, "evolve", 5);
  await ask(clock, "seed", IDLE);
  assert.ok((await host.metric(TICKS)) < 150);

  socket.resume();
  await until(() => payloads.length > 150);
  socket.terminate();
  assertTicks(payloads, seed);
});

test("the backlog is counted to the byte, so a long run of small packets never stalls", async (t) => {
  const host = await start(t, "--rate", "0");
  const socket = await openWebSocket(host.url);
  t.after(() => socket.terminate());
  let packets = 0;
  socket.on("message", (data) => (packets += data.length > 1));
  // Each gets two answers. One byte left over from either would fill the 64 KiB window.
  const events = 66_000;
  for (let ack = 0; ack < events; ack++) socket.send(`42${ack}["x"]`);
  // In stages, so that the deadline is on a stall and not on the whole of a long run.
  for (let answered = 2000; answered <= events; answered += 2000) {
    await until(() => packets >= 2 * answered, `the answers to ${answered} events`);
  }
  assert.equal(packets, 2 * events);
});

test("a poll takes 16 packets at most, and the next ones take the rest", async (t) => {
  const host = await start(t);
  const { post, poll } = await openPolling(host.url);
  await post(Array(40).fill('42["x"]').join("\x1e"));
  await untilMetric(host, "pocketgrid_refusals_total", 40);
  for (const packets of [16, 16, 8]) {
    assert.equal((await (await poll()).text()).match(/"rejected"/g).length, packets);
  }
});

test("a stream that fell behind during a slow upgrade goes on, and misses no tick", async (t) => {
  const host = await start(t, "--ping-timeout", "120000");
  const seed = soup(20, 20);
  const { sid, post } = await openPolling(host.url);
  await post(packet("seed", { seed, delay: 1 }));
  const socket = new WebSocket(`${host.url}/socket.io/?EIO=4&transport=websocket&sid=${sid}`);
  t.after(() => socket.terminate());
  await within(once(socket, "open"), "a WebSocket");
  socket.send("2probe");
  await within(once(socket, "message"), "the probe's answer");

  // Longer than Node's server waits for an upgrade.
  await sleep(10_500);
  assert.equal(await host.metric("pocketgrid_life_fields"), 1);
  const payloads = [];
  socket.on("message", (data) => data.length > 1 && payloads.push(JSON.parse(data.slice(2))[1]));
  socket.send("5");
  await until(() => payloads.length > 200);
  assertTicks(payloads, seed);
});

test("a greedy stream is slowed to its share of --life-work", async (t) => {
  // A tick of 64×64 costs 8,192, and one stream may have an eighth: 20 ticks a second.
  const host = await start(t, "--life-work", String(8192 * 8 * 20));
  const socket = await host.connect();
  const began = performance.now();
  await assertStreams(socket, { seed: soup(64, 64), ticks: 10 });
  assert.ok(performance.now() - began >= 500);
});

/** Holds more TCP connections than the host has descriptors, while `meanwhile` runs. */
async function assertOutlastsHogs(host, meanwhile = () => {}) {
  const player = await host.connect();
  const hogs = Array.from({ length: 150 }, () => connect(host.port, "127.0.0.1"));
  await Promise.all(hogs.map((hog) => once(hog, "connect")));
  await meanwhile();
  await assertStreams(player);

  const late = host.dial();
  hogs.forEach((hog) => hog.destroy());
  await assertStreams(late);
}

test("with few file descriptors, clients wait and the store's are kept", onLinux, async (t) => {
  const host = await hostFor(t, { launcher: ["prlimit", "--nofile=64"] });
  await assertOutlastsHogs(host);
  assert.match(host.log(), /max_connections=28/);
  assert.doesNotMatch(host.log(), /cannot accept/);
});

test("running out of them unawares does not end the host", onLinux, async (t) => {
  const host = await start(t);
  execFileSync("prlimit", ["--nofile=64", `--pid=${host.pid}`]);
  await assertOutlastsHogs(host, () => until(() => host.log().includes("cannot accept")));
});
