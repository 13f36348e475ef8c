import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ask, startHost, until } from "../../host/tests/harness/host.js";
import { roomWithFriend } from "../../host/tests/link/board.js";
import { folder, GUN, screenshot, start } from "./simulator.js";

const SAVE = new URL("fixtures/save-1.json", import.meta.url);
const SMALL = ["--display", "160x128", "--seed", "7"];

const same = (a, b) => a.data.equals(b.data);

function file(name, text) {
  const path = join(folder(), name);
  writeFileSync(path, text);
  return path;
}

test("a screenshot is the display's own pixels", async () => {
  for (const [display, width, height, step] of [
    ["128x64", 128, 64, 255],
    ["128x64-grey", 128, 64, 17],
    ["160x128", 160, 128],
    ["240x240", 240, 240],
    ["320x240", 320, 240],
    ["296x128-mono", 296, 128, 255],
    ["256X64-Gray", 256, 64, 17],
    ["240x135-rgb", 240, 135],
    ["all", 584, 392],
    ["desktop", 960, 640],
    ["641x479", 641, 479],
    ["1x1", 1, 1],
  ]) {
    const picture = await screenshot(["2048", "--display", display]);
    assert.deepEqual([picture.width, picture.height], [width, height]);
    assert.ok(new Set(picture.data).size > 1, display);
    if (step) assert.ok(picture.data.every((byte) => byte % step === 0));
  }
});

test("the picture follows from the seed and the keys, not from when they are pressed", async () => {
  const play = (keys, options = SMALL) => screenshot(["2048", ...options, "--keys", keys]);
  const picture = await play("left,up,right");
  assert.ok(same(picture, await play("wait:77,left,up,wait:5000,right,wait:2000")));
  assert.ok(!same(picture, await play("left,up")));
  assert.ok(!same(picture, await play("left,up,right", [...SMALL.slice(0, -1), "8"])));
});

test("autoplay does not stop the virtual clock", async () => {
  const play = (ms) => screenshot(["2048", ...SMALL, "--keys", `b,down,a,wait:${ms}`]);
  assert.ok(!same(await play(1000), await play(3000)));
});

test("a screenshot neither reads the save nor writes one", async () => {
  const data = folder();
  const saves = join(data, "pocketgrid");
  mkdirSync(saves);
  copyFileSync(SAVE, join(saves, "simulator.json"));
  const args = ["2048", ...SMALL, "--keys", "left,up"];
  assert.ok(same(await screenshot(args, { XDG_DATA_HOME: data }), await screenshot(args)));
  assert.deepEqual(readdirSync(saves), ["simulator.json"]);
  assert.deepEqual(readFileSync(join(saves, "simulator.json")), readFileSync(SAVE));
});

test("a pattern runs, whatever its size and lattice", async () => {
  const wide = file("wide.rle", "x = 5000, y = 1\n5000o!");
  const triangles = file("triangles.rle", "x = 4, y = 2, rule = B3/S23L\n4o$2obo!");
  const bounded = file("bounded.rle", "x = 3, y = 1, rule = B3/S23:T5,5\n3o!");
  for (const pattern of [GUN, wide, triangles, bounded]) {
    const display = pattern === wide ? [] : SMALL;
    const after = (ms) => screenshot([...display, "--pattern", pattern, "--keys", `wait:${ms}`]);
    assert.ok(!same(await after(0), await after(500)), pattern);
  }
});

test("a file that is only named opens paused", async () => {
  const after = (keys) => screenshot([GUN, ...SMALL, "--keys", keys]);
  assert.ok(same(await after("wait:0"), await after("wait:500")));
  assert.ok(
    same(
      await after("a,wait:500"),
      await screenshot(["--pattern", GUN, ...SMALL, "--keys", "wait:500"]),
    ),
  );
});

test("after a small pattern, a new soup fills the display again", async () => {
  const small = file("small.rle", "x = 3, y = 1, rule = B3/S23:T5,5\n3o!");
  const fill = [...SMALL, "--keys", "b,down,a"];
  assert.ok(same(await screenshot([small, ...fill]), await screenshot(["life", ...fill])));
});

