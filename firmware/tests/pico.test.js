// Booting, the buttons, loose wires and crashes, on the emulated Pico.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ENDLESS_PUSH, Image } from "../emulators/image.js";
import { Pico } from "../emulators/pico.js";
import { assertSame, same, screenshot } from "./simulator.js";

const SEED = 7;
const RAM_TO_SPARE = 0x20030000;

const after = (name, keys) => screenshot(name, keys, ["--seed", `${SEED}`]);

/** In Life, paused, each press of Right is one tick, so the screen counts the presses. */
function pausedLife() {
  const board = new Pico("pico-oled", { seed: SEED }).boot();
  board.press(["a"]);
  return board;
}

async function assertTicks(board, ticks, what) {
  board.run(200);
  assertSame(board.picture(), await after("pico-oled", ["a", ...Array(ticks).fill("right")]), what);
}

function hold(board, button, milliseconds) {
  board.set(button, true);
  board.run(milliseconds);
  board.set(button, false);
}

for (const [name, symbol] of [
  ["pico-oled", "BOOT2"],
  ["pico2-oled", "IMAGE_DEF"],
]) {
  test(`${name}: the boot ROM starts the image, unless its ${symbol} is spoilt`, () => {
    const reachesImage = (damage) => {
      const image = new Image(name);
      image.flash[image.address(symbol) - image.origin] ^= damage;
      const board = new Pico(name, { image });
      const entry = image.address("Reset");
      let reached = false;
      board.onInstruction = (address) => (reached ||= address === entry);
      for (let time = 0; time < 20 && !reached && !board.isInBootLoader; time++) board.run(1);
      assert(reached || symbol === "BOOT2" || board.processor.isInBootDrive);
      return reached;
    };
    assert.deepEqual([0, 1].map(reachesImage), [true, false]);
  });
}

test("a Pico 2 sets its stack's limit", () => {
  const { processor, image } = new Pico("pico2-oled").boot();
  assert.equal(processor.core.regs.msplim, image.stack.address);
});

test("a bouncing contact is one press, and a glitch is none", async () => {
  const board = pausedLife();
  const bounce = () => {
    for (const milliseconds of [0.5, 1.5, 3, 1]) {
      hold(board, "right", milliseconds);
      board.run(milliseconds);
    }
  };
  bounce();
  await assertTicks(board, 0, "a glitch");
  bounce();
  hold(board, "right", 60);
  bounce();
  await assertTicks(board, 1, "a bouncing press");
});

test("a held direction repeats after 400 ms, every 100 ms", async () => {
  const board = pausedLife();
  hold(board, "right", 380);
  await assertTicks(board, 1, "a long press");
  hold(board, "right", 750);
  await assertTicks(board, 1 + 5, "a held direction");
});

test("A and B do not repeat", async () => {
  const board = new Pico("pico-oled", { seed: SEED }).boot();
  for (const button of ["a", "b"]) {
    hold(board, button, 650);
    board.run(200);
  }
  assertSame(board.picture(), await after("pico-oled", ["a", "b"]), "held A and B");
});

test("presses that come faster than frames are all played", async () => {
  const board = pausedLife();
  for (let press = 0; press < 6; press++) {
    hold(board, "right", 10);
    board.run(10);
  }
  await assertTicks(board, 6, "quick presses");
});

test("pressing the joystick in is A", async () => {
  const board = new Pico("pico-lcd", { seed: SEED }).boot();
  board.press(["centre"]);
  assertSame(board.picture(), await after("pico-lcd", ["a"]), "the joystick's centre");
});

for (const name of ["pico-lcd", "pico-oled"]) {
  test(`${name}: a still screen sends nothing, and the processor sleeps`, () => {
    const board = new Pico(name, { seed: SEED }).boot();
    for (const keys of [[], ["a"], ["b", "a", "down", "down", "a", "left"]]) {
      board.press(keys);
      board.run(2500); // The game is saved meanwhile.
      const [bytes, awake] = [board.panel.bytes, board.awake];
      board.run(2000);
      assert.equal(board.panel.bytes, bytes);
      assert(board.awake - awake < 0.01 * 2e9, `awake for ${board.awake - awake} ns`);
    }
  });
}

