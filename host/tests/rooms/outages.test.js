// A store that cannot be reached or written, and then can again.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { ask, hostFor, next, startHost, until } from "../harness/host.js";
import { OPEN_BOARD, createRoom, granted, seat } from "./players.js";
import { health, scratchFile, startRedis } from "./stores.js";

/** Rooms pause between `begin` and `end`, Life goes on, and then play resumes with nothing lost. */
async function ridesOut(host, begin, end) {
  const room = await createRoom(host, { board: OPEN_BOARD });
  const [ann, bob, eve] = [await seat(host, room), await seat(host, room), await seat(host, room)];
  const life = await host.connect();
  life.emit("seed", { seed: [[true]], delay: 20 });
  granted(await ann.ask("move", { direction: "left", seq: 1 }));

  await begin();
  const move = { direction: "right", seq: 2 };
  assert.equal(await ann.code("move", move), "unavailable");
  assert.equal(await bob.code("chat", { text: "anyone?", seq: 1 }), "unavailable");
  assert.equal((await ask(await host.connect("/2048"), "create")).error.code, "unavailable");
  assert.equal(await health(host), 503);
  await next(life, "evolve");
  eve.socket.close();

  await end();
  await until(async () => (await ann.code("move", move)) === undefined, "play to resume");
  assert.equal(ann.state.moves, 2);
  granted(await bob.ask("chat", { text: "anyone?", seq: 1 }));
  await until(() => bob.state.moves === 2 && bob.state.players === 2 && ann.lines.length === 1);
  assert.equal(await health(host), 200);
}

// A limit on the size of files fails writes as a full disk does, and needs no privileges.
test("a file that cannot be written", async (t) => {
  const host = await hostFor(t, { store: scratchFile() });
  const limit = (bytes) => () => execFileSync("prlimit", [`-p${host.pid}`, `--fsize=${bytes}:`]);
  await ridesOut(host, limit(0), limit("unlimited"));
});

const REDIS_FAULTS = {
  "is killed": (redis) => [redis.kill, redis.start],
  "stops answering": (redis) => ["SIGSTOP", "SIGCONT"].map((it) => () => redis.signal(it)),
  "is out of memory": (redis) => [1, 0].map((it) => () => redis.say(`CONFIG SET maxmemory ${it}`)),
};

for (const [fault, steps] of Object.entries(REDIS_FAULTS)) {
  test(`a Redis that ${fault}`, async (t) => {
    const redis = await startRedis(t);
    await ridesOut(await hostFor(t, { store: redis.url }), ...steps(redis));
  });
}

test("players are told when Redis has lost their room", async (t) => {
  const redis = await startRedis(t);
  const host = await hostFor(t, { store: redis.url });
  const ann = await seat(host, await createRoom(host));
  const unseated = next(ann.socket, "unseated");
  await redis.say("FLUSHALL");
  await redis.say("CLIENT KILL TYPE pubsub");
  assert.equal((await unseated).code, "ended");
  await until(() => /WARN.*a room that had players is gone/.test(host.log()));
});

test("a Redis that refuses the host stops it, and the password stays out of the message", async (t) => {
  const redis = await startRedis(t);
  await redis.say("CONFIG SET requirepass swordfish");
  const withPassword = (password) => ({ store: redis.url.replace("//", `//:${password}@`) });
  await assert.rejects(startHost(withPassword("tunafish")), ({ message }) => {
    assert.match(message, new RegExp(`exited with 1: .*cannot open the store ${redis.url}`, "s"));
    return !message.includes("tunafish");
  });
  const host = await hostFor(t, withPassword("swordfish"));
  await createRoom(host);
  assert.doesNotMatch(host.log(), /swordfish/);
});

test("a kind of store that is not supported is refused without its password", async () => {
  const store = "postgres://:swordfish@127.0.0.1";
  for (const [options, cause] of [
    [{ store }, /exited with 2: .*'--store': postgres:\/\/ is not supported/s],
    [{ store: null, env: { POCKETGRID_STORE: store } }, /with 1: .*POCKETGRID_STORE: postgres:/s],
  ]) {
    await assert.rejects(startHost(options), ({ message }) => {
      assert.match(message, cause);
      return !message.includes("swordfish");
    });
  }
});

test("a mistyped server is refused without its password", async () => {
  for (const store of [
    "redis//:swordfish@127.0.0.1",
    "redis://:swordfish",
    "me:swordfish@[::1]/0",
  ]) {
    for (const options of [{ store }, { store: null, env: { POCKETGRID_STORE: store } }]) {
      await assert.rejects(startHost(options), ({ message }) => {
        assert.match(message, /redis:\/\//);
        return !message.includes("swordfish");
      });
    }
  }
});
