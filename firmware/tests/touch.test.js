// A finger alone plays all three games, and gets the screens that the simulator gets from buttons.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Image } from "../emulators/image.js";
import { Pico } from "../emulators/pico.js";
import { start } from "./boards.js";
import { assertSame, same, screenshot } from "./simulator.js";

const SEED = 7;
const TITLE = [160, 15];
const card = (index) => [160, 54 + 47 * index];
const hint = (x) => [x, 230];
const [A, OPTIONS, STEP, DRAW] = [30, 85, 135, 190].map(hint);
const MAIN_MENU = { life: [100, 44], 2048: [100, 66], room: [100, 121] };

/** Each screen, the strokes that lead to it, and the buttons that would. A stroke is its pixels. */
// prettier-ignore
const TOUR = [
  ["Life", [[card(0)]], "a"],
  ["Life two ticks on", [[STEP], [STEP]], "right right"],
  ["a cell flipped", [[DRAW], [[160, 121]]], "left a"],
  ["the options", [[OPTIONS], [OPTIONS]], "b b"],
  ["the options scrolled", [[[160, 150], [160, 125], [160, 100]]], "down ".repeat(9) + "up ".repeat(6) + "up"],
  ["Trilife a tick on", [[OPTIONS], [OPTIONS], [MAIN_MENU.life], [card(1)], [STEP]], "b b a down a right"],
  ["2048", [[OPTIONS], [MAIN_MENU.life], [card(2)]], "b a down a"],
  ["two swipes", [[[150, 100], [100, 105]], [[100, 60], [95, 120]]], "left down"],
  ["an undo", [[A]], "a"],
  ["the menu", [[OPTIONS], [MAIN_MENU[2048]]], "b a"],
  ["Shared 2048, and back", [[card(3)], [hint(30)], [MAIN_MENU.room]], "down a b a"],
];

async function stroke(board, pixels) {
  for (const at of [...pixels, undefined]) {
    await board.touch(at);
    await board.run(at ? 30 : 100);
  }
}

for (const name of ["pico-touch", "riscv"]) {
  test(`${name} is played by touch alone`, async (t) => {
    const board = await start(t, name, { seed: SEED });
    const pressed = [];
    for (const [screen, strokes, keys] of TOUR) {
      pressed.push(...keys.split(" "));
      for (const pixels of strokes) await stroke(board, pixels);
      await board.run(300);
      const expected = await screenshot(name, pressed, ["--seed", `${SEED}`]);
      assertSame(await board.picture(), expected, `${name}, ${screen}`);
    }
    await board.run(2500);
    assert((await board.peakStack()) <= board.image.stack.size - 256, "room for an interrupt");
  });
}

test("a touch only wakes a dark screen, dismisses a crash, and reaches the boot loader", async () => {
  const image = new Image("pico-touch");
  image.setIdleTimes(500, 1000);
  const board = new Pico("pico-touch", { image }).boot();
  const menu = board.picture();
  board.run(1000);
  assert.equal(board.panel.light, "off");
  await stroke(board, [card(0), card(1)]);
  board.run(200);
  assertSame(board.picture(), menu, "a touch on a dark screen");

  board.processor.fault();
  board.chip.core.waiting = false;
  assert(!same(board.boot().picture(), menu));
  await stroke(board, [card(0)]);
  board.run(500);
  assertSame(board.picture(), menu, "a touch on a crash's note");

  for (const at of [TITLE, [160, 132]]) await stroke(board, [at]);
  board.run(200);
  assert(board.isInBootLoader);
});

test("a light touch counts along each edge, and a graze along none", async () => {
  const board = new Pico("pico-touch", { seed: SEED }).boot();
  await stroke(board, [card(0)]);
  board.run(300);
  const answers = (at, ohms) => {
    const before = board.picture();
    for (const finger of [at, undefined]) {
      board.touch(finger, ohms);
      board.run(100);
    }
    return !same(board.picture(), before);
  };
  // Two cells, the hint that steps, and the header's half that opens the options.
  for (const at of [
    [8, 120],
    [311, 120],
    [135, 236],
    [240, 3],
  ]) {
    assert.deepEqual([answers(at, 10_000), answers(at, 2000)], [false, true], `at ${at}`);
  }
});

test("only an image with a touch screen has the pointer's code", () => {
  const hasIt = (name) =>
    new Image(name).symbols.some(({ name }) => /6finger|point_at_list|Swipe5point/.test(name));
  assert.deepEqual(["pico-touch", "pico-lcd", "qemu"].map(hasIt), [true, false, false]);
});
