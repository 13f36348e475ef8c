// Measures the firmware's speed and stack against their budgets. Everything is counted in emulated
// instructions and cycles, so the figures do not depend on this computer.
//
// Naming some of `PARTS` measures only those. With --profile, also lists the functions that each Pico scene spends its instructions in.

import { createInterface } from "node:readline";
import { imagePath } from "../emulators/image.js";
import { Pico } from "../emulators/pico.js";
import { Qemu, spawnQemu } from "../emulators/qemu.js";
import { TOUR } from "../emulators/tour.js";
import { footprint } from "./footprint.js";
import { profile } from "./profile.js";

const SEED = 1;
const OPEN_2048 = ["down", "down", "a"];

/**
 * @param {string} what @param {number} figure @param {number} budget @param {string} unit
 * @param {string} [detail]
 */
function report(what, figure, budget, unit, detail = "") {
  const shown = Number.isInteger(figure) ? `${figure}` : figure.toFixed(2);
  const verdict = figure <= budget ? "ok  " : "OVER";
  const limit = `of ${budget} ${unit}`;
  console.log(`${what.padEnd(46)}${shown.padStart(7)} ${limit.padEnd(28)}${verdict}  ${detail}`);
}

async function measureTicks() {
  const budgets = new Map([
    ["Life", 2],
    ["Trilife", 3.5],
  ]);
  const options = ["-serial", "stdio", "-icount", "shift=6,sleep=off"];
  const qemu = spawnQemu("qemu", imagePath("ticks.elf"), options);
  const deadline = setTimeout(() => qemu.kill(), 60_000);
  for await (const line of createInterface(qemu.stdout)) {
    const [game, instructions, cells] = line.split(" ");
    const figure = Number(instructions) / Number(cells);
    const budget = Number(budgets.get(game));
    report(`Cortex-M3, a 128×64 tick of ${game}`, figure, budget, "instructions a cell");
    budgets.delete(game);
    if (budgets.size === 0) break;
  }
  clearTimeout(deadline);
  qemu.kill();
  if (budgets.size > 0) throw new Error("QEMU did not count every tick");
}

/**
 * Runs `play` on a board after `keys`, and gives the frames that it took.
 * @param {string} name @param {string[]} keys @param {(board: Pico) => void} play
 */
function scene(name, keys, play) {
  const board = new Pico(name, { seed: SEED }).boot();
  board.press(keys, 100);
  board.run(300);
  board.frames.length = 0;
  const printProfile = process.argv.includes("--profile") ? profile(board) : () => {};
  play(board);
  return { board, frames: board.frames, printProfile };
}

/** Plays a room's host, which shifts 30 tiles on 6×6 from side to side. @param {Pico} board */
function slideCrowd(board) {
  const say = (/** @type {object} */ line) => board.write(Buffer.from(`${JSON.stringify(line)}\n`));
  say({ welcome: { token: "k", seq: 0 } });
  const rules = { merge: "classic", mode: "first-come", players: 1, owner: false, autoplay: false };
  for (let moves = 0; moves < 4; moves++) {
    const tiles = [0, 1, 2, 3, 4, 5].map((y) => {
      const row = [1, 2, 3, 4, 5].map((x) => x + y);
      return moves % 2 ? [0, ...row] : [...row, 0];
    });
    const last = moves % 2 ? "right" : "left";
    say({ state: { ...rules, board: tiles, score: 0, moves, won: false, over: false, last } });
    board.run(400);
    // The first state only puts the tiles up.
    if (moves === 0) board.frames.length = 0;
  }
}

/** @param {string} name @param {number} budget the milliseconds of a frame */
function measureFrames(name, budget) {
  /** @param {Pico} board */
  const run = (board) => board.press(["a"], 600);
  /** @param {Pico} board */
  const slide = (board) => board.press(Array(4).fill(["left", "down", "right", "down"]).flat());
  const smallestOnTorus = ["b", "up", "up", "up", "up", "up", "left", "left", "a"];
  /** @type {Record<string, [string[], (board: Pico) => void]>} */
  const scenes = {
    "sliding tiles": [OPEN_2048, slide],
    "30 tiles sliding on 6×6": [["up", "a"], slideCrowd],
    "a Life soup": [["a"], run],
    "a Trilife cube soup": [["down", "a"], run],
    "the smallest cubes on a torus": [["down", "a", ...smallestOnTorus], run],
  };
  let overdrawn = 0;
  let stillBytes = 0;
  for (const [what, [keys, play]] of Object.entries(scenes)) {
    const { board, frames, printProfile } = scene(name, keys, play);
    const drawn = frames.filter((frame) => frame.bytes > 0);
    if (drawn.length === 0) throw new Error(`${what} drew nothing`);
    const times = drawn.map((frame) => frame.end - frame.start);
    const mean = times.reduce((sum, time) => sum + time) / times.length;
    const most = Math.max(...drawn.map((frame) => frame.bytes));
    const detail = `mean ${mean.toFixed(1)} ms of ${drawn.length}; at most ${most} bytes`;
    report(`${name}, ${what}`, Math.max(...times), budget, "ms a frame", detail);
    printProfile();

    board.press(["b"]);
    const { bytes } = board.panel;
    board.run(1000);
    stillBytes += board.panel.bytes - bytes;
    overdrawn += board.panel.overdrawn;
  }
  report(`${name}, pixels written twice in a frame`, overdrawn, 0, "");
  report(`${name}, sent while the screen is still`, stillBytes, 0, "bytes");
}

