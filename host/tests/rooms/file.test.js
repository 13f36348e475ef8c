// A store's file that is large, damaged, or taken from under its host.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { hostFor, startHost, until } from "../harness/host.js";
import { residentBytes } from "../harness/usage.js";
import { createRoom, fillChat, granted, seat } from "./players.js";
import { FULL, health, scratchFile } from "./stores.js";

const textsOf = ({ joined }) => joined.chat.map(({ text }) => text);

test("after a kill, a host starts in memory that does not grow with its file", async (t) => {
  const peakAfterRestart = async (rooms) => {
    const options = { store: scratchFile(), args: ["--rate", "0", "--max-stored", "1024"] };
    const first = await hostFor(t, options);
    for (let room = 0; room < rooms; room++) {
      const player = await seat(first, await createRoom(first));
      player.socket.off("chat");
      assert.deepEqual(await fillChat(player), []);
    }
    await first.stop("SIGKILL");
    const size = statSync(options.store).size;
    const host = await hostFor(t, { ...options, args: ["--grace", "2"] });
    // Each room takes one commit to start its grace, and one to end.
    const commits = () => host.metric("pocketgrid_store_commit_seconds_count");
    await until(async () => (await commits()) === 2 * rooms);
    const peak = residentBytes(host.pid, { peak: true });
    t.diagnostic(`a file of ${size >> 20} MiB, a peak of ${peak >> 20} MiB`);
    return { size, peak };
  };
  const [small, large] = [await peakAfterRestart(40), await peakAfterRestart(FULL ? 600 : 100)];
  assert.ok(large.peak - small.peak < (large.size - small.size) / 4);
});

test("a damaged newest commit is rolled back with a warning, and a kill alone gives none", async (t) => {
  const options = { store: scratchFile(), args: ["--grace", "600"] };
  const first = await hostFor(t, options);
  const ann = await seat(first, await createRoom(first));
  for (const text of ["an older line", "the newest line"]) granted(await ann.ask("chat", { text }));
  await first.stop("SIGKILL");
  const killed = readFileSync(options.store);

  const whole = await hostFor(t, options);
  assert.equal(textsOf(await seat(whole, ann.state.room, ann.joined)).length, 2);
  await whole.stop();
  assert.doesNotMatch(whole.log(), /WARN|ERROR/);

  killed[killed.indexOf("the newest line")] ^= 1;
  writeFileSync(options.store, killed);
  const host = await hostFor(t, options);
  assert.deepEqual(textsOf(await seat(host, ann.state.room, ann.joined)), ["an older line"]);
  assert.match(host.log(), /WARN.*rolled back by one commit/);
});

test("a file whose writes fail stays locked", async (t) => {
  const store = scratchFile();
  const host = await hostFor(t, { store });
  const ann = await seat(host, await createRoom(host));
  execFileSync("prlimit", [`-p${host.pid}`, "--fsize=0:"]);
  assert.equal(await ann.code("chat", { text: "hello" }), "unavailable");
  await until(() => /still unavailable/.test(host.log()), "a failed try to reopen it");
  await assert.rejects(startHost({ store }), /locked by another process/);
});

test("a file that is deleted under its host is put back, with all that was acknowledged", async (t) => {
  const options = { store: scratchFile(), args: ["--grace", "600"] };
  const first = await hostFor(t, options);
  const ann = await seat(first, await createRoom(first));
  granted(await ann.ask("chat", { text: "before", seq: 1 }));
  rmSync(options.store);
  await until(async () => (await ann.code("chat", { text: "after", seq: 2 })) === undefined);
  assert.match(first.log(), /WARN.*deleted or moved; a whole copy is back/);
  assert.equal(statSync(options.store).mode & 0o077, 0);
  assert.equal(await health(first), 200);
  await assert.rejects(startHost(options), /locked by another process/);
  await first.stop("SIGKILL");

  const back = await seat(await hostFor(t, options), ann.state.room, ann.joined);
  assert.deepEqual(textsOf(back), ["before", "after"]);
});
