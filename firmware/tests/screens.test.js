// Each image plays all three games, shows exactly what the simulator shows, and has its games again
// after the power has gone.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TOUR } from "../emulators/tour.js";
import { SAVED_MS, start, temporaryFolder } from "./boards.js";
import { assertSame, same, screenshot } from "./simulator.js";

const SEED = 2048;
const PICOS = [
  "pico-lcd",
  "pico-oled",
  "pico-sh1106",
  "pico-ili9341",
  "pico-st7789",
  "pico2-lcd",
  "pico2-oled",
];

/** Gives what each screen looked like. */
async function compareTour(name, board) {
  const [pressed, seen] = [[], {}];
  let before;
  for (const [screen, keys] of Object.entries(TOUR)) {
    pressed.push(...keys);
    const expected = await screenshot(name, pressed, ["--seed", `${SEED}`]);
    assert(!before || !same(before, expected), `the keys for "${screen}" do something`);
    seen[screen] = before = expected;
    await board.press(keys);
    assertSame(await board.picture(), expected, `${name}, ${screen}`);
  }
  await board.run(SAVED_MS);
  const { size } = board.image.stack;
  const peak = await board.peakStack();
  assert(peak <= size - 256, `${peak} of ${size} bytes of stack leave no room for an interrupt`);
  return seen;
}

/** `board` has the flash that the tour left, and another seed. */
async function compareRemembered(name, board, seen) {
  for (const [screen, keys] of [
    ["Life drawn on", ["a", "left", "up", "right"]],
    ["Trilife two ticks on", ["b", "b", "a", "down", "a"]],
    ["2048 after an undo", ["b", "a", "down", "a"]],
  ]) {
    await board.press(keys);
    assertSame(await board.picture(), seen[screen], `${name}, ${screen}, after a power cycle`);
  }
}

test("qemu shows what the simulator shows", async (t) => {
  await compareTour("qemu", await start(t, "qemu", { seed: SEED }));
});

test("riscv shows what the simulator shows, also after a power cycle", async (t) => {
  const saves = join(temporaryFolder(t), "flash.bin");
  writeFileSync(saves, Buffer.alloc(32 << 20, 0xff));
  const board = await start(t, "riscv", { seed: SEED, saves });
  const seen = await compareTour("riscv", board);
  await board.stop();
  await compareRemembered("riscv", await start(t, "riscv", { seed: SEED + 1, saves }), seen);
});

for (const name of PICOS) {
  test(`${name} shows what the simulator shows, also after a power cycle`, async (t) => {
    const board = await start(t, name, { seed: SEED });
    const seen = await compareTour(name, board);
    assert(!board.panel.overdrawn, "no pixel is sent twice in a frame");
    assert(!board.panel.showedNoise);
    const { saves } = board;
    await compareRemembered(name, await start(t, name, { seed: SEED + 1, saves }), seen);
  });
}

test("the embassy example shows the menu as the simulator does", async (t) => {
  const board = await start(t, "embassy");
  board.press(["down", "down"]);
  assertSame(board.picture(), await screenshot("embassy", ["down", "down"], []), "embassy");
  assert(!board.panel.showedNoise);
});

for (const name of ["pico-oled", "pico2-oled", "qemu", "riscv"]) {
  test(`${name} plays other games after each power-on`, async (t) => {
    const soup = async () => {
      // The Arm machine's noise is the jitter of its timer, which counted time has none of.
      const board = await start(t, name, { realTime: name === "qemu" });
      const menu = await board.picture();
      // In real time, a busy computer can keep the board from seeing a key.
      let picture = menu;
      for (let tries = 0; tries < 20 && same(picture, menu); tries++) {
        await board.press(["a"]);
        picture = await board.picture();
      }
      await board.stop?.();
      return picture;
    };
    assert(!same(await soup(), await soup()));
  });
}
