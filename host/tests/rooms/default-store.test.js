// The store of a host that was given none.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { hostFor, startHost } from "../harness/host.js";
import { createRoom, granted, seat } from "./players.js";
import { scratchFolder } from "./stores.js";

/** A user with an empty home, and the folder in which that user's rooms are kept. */
function newUser() {
  const home = scratchFolder();
  const options = { store: null, env: { HOME: home, XDG_DATA_HOME: join(home, "data") } };
  return { home, folder: join(home, "data", "pocketgrid"), options };
}

/**
 * Checks that a room outlives its host, and gives that host's log.
 * @param {import("node:test").TestContext} t
 * @param {Parameters<typeof startHost>[0]} options
 */
async function assertKeepsRooms(t, options) {
  const host = await hostFor(t, options);
  const ann = await seat(host, await createRoom(host));
  granted(await ann.ask("chat", { text: "kept" }));
  await host.stop("SIGKILL");
  const back = await seat(await hostFor(t, options), ann.state.room, ann.joined);
  assert.equal(back.joined.chat[0].text, "kept");
  return host.log();
}

test("the default file needs no set-up, and a second host keeps rooms in the next", async (t) => {
  const { folder, options } = newUser();
  assert.doesNotMatch(await assertKeepsRooms(t, options), /WARN/);
  assert.match(await assertKeepsRooms(t, options), /WARN.*locked.*rooms-2\.redb/s);
  assert.deepEqual(readdirSync(folder).sort(), ["rooms-2.redb", "rooms.redb"]);
});

test("a damaged default file is set aside, over no other, and a new one keeps rooms", async (t) => {
  const { folder, options } = newUser();
  mkdirSync(folder, { recursive: true });
  const names = ["damaged-rooms.redb", "damaged-rooms-2.redb", "damaged-rooms-3.redb"];
  for (const name of names) {
    writeFileSync(join(folder, "rooms.redb"), `to be ${name}`);
    const host = await hostFor(t, options);
    await host.stop();
    assert.match(host.log(), new RegExp(`WARN.*aside.*${name}`));
  }
  writeFileSync(join(folder, "rooms.redb"), "the last");
  assert.match(await assertKeepsRooms(t, options), /WARN.*aside.*damaged-rooms-4\.redb/);
  for (const name of names) assert.equal(readFileSync(join(folder, name), "utf8"), `to be ${name}`);
});

test("a host that can make no file exits, and names the way to do without", async () => {
  const { home, options } = newUser();
  writeFileSync(join(home, "data"), "a file where the folder should be");
  await assert.rejects(startHost(options), /exited with 1: .*--store memory.*cannot create/s);
});
