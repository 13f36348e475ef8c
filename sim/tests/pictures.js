// Takes the manual's pictures of the windows: cargo build && node sim/tests/pictures.js

import { writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

import { PNG } from "pngjs";

import { GUN, startDesktop } from "./simulator.js";

const desktop = await startDesktop({ size: "1280x900" });
const closers = [];
const open = (args) => desktop.open({ after: (close) => closers.push(close) }, args);

async function photograph(window, name) {
  const { width, height } = window.box;
  const picture = PNG.sync.write({ width, height, data: window.pixels() }, { colorType: 2 });
  writeFileSync(new URL(`../../docs/images/${name}.png`, import.meta.url), picture);
  await window.quit();
}

try {
  const boards = await open(["--display", "all", "--seed", "7", "trilife"]);
  await pause(1000);
  await photograph(boards, "boards");

  const window = await open([GUN]);
  await window.resize(960, 600);
  await window.xdotool("key", "ctrl+g", "sleep", 0.5, "type", "150");
  await window.xdotool("key", "Return", "sleep", 0.5, "key", "f");
  await pause(4000);
  await photograph(window, "window");
} finally {
  for (const close of closers) await close();
  await desktop.stop();
}
