// How smoothly the real window pans and zooms a running pattern, and how soon it answers a key.
// Usage: node window.js PATTERN

import { setTimeout as sleep } from "node:timers/promises";

import { startDesktop } from "../tests/simulator.js";

const SECONDS = 4;
/** A row through the field, and a pixel of the bar, which the list of keys dims. */
const [FIELD, BAR] = [
  { y: 331, height: 1 },
  { x: 2, y: 674, width: 1, height: 1 },
];

/** @typedef {Awaited<ReturnType<Awaited<ReturnType<typeof startDesktop>>["open"]>>} Window */

/**
 * The different pictures a second that reach the screen while xdotool acts every 8 ms.
 * @param {Window} window
 * @param {(step: number) => (string | number)[]} act
 * @returns {Promise<number>}
 */
async function framesPerSecond(window, act) {
  const steps = Array.from({ length: SECONDS * 125 }, (_, step) => [...act(step), "sleep", 0.008]);
  let [isActing, frames, last] = [true, 0, window.pixels(FIELD)];
  const start = performance.now();
  window.xdotool(...steps.flat()).then(() => (isActing = false));
  while (isActing) {
    await sleep(2);
    const now = window.pixels(FIELD);
    if (!now.equals(last)) frames++;
    last = now;
  }
  return (1000 * frames) / (performance.now() - start);
}

/**
 * The longest of twenty waits from a key to its picture, in milliseconds, with xdotool's start.
 * @param {Window} window
 * @returns {Promise<number>}
 */
async function slowestAnswer(window) {
  let slowest = 0;
  for (let press = 0; press < 20; press++) {
    const [before, start] = [window.pixels(BAR), performance.now()];
    const pressed = window.xdotool("key", "F1");
    while (window.pixels(BAR).equals(before)) await sleep(1);
    slowest = Math.max(slowest, performance.now() - start);
    await Promise.all([pressed, sleep(150)]);
  }
  return slowest;
}

const desktop = await startDesktop();
const ends = [];
const window = await desktop.open({ after: (end) => ends.push(end) }, [
  "--pattern",
  process.argv[2],
]);
const { x, y } = window.box;
const rows = {};
for (const [speed, faster] of [
  ["60 ticks a second", 2],
  ["2^10 ticks a frame", 10],
  ["2^30 ticks a frame", 20],
]) {
  await window.moveMouse(400, 300);
  await window.xdotool("key", "f", ...Array(faster).fill("Up"), "mousedown", 3);
  const to = (step) => Math.abs((step % 200) - 100);
  const pan = await framesPerSecond(window, (step) => ["mousemove", x + 300 + to(step), y + 300]);
  await window.xdotool("mouseup", 3);
  const wheel = (step) => (step % 20 < 10 ? 4 : 5);
  const zoom = await framesPerSecond(window, (step) => [
    "mousedown",
    wheel(step),
    "mouseup",
    wheel(step),
  ]);
  rows[speed] = {
    "panning, frames/s": Math.round(pan),
    "zooming, frames/s": Math.round(zoom),
    "slowest answer, ms": Math.round(await slowestAnswer(window)),
  };
}
console.table(rows);
await Promise.all(ends.map((end) => end()));
await desktop.stop();