test("--join plays in a room, and leaves it", async (t) => {
  const host = await startHost({ args: ["--grace", "600"] });
  t.after(() => host.stop());
  const friend = await roomWithFriend(host);
  const join = [...SMALL, "--join", `${host.url}/?game=${friend.room}`];

  const played = await screenshot([...join, "--keys", "left,right,down"]);
  await until(() => friend.state.moves === 2 && friend.state.players === 1);
  assert.deepEqual(friend.state.last, { direction: "down", player: 2 });
  assert.ok(same(played, await screenshot(join)));
  await ask(friend.socket, "chat", { text: "Well played" });
  assert.ok(!same(played, await screenshot(join)));

  await ask(friend.socket, "leave");
  const ended = await start([...join, "--screenshot", file("shot.png", "")]).exit();
  assert.equal(ended.status, 1);
  assert.match(ended.stderr, /that game has ended/);
});

test("with --join, a game of Life that is named still opens", async (t) => {
  const host = await startHost();
  t.after(() => host.stop());
  const { room } = await roomWithFriend(host);
  const joined = await screenshot(["life", ...SMALL, "--join", `${host.url}/?game=${room}`]);
  assert.ok(same(joined, await screenshot(["life", ...SMALL])));
});

test("bad input and bad usage name their cause", async () => {
  const shot = ["--screenshot", join(folder(), "shot.png")];
  for (const [args, status, cause] of [
    [[], 1, /no display.*--screenshot/],
    [["--pattern", "missing.rle", ...shot], 1, /missing\.rle/],
    [["--pattern", file("bad.rle", "x = 3, y = 1\n3o?!"), ...shot], 1, /bad\.rle.*line 2/],
    [
      ["--pattern", file("vast.rle", `x=1,y=1,rule=B3/S23:T999999,999999\no!`), ...shot],
      1,
      /limit/,
    ],
    [["trilife", "--pattern", GUN, ...shot], 1, /is a Life pattern/],
    [[...SMALL, "--screenshot", join(folder(), "no/shot.png")], 1, /cannot write .*no\/shot/],
    [["--keys", "up,jump"], 2, /'jump' is not one of/],
    [["missing.rle", ...shot], 1, /missing\.rle/],
    [["--display", "oled"], 2, /128x64-grey/],
    [["--display", "640x0"], 2, /sides of 1 to 4096/],
    [["--display", "640x480-red"], 2, /WxH-mono, WxH-grey or WxH-rgb/],
    [["--display", "128x64"], 1, /no display.*--screenshot/],
    [[GUN, "--display", "128x64-grey", ...shot], 1, /takes no patterns/],
    [["--scale", "2"], 2, /needs a board's display/],
    [[...SMALL, "--scale", "0"], 2, /1\.\.=64/],
    [[...SMALL, "--scale", "64", ...shot], 1, /limit is 8192/],
    [[file("wide.rle", "900o199$o!"), ...SMALL, ...shot], 1, /900x200 cells.* room for.*desktop/],
    [[file("r.rle", "x=3,y=1,rule=B2-a/S12\n3o!"), ...SMALL, ...shot], 1, /cannot run B2-a/],
    [["--display", "all", "--join", "http://127.0.0.1:1/?game=abcdefgh"], 2, /one display/],
    [["--join", "http://127.0.0.1:1/"], 2, /names no room/],
    [["chess"], 2, /life, trilife, 2048/],
  ]) {
    const outcome = await start(args).exit();
    assert.match(outcome.stderr, cause);
    assert.deepEqual([outcome.status, outcome.stdout], [status, ""]);
  }
});

test("it describes itself", async () => {
  for (const [args, text] of [
    [["--version"], /^pocketgrid-sim \d+\.\d+\.\d+\n$/],
    [["--help"], /Controls:.*Examples:/s],
    [["completions", "bash"], /128x64-grey/],
  ]) {
    assert.match((await start(args).exit()).stdout, text);
  }
});
