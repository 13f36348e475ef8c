// What all clients share, and that none of them can keep it from the others.

import assert from "node:assert/strict";
import { connect } from "node:net";
import { test } from "node:test";

import { ask, hostFor, until } from "../harness/host.js";
import { BLINKER } from "../harness/life.js";
import { openPolling, openWebSocket, packet } from "../harness/raw.js";
import { assertStreams } from "../harness/stream.js";

const MIB = 1 << 20;
const NEVER = 2 ** 31 - 1;

test("abandoned handshakes give way to a newcomer, and the log says so briefly", async (t) => {
  const host = await hostFor(t, { args: ["--max-connections", "50", "--ping-timeout", "600000"] });
  const early = await host.connect("/", { transports: ["polling"] });
  const flood = connect(host.port, "127.0.0.1");
  t.after(() => flood.destroy());
  let answers = "";
  flood.setEncoding("latin1").on("data", (text) => (answers += text));
  flood.write("GET /socket.io/?EIO=4&transport=polling HTTP/1.1\r\nHost: a\r\n\r\n".repeat(500));
  await until(() => answers.match(/"sid"/g)?.length === 500);
  assert.equal(await host.metric("pocketgrid_connections"), 50);

  await assertStreams(await host.connect("/", { transports: ["polling"] }));
  await assertStreams(await host.connect());
  await assertStreams(early);
  const lines = host.log().match(/an abandoned handshake gave way/g).length;
  assert.ok(lines < 10, `${lines} lines`);
});

test("a message past every namespace's limit is refused by its head", async (t) => {
  const host = await hostFor(t);
  const text = `429${JSON.stringify(["seed", "x".repeat(17 * MIB)])}`;
  const refusal = /439\[\{"error":\{"code":"too_large","message":"the event takes 17825803 bytes/;

  const socket = await openWebSocket(host.url);
  t.after(() => socket.terminate());
  let heard = "";
  socket.on("message", (data) => (heard += data));
  socket.send(text);
  await until(() => refusal.test(heard));

  const { post, poll } = await openPolling(host.url);
  await post(`${text}\x1e4210${JSON.stringify(["seed", { seed: BLINKER, delay: NEVER }])}`);
  for (heard = ""; !heard.includes("4310[{}]");) heard += await (await poll()).text();
  assert.match(heard, refusal);
});

test("while unread messages fill their budget, large events are refused and small ones go on", async (t) => {
  const host = await hostFor(t, { args: ["--ping-timeout", "600000"] });
  const socket = await host.connect();
  const large = () => ask(socket, "seed", { seed: BLINKER, delay: NEVER, pad: "x".repeat(MIB) });
  // Each sends a message that it never finishes. Together they come to the whole budget.
  const hogs = await Promise.all(Array.from({ length: 16 }, () => openWebSocket(host.url)));
  t.after(() => hogs.forEach((hog) => hog.terminate()));
  const most = packet("seed", "x".repeat(16 * MIB - 50_000));
  hogs.forEach((hog) => hog.send(most, { fin: false }));
  const sent = hogs.map((hog) => new Promise((resolve) => hog.once("pong", resolve).ping()));
  await Promise.all(sent);

  assert.equal((await large()).error.code, "full");
  await assertStreams(await host.connect());
  hogs.forEach((hog) => hog.terminate());
  await until(async () => !(await large()).error);
});
