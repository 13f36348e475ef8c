// Any emulated board, started for a test and stopped after it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Pico } from "../emulators/pico.js";
import { Qemu } from "../emulators/qemu.js";

const TERMINAL = fileURLToPath(new URL("../../host/tests/link/terminal.py", import.meta.url));
const SLICE_MS = 5;

/** Longer than the pause in play after which a board saves. */
export const SAVED_MS = 2500;

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "pocketgrid-board-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function start(t, name, options) {
  if (name !== "qemu" && name !== "riscv") return new Pico(name, options).boot();
  const board = new Qemu(name, options);
  t.after(() => board.stop());
  return board.boot();
}

/** Runs a board no faster than the wall clock, with its serial port on a pseudo-terminal. */
export async function plugIn(t, name, options) {
  const board = await start(t, name, options);
  if (board instanceof Qemu) {
    board.pace();
    return { board, device: await board.serialPath() };
  }
  t.after(async () => {
    clearInterval(clock);
    cable.stdin.end();
    await once(cable, "exit");
  });
  const device = join(temporaryFolder(t), "pico");
  const cable = spawn(process.env.PYTHON ?? "python3", [TERMINAL, device]);
  cable.stdout.on("data", (bytes) => board.write(bytes));
  board.onSerial = (bytes) => cable.stdin.write(bytes);
  const clock = setInterval(() => board.run(SLICE_MS), SLICE_MS);
  return { board, device };
}
