// What only QEMU emulates: a real bus fault, and a real reset.

import assert from "node:assert/strict";
import { openSync } from "node:fs";
import { test } from "node:test";
import { ReadStream } from "node:tty";
import { until } from "../../host/tests/harness/host.js";
import { ENDLESS_PUSH, Image } from "../emulators/image.js";
import { Qemu } from "../emulators/qemu.js";
import { assertSame, same } from "./simulator.js";

/** Code that writes the word below the stack, and returns. */
const WRITE_BELOW = Buffer.from("01235b07043b18607047", "hex");

for (const [crash, code, told] of [
  ["a stack overflow", ENDLESS_PUSH, "stack overflow\r\n"],
  ["one write below the stack", WRITE_BELOW, "hard fault"],
]) {
  test(`${crash} is told on the screen and the UART, until a key restarts the app`, async (t) => {
    const image = new Image("qemu");
    const kernels = image.symbols.filter(({ name }) => /rowwise.*4feed/.test(name));
    assert(kernels.length > 0);
    for (const { address } of kernels) code.copy(image.flash, address);
    const board = new Qemu("qemu", { image, seed: 1 });
    t.after(() => board.stop());
    await board.boot();
    let heard = "";
    const port = new ReadStream(openSync(await board.serialPath(), "r+"));
    port.on("data", (bytes) => (heard += bytes)).on("error", () => {});
    t.after(() => port.destroy());

    const menu = await board.picture();
    await board.press(["a"]);
    const life = await board.picture();
    await board.press(["right"]);
    await until(() => heard.includes(`Crashed: ${told}`), "the note");
    const note = await board.picture();
    assert(!same(note, menu) && !same(note, life));
    await board.press(["down"]);
    assertSame(await board.picture(), menu, "the restart");
  });
}
