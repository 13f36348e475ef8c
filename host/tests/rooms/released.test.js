// Whole stores that the releases wrote. The fixtures are never rewritten.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { hostFor } from "../harness/host.js";
import { seat } from "./players.js";
import { scratchFile, scratchFolder, startRedis } from "./stores.js";

const fixture = (name) => gunzipSync(readFileSync(new URL(`fixtures/${name}.gz`, import.meta.url)));

/** Each release, and the keys that later ones have added to its answers. */
const ADDED_SINCE = { "0.1.0": ["lastVotes", "autoplayInterrupted"], "0.1.1": [] };

/**
 * Retakes every seat and plays on. Each answer must be the one that the release gave when it opened
 * the same store: the boards, the chat, the names, the numbers, an undo, and the spawns to come.
 */
async function assertOpensWhole(t, store, version, name) {
  const released = (answer) =>
    JSON.parse(JSON.stringify(answer), (key, value) =>
      ADDED_SINCE[version].includes(key) ? undefined : value,
    );
  const host = await hostFor(t, { store, args: ["--grace", "600"] });
  const rooms = JSON.parse(fixture(`${version}/${name}.json`));
  assert.equal(rooms.length, 5);
  for (const { room, seats, steps } of rooms) {
    const players = [];
    for (const joined of seats) {
      players.push(await seat(host, room, { token: joined.token }));
      assert.deepEqual(released(players.at(-1).joined), joined);
    }
    for (const { by, event, body, answer } of steps) {
      const got = released(await players[by].ask(event, body));
      if (got.state?.closesInMs) got.state.closesInMs = answer.state.closesInMs;
      // Those versions could not undo a restart.
      if (event === "restart") answer.state.canUndo = true;
      assert.deepEqual(got.error?.code ?? got, answer.error?.code ?? answer);
    }
  }
  assert.doesNotMatch(host.log(), /rolled back|cannot read|ERROR/);
}

for (const version of Object.keys(ADDED_SINCE)) {
  for (const name of ["stopped", "killed"]) {
    test(`${version}: the file of a host that was ${name} opens whole`, async (t) => {
      const store = scratchFile();
      writeFileSync(store, fixture(`${version}/${name}.redb`));
      await assertOpensWhole(t, store, version, name);
    });
  }

  test(`${version}: a dump of Redis opens whole`, async (t) => {
    const dir = scratchFolder();
    writeFileSync(join(dir, "dump.rdb"), fixture(`${version}/redis.rdb`));
    const { url } = await startRedis(t, { dir, appendonly: "no" });
    await assertOpensWhole(t, url, version, "redis");
  });
}
