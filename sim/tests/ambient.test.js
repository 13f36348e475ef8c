// Ambient Life, in screenshots and in its window.

import assert from "node:assert/strict";
import { test } from "node:test";

import { until } from "../../host/tests/harness/host.js";
import { GUN, screenshot, start, startDesktop } from "./simulator.js";

/** @param {string} words */
const shot = (words) => screenshot([...words.split(" "), "--seed", "7"]);

/** @param {import("pngjs").PNG} picture @param {number} x @param {number} y */
const pixel = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x)).subarray(0, 3)];

test("a display that is too small for the app opens ambient Life", async () => {
  const named = await shot("ambient --keys wait:2000");
  assert.deepEqual([named.width, named.height], [64, 32]);
  for (const words of ["--display 64x32-rgb", "--display 64x32", "life --display 64x32-rgb"]) {
    assert.ok((await shot(`${words} --keys wait:1000,a,wait:1000`)).data.equals(named.data), words);
  }
  assert.ok(!(await shot("ambient --keys wait:2100")).data.equals(named.data));
});

test("each pixel of a matrix is a round LED", async () => {
  const [exact, leds] = await Promise.all(
    ["", " --scale 20"].map((scale) => shot(`ambient --display 32x8-mono${scale}`)),
  );
  assert.deepEqual([leds.width, leds.height], [640, 160]);
  for (let led = 0; led < 256; led++) {
    const [x, y] = [led % 32, led >> 5];
    assert.equal(pixel(leds, 20 * x + 10, 20 * y + 10)[0] > 200, pixel(exact, x, y)[0] === 255);
    assert.ok(pixel(leds, 20 * x + 1, 20 * y + 1)[0] < 20);
  }
});

test("what ambient Life cannot show is refused", async () => {
  for (const [args, message] of [
    [["2048", "--display", "32x8-mono"], /128x64 or more/],
    [[GUN, "--display", "64x32-rgb"], /128x64 or more/],
    [["ambient", "--pattern", GUN], /runs by itself/],
  ]) {
    const { status, stderr } = await start(args).exit();
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("it runs in its window with no input", async (t) => {
  const desktop = await startDesktop();
  try {
    const window = await desktop.open(t, ["ambient", "--display", "32x8-mono"]);
    const frames = new Set();
    await until(() => frames.add(window.pixels().toString("base64")).size > 3, "three changes");
    await window.quit();
  } finally {
    await desktop.stop();
  }
});