test("the LED blinks until an OLED answers, at either address", async () => {
  const board = new Pico("pico-oled", { seed: SEED });
  let changes = 0;
  board.chip.gpio[25].addListener(() => changes++);
  board.panel.address = null;
  board.run(2500);
  assert(changes >= 8, `${changes} changes`);
  board.panel.address = 0x3d;
  board.run(400);
  assertSame(board.picture(), await after("pico-oled", []), "a late OLED");
  assert(!board.chip.gpio[25].outputValue, "the LED is off");
});

test("what a loose wire kept from the OLED is sent again", async () => {
  const board = pausedLife();
  board.panel.address = null;
  board.press(["right"]);
  board.panel.address = 0x3c;
  board.run(300);
  await assertTicks(board, 1, "a loose wire");
});

test("an OLED that lost its power is set up again", async () => {
  const board = pausedLife();
  board.panel.losePower();
  board.press(["right"]);
  board.panel.address = 0x3c;
  board.run(300);
  await assertTicks(board, 1, "a loose power wire");
  assert(!board.panel.showedNoise);
});

test("an LCD that was awake is set up again after a crash", () => {
  const board = new Pico("pico-ili9341").boot();
  const menu = board.picture();
  board.processor.fault();
  board.chip.core.waiting = false;
  assert(!same(board.boot().picture(), menu) && board.panel.light === "full");
  board.press(["down"], 500);
  assertSame(board.picture(), menu, "the restart");
});

const CRASHES = {
  "a panic": {
    note: /^Crashed: panic at src\/faulty.rs:42: index out of bounds: the len is 3 but the index is 9/,
    // Calls what a failed `slice[9]` calls, with a `Location` made in spare RAM.
    cause({ chip, image }) {
      const file = "src/faulty.rs";
      const words = [RAM_TO_SPARE + 16, file.length, 42, 1];
      words.forEach((word, index) => chip.writeUint32(RAM_TO_SPARE + 4 * index, word));
      Buffer.from(file).forEach((byte, index) => chip.writeUint8(words[0] + index, byte));
      chip.core.registers.set([9, 3, RAM_TO_SPARE]);
      chip.core.PC = image.address("panic_bounds_check", "core");
    },
  },
  "a hard fault": {
    note: /^Crashed: hard fault at 0x10001234/,
    cause(board) {
      board.chip.core.PC = 0x10001234;
      board.processor.fault();
    },
  },
  "a stack overflow": {
    note: /^Crashed: stack overflow/,
    cause({ chip }) {
      ENDLESS_PUSH.forEach((byte, index) => chip.writeUint8(RAM_TO_SPARE + index, byte));
      chip.core.PC = RAM_TO_SPARE;
    },
  },
  "a push of nine registers with room for eight": {
    note: /^Crashed: stack overflow/,
    cause(board) {
      board.chip.core.SP = board.image.stack.address + 8 * 4;
      board.processor.fault();
    },
  },
};

for (const [crash, { note, cause }] of Object.entries(CRASHES)) {
  test(`${crash} is told on the screen and the port, until a button restarts the app`, async () => {
    const board = pausedLife();
    const life = board.picture();
    const menu = await after("pico-oled", []);
    let serial = "";
    board.onSerial = (bytes) => (serial += bytes);
    cause(board);
    board.chip.core.waiting = false;
    board.run(2500);
    assert.match(serial, note);
    const message = board.picture();
    assert(!same(message, life) && !same(message, menu) && message.data.includes(0));
    assert(message.data.some((level, index) => index % 4 === 0 && level === 255));
    board.press(["down"]);
    assertSame(board.picture(), menu, `the restart after ${crash}`);
  });
}
