// Identify in the real window. A click on an object copies its code, which tells what is shown.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { until } from "../../host/tests/harness/host.js";
import { folder, startDesktop } from "./simulator.js";

const [LINE, MINT] = [0x333a50, 0x52ddb8];
const BAR = { y: 640, height: 36 };
/** The panel's left side, and the middles of the first two objects under a sentence of one line. */
const LEFT = 572;
const [FIRST, SECOND] = [LEFT + 57, LEFT + 145].map((x) => [x, 210]);

let desktop;
before(async () => (desktop = await startDesktop()));
after(() => desktop.stop());

function colours(window, area) {
  const pixels = window.pixels(area);
  return Array.from({ length: pixels.length / 4 }, (_, at) => pixels.readUInt32BE(4 * at) >>> 8);
}

/** Its upper edge is one line of a colour that the field does not have. */
const hasPanel = (window) =>
  colours(window, { x: LEFT + 20, y: 58, width: 300, height: 1 }).every((it) => it === LINE);

async function open(t, pattern) {
  const file = join(folder(), "pattern.rle");
  writeFileSync(file, pattern);
  const window = await desktop.open(t, [file]);
  await until(async () => (await window.title()) === "pattern.rle - Pocketgrid");
  return window;
}

async function identify(window) {
  await window.xdotool("key", "i");
  await until(() => hasPanel(window), "the panel");
}

async function click(window, place, button = 1) {
  await window.moveMouse(...place);
  await window.xdotool("click", button);
}

async function copies(window, place, code) {
  await click(window, place);
  await until(async () => code.test(await desktop.clipboard().catch(() => "")), `${code}`);
}

test("I shows the R-pentomino's objects, until Escape or an edit", async (t) => {
  const window = await open(t, "b2o$2o$bo!");
  await identify(window);
  const picture = { x: FIRST[0] - 28, y: FIRST[1] - 50, width: 56, height: 56 };
  assert.ok(colours(window, picture).includes(MINT));
  await copies(window, FIRST, /^xs4_33$/);
  await click(window, [LEFT + 6, 100]);
  await copies(window, SECOND, /^xq4_153$/);
  assert.equal(await window.title(), "pattern.rle - Pocketgrid", "a click on it drew a cell");

  await window.xdotool("key", "Escape");
  await until(() => !hasPanel(window), "Escape to close it");
  await identify(window);
  await click(window, [100, 300]);
  await until(() => !hasPanel(window), "an edit to close it");
});

test("a selection is identified alone", async (t) => {
  // A loaf, and far to its right a pair of blocks.
  const window = await open(t, "b2o30b2o3b2o$o2bo29b2o3b2o$bobo$2bo!");
  await window.moveMouse(20, 100);
  await window.xdotool("keydown", "shift", "mousedown", 1);
  await window.moveMouse(480, 600);
  await window.xdotool("mouseup", 1, "keyup", "shift");
  await identify(window);
  await copies(window, FIRST, /^xs7_2596$/);
});

test("the wheel scrolls through many kinds", async (t) => {
  const rows = Array.from({ length: 30 }, (_, row) => `${row + 2}o5$`).join("");
  const window = await open(t, `x = 0, y = 0, rule = B/S12\n${rows}!`);
  await identify(window);
  await copies(window, FIRST, /^xs\d+_/);
  const first = await desktop.clipboard();
  await click(window, FIRST, 5);
  await copies(window, FIRST, new RegExp(`^(?!${first}$)xs`));
});

test("the window goes on during a long search, and Escape stops it", async (t) => {
  const window = await open(t, "x = 4, y = 3, rule = B23/S234\nb3o$2obo$bo!");
  const changes = async (key, area) => {
    const before = window.pixels(area);
    await window.xdotool("key", key);
    await until(() => !window.pixels(area).equals(before), `${key} to show`);
  };
  await window.xdotool("key", "f");
  await changes("i", BAR);
  await changes("period", { height: 48 });
  await changes("Escape", BAR);
  assert.ok(!hasPanel(window));
  await window.quit();
});
