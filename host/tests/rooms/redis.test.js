// Redis as operators set it up: its settings, its users, TLS, and other programs' keys.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { freePort, hostFor, startHost, until } from "../harness/host.js";
import { OPEN_BOARD, createRoom, granted, joinCode, seat } from "./players.js";
import { health, scratchFolder, startRedis } from "./stores.js";

/** Plays a room from start to end, and returns what the host then warned of. */
async function warningsOf(host) {
  const ann = await seat(host, await createRoom(host, { board: OPEN_BOARD }));
  const bob = await seat(host, ann.state.room);
  granted(await ann.ask("move", { direction: "left" }));
  for (const player of [ann, bob]) granted(await player.ask("leave"));
  await host.stop();
  return (
    host
      .log()
      .match(/(WARN|ERROR).*/g)
      ?.join("\n") ?? ""
  );
}

test("each setting that can lose rooms gets a warning at the start", async (t) => {
  for (const [settings, expected] of [
    [{}, /^$/],
    [{ "maxmemory-policy": "volatile-lru" }, /^$/],
    [{ "maxmemory-policy": "allkeys-lru" }, /^.*maxmemory-policy allkeys-lru.*set noeviction$/],
    [{ appendonly: "no" }, /^.*no append-only file.*set appendonly yes$/],
    [{ appendfsync: "everysec" }, /^.*appendfsync everysec.*set always$/],
    [{ "no-appendfsync-on-rewrite": "yes" }, /^.*no-appendfsync-on-rewrite yes.*set no$/],
  ]) {
    const redis = await startRedis(t, settings);
    assert.match(await warningsOf(await hostFor(t, { store: redis.url })), expected);
  }
});

test("the manual's rights are enough, and each one that is missing is named", async (t) => {
  const manual = readFileSync(new URL("../../../docs/durability.md", import.meta.url), "utf8");
  const rights = /^ACL SETUSER pocketgrid on >PASSWORD (.*)$/m.exec(manual)[1].split(" ");
  const redis = await startRedis(t);
  const store = `${redis.url.replace("//", "//games:swordfish@")}/1`;
  const grant = async (rights) =>
    assert.match(
      await redis.say(`ACL SETUSER games reset on >swordfish ${rights.join(" ")}`),
      /^\+/,
    );
  await grant(rights);
  assert.equal(await warningsOf(await hostFor(t, { store })), "");

  const names = {
    "~pocketgrid:*": "hget pocketgrid:room:",
    "&pocketgrid:commits": "publish pocketgrid:commits",
  };
  for (const right of rights) {
    await grant(rights.filter((other) => other !== right));
    await redis.say("SCRIPT FLUSH");
    if (["+info", "+config|get"].includes(right)) {
      const expected = right === "+info" ? /cannot check.*'info'/ : /^$/;
      assert.match(await warningsOf(await hostFor(t, { store })), expected);
      continue;
    }
    await assert.rejects(startHost({ store }), ({ message }) => {
      const [lack] = message.toLowerCase().split("the rights to grant");
      assert.ok(lack.includes(names[right] ?? right.slice(1)), `${right}: ${message}`);
      return !message.includes("swordfish");
    });
  }

  await grant(rights);
  const host = await hostFor(t, { store });
  await redis.say("ACL SETUSER games -zadd");
  await until(() => /may not run ZADD pocketgrid:nodes/.test(host.log()));
});

test("rediss:// speaks TLS, to a server whose certificate is trusted", async (t) => {
  const folder = scratchFolder();
  const [key, certificate] = [join(folder, "key"), join(folder, "certificate")];
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test";
  const extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
  const words = `${request} ${extensions}`.split(" ");
  execFileSync("openssl", [...words, "-keyout", key, "-out", certificate], { stdio: "ignore" });
  const port = await freePort();
  const tls = { port, "key-file": key, "cert-file": certificate, "auth-clients": "no" };
  const settings = Object.entries(tls).map(([name, value]) => [`tls-${name}`, value]);
  await startRedis(t, Object.fromEntries(settings));

  const [store, env] = [`rediss://127.0.0.1:${port}`, { SSL_CERT_FILE: certificate }];
  assert.equal(await warningsOf(await hostFor(t, { store, env })), "");
  await assert.rejects(startHost({ store }), /cannot open the store rediss:.*certificate/s);
  const misnamed = store.replace("127.0.0.1", "localhost");
  await assert.rejects(startHost({ store: misnamed, env }), /certificate.*not valid for name/s);
});

test("a key that is not a room costs only its own room, and is logged once", async (t) => {
  const redis = await startRedis(t);
  const key = (room) => `pocketgrid:room:${room}`;
  await redis.say(`SET ${key("S".repeat(16))} text`);
  const host = await hostFor(t, { store: redis.url });
  const open = async () => seat(host, await createRoom(host));
  const spoilers = [
    (name) => `SET ${name} text`,
    (name) => `HSET ${name} revision junk`,
    (name) => `HDEL ${name} revision`,
    (name) => `HSET ${name} revision 007`,
  ];
  const [ann, rooms] = [await open(), ["S".repeat(16)]];
  for (const spoil of spoilers) {
    const victim = await open();
    const { room } = victim.state;
    await redis.say(spoil(key(room)));
    const before = await redis.say(`DUMP ${key(room)}`);
    assert.equal(await victim.code("chat", { text: "hello" }), "unavailable");
    assert.equal(await joinCode(host, room), "unavailable");
    granted(await ann.ask("chat", { text: "hello" }));
    assert.equal(await redis.say(`DUMP ${key(room)}`), before);
    rooms.push(room);
  }
  assert.equal(await health(host), 200);
  await host.stop();
  const logged = [...host.log().matchAll(/cannot read a room.* id=\*(\w{4})\b/g)].map(
    ([, id]) => id,
  );
  assert.deepEqual(logged.sort(), rooms.map((room) => room.slice(-4)).sort());
  assert.doesNotMatch(host.log(), /ERROR/);
});

test("junk among the hosts is passed over, and a key of the wrong type there is named", async (t) => {
  const redis = await startRedis(t);
  await redis.say("ZADD pocketgrid:nodes +inf junk");
  assert.equal(await warningsOf(await hostFor(t, { store: redis.url })), "");
  await redis.say("SET pocketgrid:nodes text");
  await assert.rejects(startHost({ store: redis.url }), /pocketgrid:nodes is not a sorted set/);
});
