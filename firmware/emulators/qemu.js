// The images for QEMU, worked through QEMU's machine protocol.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Image, peakUse } from "./image.js";
import { paint } from "./picture.js";

const ARROWS = { up: ["up", 30], down: ["down", 30], left: ["left", 30], right: ["right", 30] };
/**
 * Each image's machine. `zoom` is how much QEMU enlarges the screen. `keys` has the key for each
 * button, and the milliseconds for which it is down.
 */
const MACHINES = {
  qemu: {
    program: "qemu-system-arm",
    options: ["-machine", "lm3s6965evb"],
    load: "-kernel",
    screen: { width: 128, height: 64, zoom: 4 },
    keys: { ...ARROWS, a: ["ctrl", 30], b: ["ctrl", 450] },
  },
  riscv: {
    program: "qemu-system-riscv32",
    options: [
      ...["-machine", "virt", "-device", "bochs-display,romfile="],
      ...["-device", "virtio-keyboard-device", "-device", "virtio-tablet-device"],
    ],
    load: "-bios",
    screen: { width: 320, height: 240, zoom: 1 },
    keys: { ...ARROWS, a: ["ret", 30], b: ["esc", 30] },
  },
};
/** When QEMU skips the board's sleep, the board misses up to every other SysTick. */
const SLACK = 3;
/** How long a paced board runs, by its own clock, before it waits for the computer's. */
const LAP_MS = 100;
const NEVER = 2 ** 32 - 1;

/**
 * Starts an image's machine. `firmware/make` may have left a private QEMU in target/bin.
 * @param {keyof MACHINES} name @param {string} file @param {string[]} more options
 */
export function spawnQemu(name, file, more) {
  const { program, options, load } = MACHINES[name];
  const unpacked = fileURLToPath(new URL("../target/bin", import.meta.url));
  const env = { ...process.env, PATH: [process.env.PATH, unpacked].join(delimiter) };
  const quiet = ["-nic", "none", "-monitor", "none", "-display", "none"];
  return spawn(program, [...options, ...quiet, load, file, ...more], { env });
}

export class Qemu {
  #folder = mkdtempSync(join(tmpdir(), "pocketgrid-qemu-"));
  /** @type {{ resolve: (result: any) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  #machine;
  #process;
  #realTime;
  /** The end of the last press or lap, which take turns. @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /**
   * @param {keyof MACHINES} name
   * @param {object} options
   * @param {number} [options.seed] written into the image; without one the board finds its own
   * @param {boolean} [options.realTime] otherwise time is counted in instructions and sleep is
   *   skipped, so that a key is down for just as long however busy the computer is
   * @param {[number, number]} [options.idle] when the screen dims and sleeps; where sleep is
   *   skipped, by default never
   * @param {string} [options.saves] the file that holds the RISC-V machine's flash
   * @param {Image} [options.image]
   */
  constructor(name, { seed, realTime = false, idle, saves, image = new Image(name) } = {}) {
    this.#machine = MACHINES[name];
    this.image = image;
    if (idle || !realTime) image.setIdleTimes(...(idle ?? [NEVER, NEVER]));
    this.#realTime = realTime;
    if (seed !== undefined) this.image.setSeed(seed);
    const flash = join(this.#folder, "flash.bin");
    writeFileSync(flash, this.image.flash);
    this.#process = spawnQemu(name, flash, [
      ...["-qmp", "stdio", "-serial", "pty"],
      ...(saves ? ["-drive", `if=pflash,unit=1,format=raw,file=${saves}`] : []),
      ...(realTime ? [] : ["-icount", "shift=3,sleep=off"]),
    ]);

