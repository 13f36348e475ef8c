// Life streams of 64×64 to 100 clients: ticks for each second of the server's CPU time, beside a
// plain Node socket.io server. Linux only.
//
//     POCKETGRID=target/release/pocketgrid node host/benches/streams.js [--delay MS]... [--ticks N]

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { parseArgs } from "node:util";

import { NODE_SERVER, startHost } from "../tests/harness/host.js";
import { cpuSeconds } from "../tests/harness/usage.js";
import { startCrowd } from "./streams-crowd.js";

const CLIENTS = 100;
const SIDE = 64;

/** Each stream's first ticks let Node's compiler warm up. They are compared, and not timed. */
const WARM_UP_TICKS = 40;

const { values } = parseArgs({
  options: {
    delay: { type: "string", multiple: true, default: ["50", "10", "1"] },
    ticks: { type: "string", default: "25000" },
  },
});
const ticks = Number(values.ticks);

/**
 * Runs a server until it has warmed up and sent `ticks` more.
 * @param {Parameters<typeof startHost>[0]} server
 * @param {number} delay
 */
async function measure(server, delay) {
  const host = await startHost(server);
  const hashes = Array.from({ length: CLIENTS }, () => createHash("sha1"));
  const now = () => ({ cpu: cpuSeconds(host.pid), wall: performance.now() / 1000 });
  let [warm, counted, start] = [0, 0, now()];
  /** @type {(end: typeof start) => void} */
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));

  const load = { clients: CLIENTS, side: SIDE, delay };
  const leave = await startCrowd(host.url, load, ({ client, tick, message }) => {
    if (tick <= WARM_UP_TICKS) hashes[client].update(message);
    if (tick === WARM_UP_TICKS && ++warm === CLIENTS) start = now();
    else if (warm === CLIENTS && ++counted === ticks) finish(now());
  });
  const end = await finished;
  leave();
  await host.stop();
  return {
    digests: hashes.map((hash) => hash.digest("hex")),
    perCpuSecond: ticks / (end.cpu - start.cpu),
    perSecond: ticks / (end.wall - start.wall),
  };
}

/** @param {...(string | number)} cells */
function printRow(...cells) {
  const text = cells.map((cell) =>
    typeof cell === "number" ? Math.round(cell).toLocaleString("en") : cell,
  );
  console.log(text.map((cell) => cell.padStart(12)).join(""));
}

console.log(`Life streams, ${SIDE}×${SIDE}, ${CLIENTS} clients (target: 10× by CPU time)`);
console.log(`${"ticks a CPU-second".padStart(36)}${"ticks a second".padStart(36)}`);
printRow("delay", "Pocketgrid", "Node", "ratio", "Pocketgrid", "Node");
for (const delay of values.delay.map(Number)) {
  const [ours, node] = [await measure({}, delay), await measure(NODE_SERVER, delay)];
  assert.deepEqual(ours.digests, node.digests, "the two servers sent different ticks");
  const ratio = `${(ours.perCpuSecond / node.perCpuSecond).toFixed(1)}×`;
  printRow(
    `${delay} ms`,
    ours.perCpuSecond,
    node.perCpuSecond,
    ratio,
    ours.perSecond,
    node.perSecond,
  );
}
console.log(`The first ${WARM_UP_TICKS} ticks of every stream agree, byte for byte.`);
