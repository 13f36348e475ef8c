// Plays the editor's window, and compares what is on the screen with what --screenshot gives.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { until } from "../../host/tests/harness/host.js";
import { folder, GUN, screenshot, startDesktop } from "./simulator.js";

const GAME = ["2048", "--seed", "7", "--display", "640x480"];
const DISPLAY = { width: 640, height: 480 };
const HINTS = { y: 480, height: 36 };

let desktop;
before(async () => (desktop = await startDesktop()));
after(() => desktop.stop());

/** Waits for the window to show what these arguments and keys lead to. */
async function shows(window, args, keys, area = DISPLAY) {
  const { data } = await screenshot([...args, "--keys", keys]);
  await until(() => window.pixels(area).equals(data), `the picture after "${keys}"`);
}

test("a glider gun from a file runs on the desktop display", async (t) => {
  const window = await desktop.open(t, ["--pattern", GUN, "--keys", "up,up,up,up"]);
  const field = { y: 60, width: 960, height: 580 };
  const belowTheGun = { x: 480, y: 420, width: 480, height: 200 };
  const isLit = (pixels) => pixels.some((byte, index) => index % 4 === 1 && byte > 200);
  await until(() => isLit(window.pixels(field)), "the gun");
  await until(() => isLit(window.pixels(belowTheGun)), "a glider");
});

test("the desktop fills a window of any size, as --display WxH does", async (t) => {
  const window = await desktop.open(t, ["2048", "--seed", "7", "--keys", "left"]);
  for (const [width, height] of [
    [1203, 701],
    [520, 480],
  ]) {
    await window.resize(width, height + HINTS.height);
    const args = ["2048", "--seed", "7", "--display", `${width}x${height}`];
    await shows(window, args, "left", { width, height });
  }
});

test("a key held with Ctrl is never a direction", async (t) => {
  const window = await desktop.open(t, GAME);
  await window.xdotool("key", "ctrl+s", "ctrl+a", "ctrl+w", "super+d", "ctrl+Down", "Left");
  await shows(window, GAME, "left");
  await window.xdotool("key", "ctrl+z");
  await shows(window, GAME, "left,a");
});

test("a damaged save is set aside, with a notice until the first key", async (t) => {
  const data = folder();
  mkdirSync(join(data, "pocketgrid"));
  writeFileSync(join(data, "pocketgrid/simulator.json"), '{"version":1,"best":');
  const window = await desktop.open(t, GAME, data);
  const notice = window.pixels(HINTS);
  await window.xdotool("key", "Down");
  await shows(window, GAME, "down");
  assert.ok(!window.pixels(HINTS).equals(notice));

  const [, aside] = (await window.quit()).match(/damaged.* set aside as (.*)\n/);
  assert.equal(readFileSync(aside, "utf8"), '{"version":1,"best":');
});
