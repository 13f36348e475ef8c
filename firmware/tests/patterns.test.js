// `pocketgrid bridge --pattern`, to emulated boards.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { BINARY, until } from "../../host/tests/harness/host.js";
import { plugIn, temporaryFolder } from "./boards.js";
import { same, screenshot } from "./simulator.js";

/** Each has several pieces. The triangles' corner points down, as in every file. */
const LIFE = "x = 60, y = 40, rule = B36/S23:T60,40\nbo$2bo$3o20$30b3o17$57b3o!\n";
const TRILIFE = "x = 48, y = 30, rule = B4/S456L:P48,30\n3o$b4o14$20b5o14$44b3o!\n";
const GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n";

function fileWith(t, text) {
  const file = join(temporaryFolder(t), "pattern.rle");
  writeFileSync(file, text);
  return file;
}

function send(device, file) {
  return new Promise((resolve) => {
    execFile(BINARY, ["bridge", device, "--pattern", file], (error, _, said) =>
      resolve({ status: error?.code ?? 0, said }),
    );
  });
}

describe("pocketgrid bridge --pattern", { concurrency: true }, () => {
  for (const name of ["pico-oled", "riscv"]) {
    test(`${name} opens what fits, and keeps its screen otherwise`, async (t) => {
      const { board, device } = await plugIn(t, name, { seed: 1 });
      let expected;
      for (const text of [LIFE, TRILIFE]) {
        const file = fileWith(t, text);
        const { status, said } = await send(device, file);
        assert.equal(status, 0, said);
        assert.match(said, /pattern\.rle is on the board's screen/);
        expected = await screenshot(name, [], [file]);
        await until(async () => same(await board.picture(), expected), `${name} to show ${text}`);
      }

      const { status, said } = await send(device, fileWith(t, "x = 900, y = 200\n900o199$o!\n"));
      assert.equal(status, 1);
      assert.match(said, /does not fit: it is 900x200 cells, and the board has room for \d+x\d+/);
      assert(same(await board.picture(), expected));

      assert.equal((await send(device, fileWith(t, GLIDER))).status, 0);
      await until(async () => !same(await board.picture(), expected), "the glider");
    });
  }

  test("a board that takes no patterns is none the worse, and the bridge says so", async (t) => {
    const { board, device } = await plugIn(t, "qemu", { seed: 1 });
    const menu = await board.picture();
    const { status, said } = await send(device, fileWith(t, GLIDER));
    assert.equal(status, 1);
    assert.match(said, /does not take the pattern/);
    assert(same(await board.picture(), menu));
  });

  test("a file that no board could run is refused without waiting for one", async (t) => {
    const absent = join(temporaryFolder(t), "absent");
    for (const [text, cause] of [
      ["x = 3, y = 1, rule = B2-a/S12\n3o!\n", /a board cannot run B2-a\/S12/],
      ["x = 0, y = 0\n!\n", /has no live cells/],
      ["x = 3, y = 1\n3q?!\n", /pattern\.rle/],
    ]) {
      const { status, said } = await send(absent, fileWith(t, text));
      assert.equal(status, 1);
      assert.match(said, cause);
    }
  });
});
