// A Pico 2 whose image is in a partition, which the ROM maps to the start of the flash's addresses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Pico } from "../emulators/pico.js";
import { SAVED_MS } from "./boards.js";
import { assertSame } from "./simulator.js";

const OPEN_2048 = ["down", "down", "a"];

function start(kibibytes, seed, flash) {
  const board = new Pico("pico2-oled", { seed });
  if (flash) board.chip.flash.set(flash.subarray(192 << 10), 192 << 10);
  board.flash.partition = { start: 1 << 20, size: kibibytes << 10 };
  board.boot().press(OPEN_2048, 100);
  board.run(300);
  return board;
}

for (const kibibytes of [3072, 512]) {
  test(`the saves stay within a partition of ${kibibytes} KiB, and are found again`, () => {
    const board = start(kibibytes, 1);
    board.press(["left", "up"]);
    board.run(SAVED_MS);
    const again = start(kibibytes, 2, board.chip.flash);
    assertSame(again.picture(), board.picture(), `a partition of ${kibibytes} KiB`);
  });
}

test("in a partition with no room for saves, the games play and nothing is written", () => {
  const board = start(320, 1);
  const before = board.picture();
  board.press(["left", "up"]);
  board.run(SAVED_MS);
  assert.notDeepEqual(board.picture(), before);
  assert.equal(board.flash.writes + board.flash.erases, 0);
});
