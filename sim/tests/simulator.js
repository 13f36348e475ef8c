// Runs the simulator for tests: without a display, or in a real window under Xvfb.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, readSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { PNG } from "pngjs";

import { until, within } from "../../host/tests/harness/host.js";

const BINARY =
  process.env.POCKETGRID_SIM ??
  fileURLToPath(new URL("../../target/debug/pocketgrid-sim", import.meta.url));

/** Bill Gosper's glider gun: a glider every 30 ticks. */
export const GUN = fileURLToPath(new URL("fixtures/gun.rle", import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "pocketgrid-sim-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** A new, empty folder. */
export const folder = () => mkdtempSync(join(scratch, "data-"));

/**
 * Starts the simulator, with no display and no saved game but those in `env`.
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function start(args, env = {}) {
  const { PATH } = process.env;
  const child = spawn(BINARY, args, { env: { PATH, XDG_DATA_HOME: folder(), ...env } });
  const output = { stdout: "", stderr: "" };
  child.stdout.on("data", (text) => (output.stdout += text));
  child.stderr.on("data", (text) => (output.stderr += text));
  const exited = once(child, "close").then(([status]) => ({ status, ...output }));
  return { child, output, exit: () => within(exited, "the simulator to exit") };
}

/**
 * What `--screenshot` writes for these arguments.
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export async function screenshot(args, env) {
  const file = join(folder(), "shot.png");
  const { status, stderr } = await start([...args, "--screenshot", file], env).exit();
  assert.equal(status, 0, stderr);
  return PNG.sync.read(readFileSync(file));
}

/** An X server of our own, whose screen is a file. */
export async function startDesktop({ size = "1280x800", density = 1 } = {}) {
  const home = folder();
  const args = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", `${size}x24`];
  const server = spawn("Xvfb", [...args, "-fbdir", home], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await within(once(server.stdout, "data"), "Xvfb");
  const DISPLAY = `:${String(number).trim()}`;
  const env = { ...process.env, DISPLAY };

  /** @param {...(string | number)} words */
  const xdotool = async (...words) =>
    (await promisify(execFile)("xdotool", words.map(String), { env })).stdout;

  return {
    stop: () => (server.kill(), once(server, "exit")),

    /** The text on the clipboard. */
    clipboard: async () =>
      (await promisify(execFile)("xclip", ["-o", "-selection", "clipboard"], { env })).stdout,

    /**
     * Puts these bytes on the clipboard, as another program would.
     * @param {import("node:test").TestContext} t
     * @param {string | Buffer} bytes
     */
    async copy(t, bytes) {
      const owner = spawn("xclip", ["-quiet", "-selection", "clipboard"], { env });
      t.after(() => owner.kill());
      owner.stdin.end(bytes);
      await until(async () => (await this.clipboard().catch(() => "")) === String(bytes));
    },

    /**
     * Opens the simulator's window and gives it the keyboard.
     * @param {import("node:test").TestContext} t
     * @param {string[]} args
     * @param {string} [data] The user's data folder.
     */
    async open(t, args, data = folder()) {
      const simulator = start(args, { DISPLAY, GDK_SCALE: String(density), XDG_DATA_HOME: data });
      t.after(() => (simulator.child.kill("SIGKILL"), simulator.exit()));
      const search = ["search", "--all", "--onlyvisible", "--name", "Pocketgrid$"];
      /** SDL may replace its window while it looks for a renderer, so wait for the picture. */
      const { id, box } = await until(async () => {
        assert.equal(simulator.child.exitCode, null, simulator.output.stderr);
        const shell = await xdotool(...search, "getwindowgeometry", "--shell").catch(() => "");
        const [id, x, y, width, height] = (shell.match(/\d+/g) ?? []).map(Number);
        const box = { x, y, width, height };
        return id && capture(home, box).some((byte) => byte % 255) && { id, box };
      }, "the window");
      await xdotool("windowfocus", "--sync", id);

      return {
        ...simulator,
        id,
        box,
        xdotool,
        title: async () => (await xdotool("getwindowname", id)).trim(),
        async quit() {
          await xdotool("key", "ctrl+q");
          const { status, stderr } = await simulator.exit();
          assert.equal(status, 0, stderr);
          return stderr;
        },
        /** @param {number} width @param {number} height */
        async resize(width, height) {
          await xdotool(
            "windowmove",
            "--sync",
            id,
            0,
            0,
            "windowsize",
            "--sync",
            id,
            width,
            height,
          );
          Object.assign(box, { x: 0, y: 0, width, height });
        },
        /** @param {number} x @param {number} y */
        moveMouse: (x, y) => xdotool("mousemove", box.x + x, box.y + y),
        /** The window's pixels as RGBA, or those of a part of it. */
        pixels: ({ x = 0, y = 0, width = box.width, height = box.height, scale = 1 } = {}) =>
          capture(home, { x: box.x + x, y: box.y + y, width, height, scale }),
      };
    },
  };
}

/**
 * Reads every `scale`th pixel from Xvfb's screen, which is in XWD format.
 * @param {string} home
 * @param {{x: number, y: number, width: number, height: number, scale?: number}} area
 */
function capture(home, { x, y, width, height, scale = 1 }) {
  const file = openSync(join(home, "Xvfb_screen0"));
  const read = (position, length) => {
    const bytes = Buffer.alloc(length);
    readSync(file, bytes, { position });
    return bytes;
  };
  const header = read(0, 100);
  const stride = header.readUInt32BE(48);
  const start = header.readUInt32BE(0) + 12 * header.readUInt32BE(76);
  const rows = read(start + y * stride, height * scale * stride);
  closeSync(file);
  const pixels = Buffer.alloc(4 * width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const rgb = rows.readUInt32LE(row * scale * stride + 4 * (x + column * scale));
      pixels.writeInt32BE((rgb << 8) | 255, 4 * (row * width + column));
    }
  }
  return pixels;
}