    let complaints = "";
    this.#process.stderr.on("data", (text) => (complaints += text));
    this.#process.stdin.on("error", () => {});
    /** Settles when QEMU has exited. */
    this.closed = once(this.#process, "close").finally(() => {
      rmSync(this.#folder, { recursive: true });
      for (const { reject } of this.#waiting) reject(new Error(`QEMU exited: ${complaints}`));
    });
    createInterface(this.#process.stdout).on("line", (line) => {
      const reply = line.startsWith("{") ? JSON.parse(line) : {};
      if ("return" in reply) this.#waiting.shift()?.resolve(reply.return);
      if ("error" in reply) this.#waiting.shift()?.reject(new Error(reply.error.desc));
    });
  }

  async boot() {
    await this.#ask("qmp_capabilities");
    await this.run(300);
    return this;
  }

  /** Waits until the board's own clock has gone on by this much. @param {number} milliseconds */
  async run(milliseconds) {
    const clock = { address: this.image.address("MILLISECONDS", "pocketgrid_shell"), size: 4 };
    const now = async () => (await this.#read(clock)).readUInt32LE();
    for (let left = milliseconds, before = await now(); left > 0;) {
      await sleep(5);
      const time = await now();
      // A reset starts the clock again.
      left -= Math.max(0, time - before);
      before = time;
    }
  }

  /**
   * Holds a board that counts its time in instructions to about the computer's speed, until it is
   * stopped. It can then keep time with a host, and no stall can shorten or lengthen a press.
   */
  async pace() {
    const lap = async () => {
      await this.run(LAP_MS);
      await this.#ask("stop");
      await sleep(LAP_MS);
      await this.#ask("cont");
    };
    try {
      for (;;) await this.#inTurn(lap);
    } catch (error) {
      if (!this.#process.killed) throw error;
    }
  }

  /** Taps each button, leaving at least `pause` milliseconds after it. @param {string[]} buttons */
  press(buttons, pause = 400) {
    return this.#inTurn(() => this.#tap(buttons, pause));
  }

  /** QEMU drops the keys that come while it is stopped. @param {() => Promise<void>} work */
  #inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** @param {string[]} buttons @param {number} pause */
  async #tap(buttons, pause) {
    for (const button of buttons) {
      const [data, hold] = this.#machine.keys[button];
      const key = { type: "qcode", data };
      if (this.#realTime) {
        for (const down of [true, false]) {
          await this.#ask("input-send-event", { events: [{ type: "key", data: { key, down } }] });
          await this.run(down ? hold : pause);
        }
      } else {
        // QEMU times the release itself, and then waits as long again before it takes another key.
        await this.#ask("send-key", { keys: [key], "hold-time": SLACK * hold });
        await this.run(2 * SLACK * hold + pause);
      }
    }
  }

  /** Puts a finger on a pixel or, without one, lifts it. @param {number[]} [at] */
  async touch(at) {
    const { width, height } = this.#machine.screen;
    const moves = (at ?? []).map((pixel, axis) => {
      const value = Math.round(((pixel + 0.5) / [width, height][axis]) * 2 ** 15);
      return { type: "abs", data: { axis: "xy"[axis], value } };
    });
    const button = { type: "btn", data: { button: "left", down: Boolean(at) } };
    await this.#ask("input-send-event", { events: [...moves, button] });
  }

  async picture() {
    const filename = join(this.#folder, "screen.ppm");
    await this.#ask("screendump", { filename });
    const { width, height, zoom } = this.#machine.screen;
    const pixels = readFileSync(filename).subarray(-width * height * zoom * zoom * 3);
    return paint(width, height, (x, y) => {
      const at = (y * zoom * width + x) * zoom * 3;
      return [...pixels.subarray(at, at + 3)];
    });
  }

  /** The path of the pseudo-terminal at the other end of the UART. @returns {Promise<string>} */
  async serialPath() {
    const devices = await this.#ask("query-chardev");
    return devices.find(({ label }) => label === "serial0").filename.replace("pty:", "");
  }

  async peakStack() {
    return peakUse(await this.#read(this.image.stack));
  }

  async stop() {
    this.#process.kill("SIGKILL");
    await this.closed;
  }

  /** @param {{ address: number, size: number }} range */
  async #read({ address, size }) {
    const filename = join(this.#folder, `memory-${address}`);
    await this.#ask("memsave", { val: address, size, filename });
    return readFileSync(filename);
  }

  /** @param {string} execute @param {object} [parameters] @returns {Promise<any>} */
  #ask(execute, parameters = {}) {
    return new Promise((resolve, reject) => {
      if (!this.#process.stdin.writable) return reject(new Error("QEMU has exited"));
      this.#waiting.push({ resolve, reject });
      this.#process.stdin.write(`${JSON.stringify({ execute, arguments: parameters })}\n`);
    });
  }
}