/** @param {number} side the board's */
function measureAutoplay(side) {
  const resize = ["b", "down", "down", "down", ...Array(side - 4).fill("right"), "a"];
  const { frames, printProfile } = scene("pico-lcd", [...OPEN_2048, ...resize], (board) => {
    // Careless moves crowd the board, which is when the search goes deepest.
    board.press(Array(20).fill(["left", "down", "right", "up"]).flat(), 15);
    board.press(["b", "down", "a"]);
    board.frames.length = 0;
    board.run(5000);
  });
  // A search's first slice shares a frame with the tiles' coming to rest. The other slices draw
  // nothing, and the next frame that does draw plays the answer.
  const drawn = frames.filter((frame) => frame.bytes > 0);
  const answers = frames.flatMap((frame, index) =>
    frame.bytes > 0 && frames[index - 1]?.bytes === 0 && frame !== drawn[0]
      ? [frame.start - drawn[drawn.indexOf(frame) - 1].start]
      : [],
  );
  const longest = Math.max(0, ...answers);
  if (longest === 0) throw new Error("autoplay did not search");
  report(
    `Autoplay on ${side}×${side}, the longest answer`,
    longest,
    100,
    "ms",
    "up to the frame that plays it",
  );
  const wait = Math.max(...frames.map((frame) => frame.end - frame.start));
  report(`Autoplay on ${side}×${side}, the longest wait of a press`, wait, 33, "ms");
  printProfile();
}

function measureSleep() {
  const board = new Pico("pico-lcd", { seed: SEED }).boot();
  const { awake } = board;
  board.run(5000);
  report("Pico, awake on a still screen", (100 * (board.awake - awake)) / 5e9, 1, "%");
}

/** @param {string} name @param {Pico | Qemu} board */
async function measureStack(name, board) {
  await board.press([...Object.values(TOUR).flat(), "down", "a"]);
  await board.run(2000);
  await board.press(["b"]);
  await board.run(2500); // A board that saves does so meanwhile.
  const [peak, room] = [await board.peakStack(), board.image.stack.size];
  report(`Peak stack, ${name}`, peak / 1024, room / 1024, "KiB");
}

/** @param {"qemu" | "riscv"} name */
async function measureQemuStack(name) {
  const board = new Qemu(name, { seed: SEED });
  await board
    .boot()
    .then(() => measureStack(name, board))
    .finally(() => board.stop());
}

/** @param {string} name @param {string} what @param {number} flashBudget @param {number} ramBudget */
function measureWidget(name, what, flashBudget, ramBudget) {
  const { flash, ram } = footprint(name);
  report(`Cortex-M0+, flash for ${what}`, flash, flashBudget, "bytes");
  report(`Cortex-M0+, RAM for ${what}`, ram, ramBudget, "bytes");
}

const PARTS = {
  ticks: measureTicks,
  frames: () => measureFrames("pico-lcd", 33),
  ili9341: () => measureFrames("pico-ili9341", 66),
  autoplay: () => [4, 6].forEach(measureAutoplay),
  sleep: measureSleep,
  widgets() {
    measureWidget("ambient", "ambient Life", 6 * 1024, 512);
    measureWidget("twenty48", "2048", 16 * 1024, 1024);
  },
  async stack() {
    await measureQemuStack("qemu");
    await measureQemuStack("riscv");
    for (const name of ["pico-lcd", "pico-oled", "pico2-lcd"]) {
      await measureStack(name, new Pico(name, { seed: SEED }).boot());
    }
  },
};
const chosen = Object.keys(PARTS).filter((part) => process.argv.includes(part));
for (const part of chosen.length > 0 ? chosen : Object.keys(PARTS)) await PARTS[part]();
