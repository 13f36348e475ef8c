// The saves, through each chip's boot ROM to an emulated flash chip. The shell's own tests cut the
// power a thousand times.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { Pico, SAVES } from "../emulators/pico.js";
import { SAVED_MS } from "./boards.js";
import { assertSame, same, screenshot } from "./simulator.js";

const SEED = 7;
const OPEN_2048 = ["down", "down", "a"];
const MOVES = ["left", "down", "right", "down", "left"];

const after = (name, keys, seed = SEED) => screenshot(name, keys, ["--seed", `${seed}`]);
const fixture = (name) => gunzipSync(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));

function play(name, keys, options) {
  const board = new Pico(name, { seed: SEED, ...options }).boot();
  board.press(keys);
  return board;
}

/** What 2048 looks like when a board with these saves is switched on. */
const resumed = (name, saves) => play(name, OPEN_2048, { saves, seed: SEED + 1 }).picture();

/** Saves with noise in their first two sectors, as another program may have left them. */
function foreign() {
  const noise = createHash("shake128", { outputLength: 8192 }).update("noise").digest();
  return Buffer.concat([noise, Buffer.alloc(SAVES.end - SAVES.start - noise.length, 0xff)]);
}

function runUntil(board, isDone) {
  for (let time = 0; !isDone(); time++) {
    assert(time < 5 * SAVED_MS, String(isDone));
    board.run(0.2);
  }
}

test("a game is written once, when play pauses", () => {
  const board = play("pico-oled", OPEN_2048);
  board.run(SAVED_MS);
  assert.equal(board.flash.writes, 0, "nothing has changed");
  board.press([...MOVES, ...MOVES], 1000);
  assert.equal(board.flash.writes, 0, "play goes on");
  board.run(SAVED_MS);
  const { writes } = board.flash;
  assert(writes > 0);
  board.run(2 * SAVED_MS);
  assert.equal(board.flash.writes, writes);
});

test("play that never pauses is written within a minute", () => {
  const board = play("pico-oled", [...OPEN_2048, "left"]);
  // A move and its undo.
  while (board.now < 60_000) board.press(["right", "a"], 1500);
  assert.equal(board.flash.writes, 0);
  board.press(["right", "a"], 1500);
  assert(board.flash.writes > 0);
});

test("the first version of the saves opens", async () => {
  // pico-lcd wrote these after the same keys, with the same seed.
  const expected = await after("pico-oled", [...OPEN_2048, ...MOVES]);
  assertSame(resumed("pico-oled", fixture("saves-1.bin.gz")), expected, "the fixture");
});

test("a save from a later release starts fresh", async () => {
  // This is the other fixture with 200 as the app's version, and a checksum to match.
  const expected = await after("pico-oled", OPEN_2048, SEED + 1);
  assertSame(resumed("pico-oled", fixture("saves-later.bin.gz")), expected, "a later save");
});

test("a new image keeps the game, even if it is for another panel", async () => {
  const board = play("pico-ili9341", [...OPEN_2048, ...MOVES]);
  board.run(SAVED_MS);
  const expected = await after("pico-sh1106", [...OPEN_2048, ...MOVES]);
  assertSame(resumed("pico-sh1106", board.saves), expected, "another image");
});

test("a cut in a write leaves the save before", () => {
  const board = play("pico-oled", [...OPEN_2048, "left"]);
  board.run(SAVED_MS);
  const [before, { writes }] = [board.picture(), board.flash];
  board.press(["right"]);
  assert(!same(board.picture(), before));
  runUntil(board, () => board.flash.writes === writes + 2);
  assertSame(resumed("pico-oled", board.saves), before, "a cut");
});

test("Undo reaches each drawing after any actions and power cuts", () => {
  const row = (number) => ["b", ...Array(number).fill("down"), "a"];
  const [FILL, CLEAR, RESET, UNDO, REDO] = [1, 5, 6, 7, 8].map(row);
  const RULES = ["b", "up", "up", "up", "right", "right", "right", "b"];
  const actions = [FILL, CLEAR, RESET, UNDO, RULES, ["right"], ["b", "up", "right", "b", "right"]];
  /** The field without the header. */
  const field = ({ data, width }) => data.toString("hex", 10 * width * 4);
  let board = play("pico-oled", ["a"]);
  const cut = () => {
    board.run(SAVED_MS);
    board = play("pico-oled", ["a"], { saves: board.saves });
  };
  let state = 3;
  const drawn = [3, 5].map((cells) => {
    board.press([...CLEAR, "left", ...Array(cells).fill(["a", "right"]).flat(), "b"]);
    cut();
    const drawing = field(board.picture());
    for (let step = 0; step < 3; step++) {
      board.press(actions[(state = (state * 48271) % 0x7fffffff) % actions.length]);
    }
    return drawing;
  });
  cut();
  board.press([...REDO, ...REDO, ...REDO]);
  const missing = new Set(drawn);
  for (let step = 0; step < 40 && missing.size > 0; step++) {
    missing.delete(field(board.picture()));
    board.press(UNDO);
  }
  assert.equal(missing.size, 0);
});

for (const name of ["pico-oled", "pico2-oled"]) {
  test(`${name}: foreign flash is erased, and meanwhile no press or USB byte is lost`, async () => {
    const board = play(name, [...OPEN_2048, "left"], { saves: foreign() });
    const { flash } = board;
    const { readMode } = flash;
    let heard = "";
    board.onSerial = (bytes) => (heard += bytes);

    runUntil(board, () => flash.erases === 1);
    const piece = { triangles: false, birth: 8, survival: 12, width: 999, height: 999, from: 0 };
    board.write(Buffer.from(`${JSON.stringify({ pattern: { ...piece, bits: [] } })}\n`));
    board.press(["down"], 0);
    assert(flash.isBusy && flash.erases === 1, "the whole press fell within the erase");
    board.run(SAVED_MS + 500);

    const expected = await after(name, [...OPEN_2048, "left", "down"]);
    assertSame(board.picture(), expected, `${name}, a press during an erase`);
    assert.match(heard, /too_large/);
    assert.equal(flash.erases, 2);
    assert.equal(flash.readMode, readMode, "the flash is read as fast as before");
    assertSame(resumed(name, board.saves), expected, `${name}, foreign flash`);
  });
}
