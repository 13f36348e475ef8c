// Real clients on networks, and with options, that are out of the ordinary.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { ask, clients, connected, startHost, until, within } from "../harness/host.js";
import { assertStreams } from "../harness/stream.js";
import { createRoom, granted, seat } from "../rooms/players.js";

let host;
before(async () => (host = await startHost()));
after(() => host.stop());

/** What a proxy does with a WebSocket, once it has passed on the 101. */
const FAULTS = {
  "closes it": (client, server) => (client.end(), server.destroy()),
  "swallows its frames": (client, server) => (client.unpipe().resume(), server.unpipe().resume()),
  "swallows the host's frames": (client, server) => server.unpipe().resume(),
};

/** A proxy in front of the host that passes polling, and breaks each WebSocket. */
async function brokenProxy(t, fault) {
  const sockets = [];
  const seen = { broken: 0 };
  const proxy = createServer((client) => {
    const server = connect(host.port, "127.0.0.1");
    sockets.push(...[client, server].map((socket) => socket.on("error", () => {})));
    client.pipe(server).pipe(client);
    server.on("data", (data) => {
      if (!data.toString().startsWith("HTTP/1.1 101")) return;
      fault(client, server);
      seen.broken++;
    });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => (proxy.close(), sockets.forEach((socket) => socket.destroy())));
  return { url: `http://127.0.0.1:${proxy.address().port}`, seen };
}

for (const version of [2, 3, 4]) {
  for (const [name, fault] of Object.entries(FAULTS)) {
    test(`client ${version} goes on polling when a proxy opens a WebSocket and ${name}`, async (t) => {
      const { url, seen } = await brokenProxy(t, fault);
      const socket = clients[version](url, { forceNew: true, reconnection: false });
      t.after(() => socket.close());
      await connected(socket);
      await until(() => seen.broken);
      await assertStreams(socket, { ticks: 100 });
      assert.equal(socket.io.engine.transport.name, "polling");
    });
  }

  test(`client ${version} may have a query and auth`, async () => {
    const options = { version, query: { user: "a,b" }, auth: { token: "t" } };
    const socket = await host.connect("/2048", options);
    assert.ok(granted(await ask(socket, "create")).room);
  });
}

for (const forceBase64 of [false, true]) {
  const body = forceBase64 ? "base64" : "binary";
  test(`client 2 may send emoji and attachments in one ${body} polling body`, async () => {
    const options = { version: 2, transports: ["polling"], forceBase64 };
    const ann = await seat(host, await createRoom(host), {}, options);
    const texts = ["é", "🎲€", "a🎲🎲:3"];
    const say = (text) => ann.ask("chat", { text, extra: Buffer.from([0, 255, 30]) });
    (await Promise.all(texts.map(say))).forEach(granted);
    await until(() => ann.lines.length === texts.length);
    assert.deepEqual(
      ann.lines.map(({ text }) => text),
      texts,
    );
  });
}

test("half an emoji is refused in plain words", async () => {
  const ann = await seat(host, await createRoom(host));
  for (const text of ["hi 🎲".slice(0, -1), "🎲 hi".slice(1), `${"🎲"[0]} hi`]) {
    const { error } = await ann.ask("chat", { text });
    assert.equal(error.code, "invalid");
    assert.match(error.message, /half of an emoji/);
  }
});

const skip = !process.env.PYTHON && "PYTHON is not set";
test("python-socketio, by polling, gets 40 lines of chat sent at once", { skip }, async (t) => {
  const room = await createRoom(host);
  const program = fileURLToPath(new URL("listener.py", import.meta.url));
  const python = spawn(process.env.PYTHON, ["-u", program, host.url, room]);
  t.after(() => python.kill());
  const heard = [];
  createInterface(python.stdout).on("line", (line) => heard.push(line));
  await within(once(python.stdout, "data"), "Python to join");

  const ann = await seat(host, room);
  const texts = Array.from({ length: 40 }, (_, n) => `line ${n}`);
  await Promise.all(texts.map((text) => ann.ask("chat", { text })));
  await until(() => heard.length > texts.length || heard.includes("disconnected"));
  // Python handles each event on a thread of its own.
  assert.deepEqual(heard.sort(), ["joined", ...texts].sort());
});
