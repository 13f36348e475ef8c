// Life streams to many clients, in ticks for each second of the server's CPU time: beside a plain
// Node socket.io server, and `bits` beside `json`. Linux only.
//
//     POCKETGRID=target/release/pocketgrid node host/benches/streams.js [--delay MS]... [--seconds N]

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { NODE_SERVER, startHost, until } from "../tests/harness/host.js";
import { cpuSeconds } from "../tests/harness/usage.js";
import { startCrowd } from "./streams-crowd.js";

const CLIENTS = 100;

/** Each stream's first ticks let Node's compiler warm up. They are compared, and not timed. */
const WARM_UP_TICKS = 40;

/** CPU time comes in hundredths of a second, so a measurement goes on until it has this much. */
const MIN_CPU_SECONDS = 0.4;

const UNLIMITED = { args: ["--life-work", "0"] };

const { values } = parseArgs({
  options: {
    delay: { type: "string", multiple: true, default: ["50", "10", "1"] },
    seconds: { type: "string", default: "4" },
  },
});
const delays = values.delay.map(Number);

/**
 * Runs a server until it has warmed up, and then times it.
 * @param {Parameters<typeof startHost>[0]} server
 * @param {{side: number, delay: number, format?: string}} load
 */
async function measure(server, load) {
  const host = await startHost(server);
  const hashes = Array.from({ length: CLIENTS }, () => createHash("sha1"));
  let [warm, ticks] = [0, 0];
  const crowd = { clients: CLIENTS, ...load };
  const leave = await startCrowd(host.url, crowd, ({ client, tick, message }) => {
    if (tick <= WARM_UP_TICKS) hashes[client].update(message);
    if (tick === WARM_UP_TICKS) warm++;
    ticks++;
  });
  const now = () => ({ ticks, cpu: cpuSeconds(host.pid), wall: performance.now() / 1000 });
  await until(() => warm === CLIENTS);
  const start = now();
  await sleep(1000 * Number(values.seconds));
  while (now().cpu < start.cpu + MIN_CPU_SECONDS) await sleep(100);
  const end = now();
  leave();
  await host.stop();
  return {
    digests: hashes.map((hash) => hash.digest("hex")),
    perCpuSecond: (end.ticks - start.ticks) / (end.cpu - start.cpu),
    perSecond: (end.ticks - start.ticks) / (end.wall - start.wall),
  };
}

/** @param {...(string | number)} cells */
function printRow(...cells) {
  const text = cells.map((cell) =>
    typeof cell === "number" ? Math.round(cell).toLocaleString("en") : cell,
  );
  console.log(text.map((cell) => cell.padStart(12)).join(""));
}

/** @param {string} title @param {...string} names */
function printHead(title, ...names) {
  console.log(`${title}, ${CLIENTS} clients`);
  console.log(`${"ticks a CPU-second".padStart(36)}${"ticks a second".padStart(36)}`);
  printRow("delay", ...names, "ratio", ...names);
}

/** @param {number} delay @param {...Awaited<ReturnType<typeof measure>>} results */
function printPair(delay, ...[a, b]) {
  const ratio = `${(a.perCpuSecond / b.perCpuSecond).toFixed(1)}×`;
  printRow(`${delay} ms`, a.perCpuSecond, b.perCpuSecond, ratio, a.perSecond, b.perSecond);
}

printHead("JSON at 64×64 (target: 15× by CPU time)", "Pocketgrid", "Node");
for (const delay of delays) {
  const load = { side: 64, delay };
  const [ours, node] = [await measure({}, load), await measure(NODE_SERVER, load)];
  assert.deepEqual(ours.digests, node.digests, "the two servers sent different ticks");
  printPair(delay, ours, node);
}
console.log(`The first ${WARM_UP_TICKS} ticks of every stream agree, byte for byte.`);

for (const [side, target] of [
  [64, 2],
  [256, 15],
]) {
  printHead(`\nThe formats at ${side}×${side} (target: ${target}× by CPU time)`, "bits", "json");
  for (const delay of delays) {
    const inFormat = (format) => measure(UNLIMITED, { side, delay, format });
    printPair(delay, await inFormat("bits"), await inFormat("json"));
  }
}
