// Engine.IO and socket.io, packet by packet. The timers are tested in Rust, under fake time.

import assert from "node:assert/strict";
import { on, once } from "node:events";
import { get } from "node:http";
import { after, before, test } from "node:test";

import WebSocket from "ws";

import { startHost, until, within } from "../harness/host.js";
import { openPolling, openWebSocket } from "../harness/raw.js";

let host;
before(async () => (host = await startHost({ args: ["--ping-interval", "600000"] })));
after(() => host.stop());

const address = (query) => `${host.url}/socket.io/?${query}`;
const status = async (response) => (await response).status;

/** A WebSocket, and a function that gives its next message. */
async function dial(t, query) {
  const socket = new WebSocket(address(`transport=websocket&${query}`));
  t.after(() => socket.terminate());
  const [messages, closed] = [on(socket, "message"), once(socket, "close")];
  await within(once(socket, "open"), "a WebSocket");
  const read = async () => `${(await within(messages.next(), "a message")).value[0]}`;
  return { socket, read, closed: () => within(closed, "the WebSocket to close") };
}

test("a handshake gives the session's id, upgrades and limits, and is not cached", async (t) => {
  const response = await fetch(address("EIO=4&transport=polling"));
  assert.equal(response.headers.get("cache-control"), "no-store");
  const [, length, old] = (await (await fetch(address("EIO=3&transport=polling"))).text()).match(
    /^(\d+):(.*)$/,
  );
  assert.equal(old.length, Number(length));
  for (const [text, upgrades] of [
    [await response.text(), ["websocket"]],
    [old, ["websocket"]],
    [await (await dial(t, "EIO=4")).read(), []],
  ]) {
    assert.equal(text[0], "0");
    const { sid, ...rest } = JSON.parse(text.slice(1));
    assert.match(sid, /^[\w-]{16}$/);
    const limits = { pingInterval: 600_000, pingTimeout: 20_000, maxPayload: 32 << 20 };
    assert.deepEqual(rest, { upgrades, ...limits });
  }
});

test("a wrong request gets Engine.IO's own error", async () => {
  const { sid } = await openPolling(host.url);
  for (const [query, method, code] of [
    ["EIO=4", "GET", 0],
    ["EIO=4&transport=pigeon", "GET", 0],
    ["EIO=4&transport=polling&sid=nobody", "GET", 1],
    ["EIO=4&transport=polling", "POST", 2],
    [`EIO=4&transport=polling&sid=${sid}`, "PUT", 3],
    ["EIO=3&transport=polling&j=0", "GET", 3],
  ]) {
    const response = await fetch(address(query), { method });
    assert.deepEqual([response.status, (await response.json()).code], [400, code], query);
  }
});

test("a second poll at once ends the session", async () => {
  const { poll } = await openPolling(host.url);
  const answers = await Promise.all([poll(), poll()]);
  answers.sort((a, b) => a.status - b.status);
  assert.deepEqual([await answers[0].text(), answers[1].status], ["1", 400]);
  assert.equal(await status(poll()), 400);
});

test("a poll that is cancelled ends the session", async () => {
  const { sid, post } = await openPolling(host.url);
  // The host may not have seen a poll that is cancelled at once.
  await until(async () => {
    const signal = AbortSignal.timeout(200);
    const poll = get(address(`EIO=4&transport=polling&sid=${sid}`), { signal });
    await once(poll, "response").catch(() => {});
    return (await status(post("6"))) === 400;
  });
});

test("a goodbye ends the session, by either transport", async (t) => {
  const { post, poll } = await openPolling(host.url);
  assert.equal(await (await post("41\x1e1")).text(), "ok");
  assert.equal(await status(poll()), 400);
  const { socket, closed } = await dial(t, "EIO=4");
  socket.send("1");
  await closed();
});

test("after an upgrade, neither a poll nor another WebSocket disturbs the session", async (t) => {
  const { sid, poll, post } = await openPolling(host.url);
  const { socket, read } = await dial(t, `EIO=4&sid=${sid}`);
  socket.send("2probe");
  assert.equal(await read(), "3probe");
  assert.equal(await (await poll()).text(), "6");
  socket.send("5");
  socket.send("40/2048,");
  assert.match(await read(), /^40\/2048,\{"sid":"[\w-]{16}"\}$/);

  assert.deepEqual([await status(poll()), await status(post("3"))], [400, 400]);
  await (await dial(t, `EIO=4&sid=${sid}`)).closed();
  socket.send('42/2048,7["create"]');
  assert.match(await read(), /^43\/2048,7\[\{"room":/);
});

test("namespaces are joined and left one by one", async (t) => {
  const { socket, read } = await dial(t, "EIO=3");
  const { sid } = JSON.parse((await read()).slice(1));
  for (const text of ["40", `42["init","${sid}"]`, `42["id","${sid}"]`]) {
    assert.equal(await read(), text);
  }
  socket.send("40/2048");
  assert.equal(await read(), "40/2048,");
  for (const text of ["41/2048", '42/2048,1["create"]', "40/nowhere", "2"]) socket.send(text);
  const answers = [await read(), await read()].sort();
  assert.deepEqual(answers, ["3", '44/nowhere,{"message":"Invalid namespace"}']);
  socket.send('42["x"]');
  assert.match(await read(), /^42\["rejected"/);
});

test("a namespace's name of 30 MB gets a short refusal", async (t) => {
  const { socket, read } = await dial(t, "EIO=4");
  await read();
  socket.send(`40/${"é".repeat(15e6)},`);
  assert.match(await read(), /^44\/é{127},\{"message":"Invalid namespace"\}$/);
});

test("a WebSocket's own ping is answered", async (t) => {
  const { socket } = await dial(t, "EIO=4");
  socket.ping("there?");
  assert.equal(`${await within(once(socket, "pong"), "a pong")}`, "there?");
});

test("a packet that is not socket.io's ends the session, by either transport", async () => {
  for (const text of ["abc", "4abc", "42{}", "42[null]", '42x["a"]', '42["a"', '4510001-["a"]']) {
    const socket = await openWebSocket(host.url);
    socket.send(text);
    await within(once(socket, "close"), `the end after ${text}`);
    const { post } = await openPolling(host.url);
    await post(text);
    await until(async () => (await status(post("6"))) === 400, `the end after ${text}`);
  }
  assert.equal(await host.metric('pocketgrid_dropped_clients_total{cause="flooding"}'), 2);
  assert.equal(await host.metric('pocketgrid_dropped_clients_total{cause="malformed"}'), 12);
});
