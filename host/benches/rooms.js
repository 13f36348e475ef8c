// The rooms under load, with the default store. Linux only; `busy` needs 11,100 file descriptors.
//
//     POCKETGRID=target/release/pocketgrid node host/benches/rooms.js [busy] [vote] [churn] [--scale N]
//
// --scale multiplies the connections and rooms. The store is in $TMPDIR, which should be on a disk.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { startHost, until } from "../tests/harness/host.js";
import { cpuSeconds, residentBytes } from "../tests/harness/usage.js";
import { slide } from "../tests/rooms/model.js";
import { DIRECTIONS } from "../tests/rooms/players.js";
import { scratchFile } from "../tests/rooms/stores.js";
import { connect, gather, movesIn } from "./rooms-client.js";

/** @typedef {import("../tests/rooms/players.js").Host} Host */

const { values, positionals } = parseArgs({
  options: { scale: { type: "string", default: "1" } },
  allowPositionals: true,
});
/** @param {number} count */
const scaled = (count) => Math.ceil(count * Number(values.scale));
/** @param {number} count */
const spelt = (count) => count.toLocaleString("en");
/** @param {number} bytes */
const mebibytes = (bytes) => (bytes / 2 ** 20).toFixed(1);

/** @param {number[]} times @param {number} share */
function quantile(times, share) {
  const sorted = Float64Array.from(times).sort();
  return `${sorted[Math.ceil(share * sorted.length) - 1].toFixed(1)} ms`;
}

/**
 * Calls `act` for each of `count` turns, spread evenly over `ms`.
 * @param {number} count
 * @param {number} ms
 * @param {(turn: number) => void} act
 */
async function spread(count, ms, act) {
  const began = performance.now();
  for (let turn = 0; turn < count; turn++) {
    const early = began + (ms * turn) / count - performance.now();
    if (early > 0) await sleep(early);
    act(turn);
  }
}

/** Four players in each room, and one of them moves every second. @param {Host} host */
async function busy(host) {
  const [count, seconds] = [scaled(2500), 30];
  const idle = residentBytes(host.pid);
  /** @type {number[]} */
  const delays = [];
  const rooms = await gather(count, async (seed) => {
    const players = await gather(4, () => connect(host.url));
    const { room } = await players[0].ask("create", { seed });
    const [{ state }] = await Promise.all(players.map((it) => it.ask("join", { room })));
    /** When each move was due. One that waited for the last one's answer counts from then too. */
    const due = /** @type {number[]} */ ([]);
    for (const player of players) {
      let seen = 0;
      player.onState = (text) => {
        for (const moves = movesIn(text); seen < moves; seen++) {
          delays.push(performance.now() - due[seen]);
        }
      };
    }
    return { players, due, state: Promise.resolve(state) };
  });

  const [cpu, own, began] = [cpuSeconds(host.pid), cpuSeconds(process.pid), performance.now()];
  await spread(count * seconds, 1000 * seconds, (turn) => {
    const room = rooms[turn % count];
    room.due.push(began + (1000 * turn) / count);
    room.state = room.state.then(async ({ board, moves }) => {
      const direction = DIRECTIONS.find((it) => slide(board, it));
      const seq = Math.floor(moves / 4) + 1;
      return (await room.players[moves % 4].ask("move", { direction, seq })).state;
    });
  });
  for (const room of rooms) assert.equal((await room.state).moves, seconds);
  await until(() => delays.length === 4 * count * seconds, "every state");

  const share = (/** @type {number} */ used) => `${((100 * used) / seconds).toFixed(0)}% of a core`;
  const each = (residentBytes(host.pid) - idle) / 1024 / (4 * count);
  console.log(`${spelt(4 * count)} connections in ${spelt(count)} rooms, each moving once a second, for ${seconds} s
  moves          ${spelt(count * seconds)}, each acknowledged and seen by all four players
  move to state  p50 ${quantile(delays, 0.5)}, p99 ${quantile(delays, 0.99)} (target: 50 ms), most ${quantile(delays, 1)}
  memory         ${each.toFixed(1)} KiB a connection (target: 12 KiB)
  CPU            host ${share(cpuSeconds(host.pid) - cpu)}, generator ${share(cpuSeconds(process.pid) - own)}`);
  for (const { players } of rooms) players.forEach((player) => player.close());
}

