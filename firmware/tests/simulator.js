// What the simulator shows, to compare a board's screen with.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { PNG } from "pngjs";

const SIMULATOR = fileURLToPath(new URL("../../target/debug/pocketgrid-sim", import.meta.url));
const FAILURES = fileURLToPath(new URL("../target/failures", import.meta.url));

/** The simulator's name for each board's display, by the end of the image's name. */
const DISPLAYS = {
  qemu: "128x64-grey",
  riscv: "320x240",
  embassy: "240x240",
  lcd: "240x240",
  ili9341: "320x240",
  touch: "320x240",
  st7789: "240x135-rgb",
  oled: "128x64",
  sh1106: "128x64",
  ws2812: "16x16-rgb",
  max7219: "32x8-mono",
  hub75: "64x32-rgb",
};

export async function screenshot(board, keys, options) {
  const folder = mkdtempSync(join(tmpdir(), "pocketgrid-screen-"));
  const file = join(folder, "screen.png");
  try {
    await promisify(execFile)(SIMULATOR, [
      ...["--display", DISPLAYS[board.split("-").at(-1)], "--screenshot", file, ...options],
      ...(keys.length > 0 ? ["--keys", keys.join()] : []),
    ]);
    return PNG.sync.read(readFileSync(file));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const same = (one, other) => one.data.equals(other.data);

/** On a difference, keeps both pictures to look at. */
export function assertSame(actual, expected, what) {
  if (same(actual, expected)) return;
  mkdirSync(FAILURES, { recursive: true });
  const stem = join(FAILURES, what.replace(/\W+/g, "-"));
  writeFileSync(`${stem}.actual.png`, PNG.sync.write(actual));
  writeFileSync(`${stem}.expected.png`, PNG.sync.write(expected));
  assert.fail(`${what}: the screens differ; see ${stem}.*.png`);
}
