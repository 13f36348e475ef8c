// Plays the QEMU image in this terminal, two pixels to a character.

import { emitKeypressEvents } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Qemu } from "./qemu.js";

const COLUMNS = 128;
const ROWS = 34;
const FRAME_MS = 33;
const BUTTONS = new Map([
  ...["up", "down", "left", "right"].map((key) => /** @type {const} */ ([key, key])),
  ["return", "a"],
  ["space", "a"],
  ["escape", "b"],
  ["backspace", "b"],
]);

/** @param {import("./picture.js").Picture} picture @returns {string} */
function render({ width, height, data }) {
  // The 24 greys of a 256-colour terminal start at 232.
  const grey = (/** @type {number} */ index) => 232 + Math.round((data[index * 4] * 23) / 255);
  let text = "";
  for (let y = 0; y < height; y += 2) {
    for (let index = y * width; index < (y + 1) * width; index++) {
      text += `\x1b[38;5;${grey(index)};48;5;${grey(index + width)}m▀`;
    }
    text += "\x1b[0m\r\n";
  }
  return text;
}

const { stdin, stdout } = process;
if (!stdin.isTTY || !stdout.isTTY) {
  console.error("error: the emulated board needs a terminal");
  process.exit(1);
}

const board = new Qemu("qemu", { realTime: true });
let playing = true;
try {
  await board.boot();
  const hints = `Arrows   Enter: A   Esc: B   Q: quit      Serial port: ${await board.serialPath()}`;
  for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"]) process.on(signal, () => (playing = false));

  /** @type {string[]} */
  const typed = [];
  emitKeypressEvents(stdin, /** @type {any} */ ({ escapeCodeTimeout: 50 }));
  stdin.setRawMode(true).on("keypress", (_, { name, ctrl }) => {
    if (name === "q" || (ctrl && name === "c")) playing = false;
    const button = BUTTONS.get(name);
    // A key that repeats must not get far ahead of the board.
    if (button && typed.length < 4) typed.push(button);
  });

  stdout.write("\x1b[?1049h\x1b[?25l");
  let shown = "";
  while (playing) {
    const screen =
      stdout.columns < COLUMNS || stdout.rows < ROWS
        ? `\x1b[2JPlease enlarge this terminal to ${COLUMNS} columns and ${ROWS} rows. Q quits.`
        : `${render(await board.picture())}${hints}\x1b[J`;
    if (screen !== shown) stdout.write(`\x1b[H${screen}`);
    shown = screen;
    await (typed.length > 0 ? board.press(typed.splice(0, 1), FRAME_MS) : sleep(FRAME_MS));
  }
} finally {
  stdout.write("\x1b[?25h\x1b[?1049l");
  stdin.setRawMode(false).pause();
  await board.stop();
}