/** One crowded room, whose windows close in turn on time and on the last vote. @param {Host} host */
async function vote(host) {
  const [count, rounds, windowMs] = [scaled(1000), 10, 3000];
  const players = await gather(count, () => connect(host.url));
  const { room } = await players[0].ask("create", { mode: "democracy", windowMs, size: 6 });
  await gather(count, (n) => players[n].ask("join", { room }));
  const cpu = cpuSeconds(host.pid);
  /** @type {number[][]} */
  const delays = [[], []];

  for (let round = 0; round < rounds; round++) {
    const { state: before } = await players[0].ask("autoplay", { on: false });
    const open = DIRECTIONS.filter((direction) => slide(before.board, direction));
    const choice = (/** @type {number} */ n) => open.at(n % 3 ? round % open.length : -1);
    /** @type {number[]} */
    const arrivals = [];
    for (const player of players) {
      player.onState = (text) => {
        if (movesIn(text) === round) return;
        arrivals.push(performance.now());
        player.onState = () => {};
      };
    }

    // All but one vote. Their answers must count them up, one by one.
    const opened = performance.now();
    /** @type {Promise<any>[]} */
    const answers = [];
    await spread(count - 1, windowMs / 3, (n) => {
      answers.push(players[n].ask("move", { direction: choice(n), seq: round + 1 }));
    });
    const tallies = (await Promise.all(answers)).map(({ state }) => state.votes);
    const expected = { up: 0, down: 0, left: 0, right: 0 };
    answers.forEach((_, n) => expected[choice(n)]++);
    assert.ok(tallies.some((it) => JSON.stringify(it) === JSON.stringify(expected)));

    const closed = round % 2 ? performance.now() : opened + windowMs;
    if (round % 2) await players[count - 1].ask("move", { direction: choice(1) });
    await until(() => arrivals.length === count, "the result");
    const { state: after } = await players[0].ask("autoplay", { on: false });
    assert.deepEqual([after.moves, after.last.direction], [round + 1, choice(1)]);
    delays[round % 2].push(Math.max(...arrivals) - closed);
  }
  console.log(`${spelt(count)} players in one Democracy room, for ${rounds} votes, every vote counted
  from the close until all have the result, at worst (target: 250 ms)
    closed on time           ${quantile(delays[0], 1)}
    closed by the last vote  ${quantile(delays[1], 1)}
  CPU  host ${((1000 * (cpuSeconds(host.pid) - cpu)) / rounds).toFixed(0)} ms a vote`);
  players.forEach((player) => player.close());
}

/** Rooms that are made, joined, spoken in and left. @param {Host} host @param {string} store */
async function churn(host, store) {
  const [stages, each] = [10, scaled(10_000)];
  const players = await gather(200, () => connect(host.url));
  console.log(`${spelt(stages * each)} rooms created and ended (target: memory and the store level off)
      rooms  memory MiB  store MiB`);
  for (let stage = 1; stage <= stages; stage++) {
    let left = each;
    const visit = async (/** @type {typeof players[0]} */ player) => {
      while (left-- > 0) {
        const { room } = await player.ask("create");
        await player.ask("join", { room });
        await Promise.all([player.ask("chat", { text: "x".repeat(200) }), player.ask("restart")]);
        await player.ask("leave");
      }
    };
    await Promise.all(players.map(visit));
    const [memory, size] = [residentBytes(host.pid), statSync(store).size].map(mebibytes);
    console.log(spelt(stage * each).padStart(11) + memory.padStart(12) + size.padStart(11));
  }
  await until(async () => (await host.metric("pocketgrid_rooms")) === 0, "every room to end");
  players.forEach((player) => player.close());
}

const LOADS = { busy, vote, churn };
for (const name of positionals.length ? positionals : Object.keys(LOADS)) {
  assert.ok(Object.hasOwn(LOADS, name), `the loads are ${Object.keys(LOADS).join(", ")}`);
  const store = scratchFile();
  // Each of churn's clients stands for hundreds of visitors.
  const host = await startHost({ store, args: name === "churn" ? ["--rate", "0"] : [] });
  await LOADS[name](host, store);
  await host.stop();
}
