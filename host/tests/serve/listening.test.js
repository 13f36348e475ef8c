// Ports, addresses and origins.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";

import { freePort, hostFor, startHost } from "../harness/host.js";
import { openPolling, openWebSocket } from "../harness/raw.js";

/** Holds a port until the test ends. Null if it cannot be had. */
async function occupy(t, port, address = "127.0.0.1") {
  const server = createServer().listen(port, address);
  try {
    await once(server, "listening");
  } catch {
    return null;
  }
  t.after(() => server.close());
  return server;
}

async function isFree(t, port, address) {
  const server = await occupy(t, port, address);
  return server !== null && Boolean(await once(server.close(), "close"));
}

async function assertHealthy(url) {
  assert.equal((await fetch(`${url}/healthz`)).status, 200);
}

test("`localhost` works whichever address it means", async (t) => {
  if (!(await isFree(t, 0, "::1"))) return t.skip("this machine has no ::1");
  const { urls, port } = await hostFor(t);
  assert.deepEqual(urls, [`http://127.0.0.1:${port}`, `http://[::1]:${port}`]);
  for (const url of urls) await assertHealthy(url);
});

test("the default ports are 8000 and 4000, and a busy 4000 is only a warning", async (t) => {
  if (!(await isFree(t, 8000)) || !(await isFree(t, 4000))) return t.skip("they are in use");
  const ports = ({ urls }) => [...new Set(urls.map((url) => new URL(url).port))];
  const options = { port: null, env: { PORT: "" } };
  const both = await hostFor(t, options);
  assert.deepEqual(ports(both), ["8000", "4000"]);
  await both.stop();

  await occupy(t, 4000);
  const one = await hostFor(t, options);
  assert.deepEqual(ports(one), ["8000"]);
  await assertHealthy(one.url);
  assert.match(one.log(), /WARN.*4000/);
});

test("PORT replaces the default ports, and --port replaces PORT", async (t) => {
  const port = await freePort();
  const env = { PORT: String(port) };
  const args = ["--bind", "127.0.0.1"];
  assert.deepEqual((await hostFor(t, { port: null, env, args })).urls, [
    `http://127.0.0.1:${port}`,
  ]);
  assert.notEqual((await hostFor(t, { env })).port, port);
  await assert.rejects(
    startHost({ port: null, env: { PORT: "http" } }),
    /with 1: .*PORT is "http"/,
  );
});

test("every port serves the same sessions", async (t) => {
  const args = ["--port", String(await freePort()), "--bind", "127.0.0.1"];
  const { urls } = await hostFor(t, { args });
  assert.equal(urls.length, 2);
  const { sid } = await openPolling(urls[0]);
  const post = `${urls[1]}/socket.io/?EIO=4&transport=polling&sid=${sid}`;
  assert.equal((await fetch(post, { method: "POST", body: "3" })).status, 200);
});

test("polling another host's session fails, and the answer names stickiness", async (t) => {
  const [first, second] = await Promise.all([hostFor(t), hostFor(t)]);
  const { sid } = await openPolling(first.url);
  const response = await fetch(`${second.url}/socket.io/?EIO=4&transport=polling&sid=${sid}`);
  assert.equal(response.status, 400);
  assert.match((await response.json()).hint, /sticky/);
});

test("a busy port is a failure that names it", async (t) => {
  const { port } = (await occupy(t, 0)).address();
  await assert.rejects(startHost({ port }), new RegExp(`with 1: .*:${port}: another program`));
});

test("a bad option is bad usage", async () => {
  for (const args of [
    ["--port", "65536"],
    ["--bind", "127.0.0.1:80"],
    ["--ping-interval", "0"],
    ["--rate", "many"],
    ["--allow-origin", "example.com"],
  ]) {
    await assert.rejects(startHost({ args }), new RegExp(`with 2: .*${args[0]}`));
  }
});

const handshake = (host, init) => fetch(`${host.url}/socket.io/?EIO=3&transport=polling`, init);

test("any site may connect by default, with the credentials that 2.x sends", async (t) => {
  const host = await hostFor(t);
  const origin = "https://anywhere.example";
  const preflight = {
    "access-control-request-method": "POST",
    "access-control-request-headers": "content-type",
  };
  for (const init of [
    { headers: { origin } },
    { method: "OPTIONS", headers: { origin, ...preflight } },
  ]) {
    const { status, headers } = await handshake(host, init);
    assert.equal(status, 200);
    assert.equal(headers.get("access-control-allow-origin"), origin);
    assert.equal(headers.get("access-control-allow-credentials"), "true");
    assert.equal(headers.get("set-cookie"), null);
  }
  const metrics = await fetch(`${host.url}/metrics`, { headers: { origin } });
  assert.equal(metrics.headers.get("access-control-allow-origin"), null);
});

test("--allow-origin admits those sites, the host's own pages and programs", async (t) => {
  const args = ["--allow-origin", "https://One.example:443/", "--allow-origin", "app://two"];
  const host = await hostFor(t, { args });
  for (const origin of ["https://one.example", "app://two", host.url, undefined]) {
    assert.equal((await handshake(host, { headers: origin && { origin } })).status, 200, origin);
    (await openWebSocket(host.url, { origin })).close();
  }
  for (const origin of ["http://one.example", "https://one.example.org", "null"]) {
    assert.equal((await handshake(host, { headers: { origin } })).status, 403, origin);
    await assert.rejects(openWebSocket(host.url, { origin }), /403/);
    await assert.rejects(openWebSocket(host.url, { origin, protocolVersion: 8 }), /403/);
    assert.equal((await fetch(`${host.url}/link`, { headers: { origin } })).status, 403);
  }
});
