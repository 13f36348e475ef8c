// Takes the manual's picture of the window: cargo build && node sim/tests/pictures.js

import { writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

import { PNG } from "pngjs";

import { GUN, startDesktop } from "./simulator.js";

const desktop = await startDesktop();
const closers = [];
try {
  const window = await desktop.open({ after: (close) => closers.push(close) }, [GUN]);
  await window.resize(960, 600);
  await window.xdotool("key", "ctrl+g", "sleep", 0.5, "type", "150");
  await window.xdotool("key", "Return", "sleep", 0.5, "key", "f");
  await pause(4000);
  const { width, height } = window.box;
  const picture = PNG.sync.write({ width, height, data: window.pixels() }, { colorType: 2 });
  writeFileSync(new URL("../../docs/images/window.png", import.meta.url), picture);
} finally {
  for (const close of closers) await close();
  await desktop.stop();
}
