// The images for LED matrices show the simulator's ambient Life, by the signals on their pins.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Pico } from "../emulators/pico.js";
import { assertSame, same, screenshot } from "./simulator.js";

const SEED = 7;
const PACE_MS = 100;
/** By this long after a tick, it has been drawn. */
const DRAWN_MS = 90;
const BRIGHTNESS = 24 / 255;

/** What WS2812s take at these levels: 1 mA for each LED, and 20 mA for each colour at its full. */
const milliamps = (levels) => levels.reduce((sum, level) => sum + 1 / 3 + (level * 20) / 255, 0);

const expected = (name, ticks) =>
  screenshot(name, [`wait:${ticks * PACE_MS + DRAWN_MS}`], ["ambient", "--seed", `${SEED}`]);

/** Runs the board until it shows so many ticks. */
function shown(board, ticks) {
  board.run(ticks * PACE_MS + DRAWN_MS - board.now);
  return board.picture();
}

/** The pictures are the same, but for one factor by which every level is dimmed and rounded down. */
function assertDimmed(actual, full, what) {
  let [least, most] = [0, 1];
  full.data.forEach((level, at) => {
    if (at % 4 === 3 || level + actual.data[at] === 0) return;
    least = Math.max(least, actual.data[at] / level);
    most = Math.min(most, (actual.data[at] + 1) / level);
  });
  if (least >= most || least < 12 / 255 || least > BRIGHTNESS) assertSame(actual, full, what);
}

const lit = ({ data }) =>
  Array.from({ length: data.length / 4 }, (_, at) => data.readUIntBE(4 * at, 3) > 0);

for (const chip of ["pico", "pico2"]) {
  test(`${chip}-ws2812 shows the simulator's Life, within its bits' times and 450 mA`, async () => {
    const name = `${chip}-ws2812`;
    const board = new Pico(name, { seed: SEED });
    for (const ticks of [0, 1, 2, 30]) {
      assertDimmed(shown(board, ticks), await expected(name, ticks), `${name}, tick ${ticks}`);
    }
    const soup = (await expected(name, 0)).data.filter((_, at) => at % 4 < 3);
    assert(
      milliamps(Array.from(soup, (level) => Math.floor(level * BRIGHTNESS))) > 450,
      "the soup needs dimming",
    );
    const peak = Math.max(...board.panel.frames.map(milliamps));
    assert(peak <= 450, `${peak} mA`);
  });

  test(`${chip}-max7219 shows the simulator's Life, also after a glitch`, async () => {
    const name = `${chip}-max7219`;
    const board = new Pico(name, { seed: SEED });
    for (const ticks of [0, 1, 2, 10]) {
      assertSame(shown(board, ticks), await expected(name, ticks), `${name}, tick ${ticks}`);
      board.panel.glitch();
    }
  });

  test(`${chip}-hub75 shows the simulator's Life, at 100 Hz or more`, async () => {
    const name = `${chip}-hub75`;
    const board = new Pico(name, { seed: SEED });
    for (const ticks of [1, 4]) {
      assertSame(shown(board, ticks), await expected(name, ticks), `${name}, tick ${ticks}`);
    }
    const { scans } = board.panel;
    const longest = Math.max(...scans.map((end, at) => (scans[at + 1] ?? board.now) - end));
    assert(scans.length > 40 && longest <= 10, `${scans.length} scans, of up to ${longest} ms`);
  });
}

/** What an image shows three ticks on, after so many presses. */
function afterPresses(name, presses) {
  const board = new Pico(name, { seed: SEED });
  board.run(20);
  board.press(Array(presses).fill("a"), 30);
  return shown(board, 3);
}

test("the button goes through the palettes, and Life goes on", () => {
  const [first, second, third] = [0, 1, 2].map((presses) => afterPresses("pico-ws2812", presses));
  assert(!same(first, second));
  assert.deepEqual(lit(second), lit(first));
  assertSame(third, first, "the first palette again");
});

test("with one colour, the button starts a new soup", () => {
  const board = new Pico("pico-max7219", { seed: SEED });
  const old = [0, 1, 2, 3].map((ticks) => shown(board, ticks));
  const picture = afterPresses("pico-max7219", 1);
  assert(lit(picture).includes(true) && !old.some((other) => same(other, picture)));
});

test("a matrix shows another soup after each power-on", () => {
  const [one, other] = [0, 1].map(() => shown(new Pico("pico-max7219"), 2));
  assert(!same(one, other));
});
