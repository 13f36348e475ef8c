// Dimming, sleep and the boot loader.

import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../../host/tests/harness/host.js";
import { Image } from "../emulators/image.js";
import { Pico } from "../emulators/pico.js";
import { start } from "./boards.js";
import { assertSame, same, screenshot } from "./simulator.js";

const SEED = 7;
const OPEN_2048 = ["down", "down", "a"];

const after = (name, keys) => screenshot(name, keys, ["--seed", `${SEED}`]);
const brightest = ({ data }) =>
  data.reduce((most, level, at) => (at % 4 < 3 && level > most ? level : most), 0);

/** A board that dims after a second, and sleeps after two. */
function drowsy(name) {
  const image = new Image(name);
  image.setIdleTimes(1000, 2000);
  return new Pico(name, { seed: SEED, image }).boot();
}

test("a still screen dims after 30 seconds, and sleeps after two minutes", () => {
  const board = new Pico("pico-oled").boot();
  const lights = [29, 31, 119, 121].map((seconds) => {
    board.run(1000 * seconds - board.now);
    return board.panel.light;
  });
  assert.deepEqual(lights, ["full", "dim", "dim", "off"]);
});

for (const name of ["pico-lcd", "pico-sh1106", "pico2-lcd"]) {
  test(`${name}: a press acts on a dim screen, but only wakes a dark one`, async () => {
    const board = drowsy(name);
    board.run(1000);
    assert.equal(board.panel.light, "dim");
    board.press(["down"]);
    assert.equal(board.panel.light, "full");
    const expected = await after(name, ["down"]);
    assertSame(board.picture(), expected, `${name}, after dimming`);

    board.run(2000);
    assert(board.panel.light === "off" && !board.panel.isAwake);
    // Held, so that it would repeat.
    board.set("down", true);
    board.run(700);
    board.set("down", false);
    board.run(50);
    assert.equal(board.panel.light, "full");
    assertSame(board.picture(), expected, `${name}, after sleep`);
    board.press(["down"]);
    assertSame(board.picture(), await after(name, ["down", "down"]), `${name}, the next press`);
  });
}

test("a running field keeps the screen on", () => {
  const board = drowsy("pico-oled");
  board.press(["a", "down", "down", "a"], 100);
  board.run(2200);
  assert.equal(board.panel.light, "full");
});

for (const name of ["qemu", "riscv"]) {
  test(`${name}: the screen dims and sleeps, and a press wakes it`, async (t) => {
    const menu = await after(name, []);
    const board = await start(t, name, { seed: SEED, realTime: true, idle: [1500, 3000] });
    const shows = (check) => until(async () => check(await board.picture()), String(check));
    await shows((picture) => brightest(picture) > 0 && brightest(picture) < brightest(menu) / 2);
    await shows((picture) => brightest(picture) === 0);
    // In real time, a busy computer can keep the board from seeing a key.
    await until(async () => {
      await board.press(["down"]);
      return brightest(await board.picture()) > 0;
    });
    await shows((picture) => same(picture, menu));
  });
}

for (const name of ["pico-oled", "pico2-oled"]) {
  test(`${name}: B held at power-on enters the boot loader, and no other button does`, () => {
    const entered = ["b", "a"].map((button) => {
      const board = new Pico(name);
      board.chip.gpio[board.panel.buttons[button]].setInputValue(false);
      return board.boot().isInBootLoader;
    });
    assert.deepEqual(entered, [true, false]);
  });

  test(`${name}: the menu's row saves the game, then enters the boot loader`, async () => {
    const board = new Pico(name, { seed: SEED }).boot();
    board.press([...OPEN_2048, "left"]);
    board.press(["b", "a", "b", "down"], 100);
    assert(!board.isInBootLoader && board.flash.writes === 0);
    board.press(["a"]);
    assert(board.isInBootLoader);

    const next = new Pico(name, { seed: SEED + 1, saves: board.saves }).boot();
    next.press(OPEN_2048);
    assertSame(next.picture(), await after(name, [...OPEN_2048, "left"]), `${name}, reflashed`);
  });
}
