// Plays a board's window, and compares what is on the screen with what --screenshot gives.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { ask, startHost, until } from "../../host/tests/harness/host.js";
import { cpuSeconds } from "../../host/tests/harness/usage.js";
import { roomWithFriend } from "../../host/tests/link/board.js";
import { startRedis } from "../../host/tests/rooms/stores.js";
import { folder, GUN, screenshot, startDesktop } from "./simulator.js";

const SCALE = 4;
const SMALL = ["--display", "160x128", "--scale", `${SCALE}`, "--seed", "7"];

let desktop;
before(async () => (desktop = await startDesktop()));
after(() => desktop.stop());

/** Waits for the window to show what these arguments and keys lead to. */
async function shows(window, args, keys) {
  const { data } = await screenshot([...args, "--keys", keys]);
  await until(() => window.pixels().equals(data), `the picture after "${keys}"`);
}

/** Waits for the window to differ from `before`, and returns what it shows then. */
function changes(window, before) {
  return until(() => [window.pixels()].find((pixels) => !pixels.equals(before)), "a change");
}

const hover = (window, x, y) => window.moveMouse(x * SCALE, y * SCALE);

function dataWith(save) {
  const data = folder();
  const file = join(data, "pocketgrid", "simulator.json");
  mkdirSync(join(data, "pocketgrid"));
  if (save) writeFileSync(file, save);
  return { data, file };
}

/** The exact pixels as a panel shows them at `SCALE`: in its colours, with lines between. */
function magnified({ width, height, data }, paint) {
  const pixels = [];
  for (let y = 0; y < height * SCALE - 1; y++) {
    for (let x = 0; x < width * SCALE - 1; x++) {
      const at = 4 * (Math.floor(y / SCALE) * width + Math.floor(x / SCALE));
      const isLine = (x + 1) % SCALE === 0 || (y + 1) % SCALE === 0;
      pixels.push(...paint(isLine ? [0, 0, 0] : data.subarray(at, at + 3)), 255);
    }
  }
  return Buffer.from(pixels);
}

for (const [display, paint] of [
  ["240x135-rgb", (color) => color],
  ["128x64", ([isLit]) => (isLit ? [0, 210, 255] : [0, 20, 40])],
]) {
  test(`all three games are played on ${display}`, async (t) => {
    const args = ["--display", display, "--seed", "7"];
    const window = await desktop.open(t, [...args, "--scale", `${SCALE}`]);
    const KEYS = { a: "Return", b: "Escape", up: "Up", down: "Down", left: "Left", right: "Right" };
    const [pressed, pictures] = [[], []];
    for (const keys of [
      "a,right,right,left,a,up,a,b", // Life: two ticks, then two cells.
      "b,a,down,a,right,left,a,b", // Trilife: a tick, then a cell.
      "b,a,down,a,left,up,right,down,a", // 2048: four moves, one undone.
    ]) {
      await window.xdotool("key", ...keys.split(",").map((key) => KEYS[key]));
      pressed.push(keys);
      const picture = magnified(await screenshot([...args, "--keys", pressed.join()]), paint);
      await until(() => window.pixels().equals(picture), `the picture after "${keys}"`);
      assert.ok(!pictures.some((earlier) => earlier.equals(picture)));
      pictures.push(picture);
    }
    // Back in Life, the field runs by itself.
    await window.xdotool("key", "Escape", "Return", "Up", "Up", "Return");
    await shows(window, [...args, "--scale", `${SCALE}`], `${pressed},b,a,up,up,a`);
    await window.xdotool("key", "Return");
    for (let tick = 0; tick < 3; tick++) await changes(window, window.pixels());
    assert.equal(await window.quit(), "");
  });
}

test("all displays take the same keys, and a touch goes to the one under it", async (t) => {
  const args = ["2048", "--display", "all", "--scale", "2", "--seed", "7"];
  const window = await desktop.open(t, args);
  await window.xdotool("key", "Left", "Up");
  await shows(window, args, "left,up");

  const wide = { x: 512, y: 288, width: 320, height: 240, scale: 2 };
  const pico = { x: 16, y: 288, width: 240, height: 240, scale: 2 };
  await window.moveMouse(wide.x + 200, wide.y + 150);
  await window.xdotool("mousedown", 1, "mousemove_relative", 0, 200, "mouseup", 1);
  for (const [area, keys] of [
    [wide, "left,up,down"],
    [pico, "left,up"],
  ]) {
    const display = `${area.width}x${area.height}`;
    const { data } = await screenshot([
      "2048",
      "--display",
      display,
      "--seed",
      "7",
      "--keys",
      keys,
    ]);
    await until(() => window.pixels(area).equals(data), `${display} after "${keys}"`);
  }
});

test("a file and a drawing on it are back after a signal and another display", async (t) => {
  const [data, keys] = [folder(), "left,a,up,a,b"];
  let window = await desktop.open(t, [GUN, ...SMALL, "--keys", keys], data);
  await shows(window, [GUN, ...SMALL], keys);
  window.child.kill("SIGTERM");
  assert.equal((await window.exit()).status, 0);
  window = await desktop.open(t, ["life", "--display", "128x64", "--keys", "left,a"], data);
  await window.quit();
  await shows(await desktop.open(t, ["life", ...SMALL], data), [GUN, ...SMALL], keys);
});

test("Undo reaches a drawing that a file replaced, after a restart", async (t) => {
  const [data, life, keys] = [folder(), ["life", ...SMALL], "left,a,up,a,b"];
  let window = await desktop.open(t, [...life, "--keys", keys], data);
  await shows(window, life, keys);
  await window.quit();
  await (await desktop.open(t, [GUN, ...SMALL], data)).quit();
  window = await desktop.open(t, [...life, "--keys", `b,${"down,".repeat(7)}a`], data);
  await shows(window, life, keys);
});

test("a board that cannot save says so before it quits", async (t) => {
  const [data, args] = [folder(), ["life", ...SMALL]];
  const window = await desktop.open(t, args, data);
  rmSync(join(data, "pocketgrid/windows"), { recursive: true });
  await window.xdotool("key", "Right");
  await shows(window, args, "right");
  const field = window.pixels();
  await window.xdotool("key", "ctrl+q");
  await changes(window, field);
  await window.xdotool("key", "Right");
  await shows(window, args, "right");
  await window.xdotool("key", "ctrl+q");
  await changes(window, field);
  assert.match(await window.quit(), /not being saved: cannot write .*app\.json/);
});

test("every key works, Escape does not quit, and a key with Ctrl is no button", async (t) => {
  const window = await desktop.open(t, SMALL);
  await shows(window, SMALL, "");
  await window.xdotool("key", "ctrl+s", "super+d", "Down", "s", "Return");
  await shows(window, SMALL, "down,down,a");

  await window.xdotool("key", "Left", "Up", "Right", "a", "w", "d", "s", "space", "Escape");
  const keys = "down,down,a,left,up,right,left,up,right,down,a,b";
  await shows(window, SMALL, keys);
  await window.xdotool("key", "BackSpace");
  await shows(window, SMALL, `${keys},b`);
  assert.equal(await window.quit(), "");
});

test("the mouse swipes tiles", async (t) => {
  const args = ["2048", ...SMALL];
  const window = await desktop.open(t, args);
  await hover(window, 60, 40);
  await window.xdotool("mousedown", 1);
  await hover(window, 60, 90);
  await window.xdotool("mouseup", 1);
  await shows(window, args, "down");
});

test("the mouse opens a game, and draws on a board's display", async (t) => {
  const window = await desktop.open(t, SMALL);
  await hover(window, 80, 30);
  await window.xdotool("click", 1);
  await shows(window, SMALL, "a");

  const soup = window.pixels();
  await hover(window, 81, 65);
  await window.xdotool("click", 1);
  await changes(window, soup);
  await window.xdotool("click", 1);
  await shows(window, SMALL, "a");
});

test("a still window sleeps", async (t) => {
  const window = await desktop.open(t, SMALL);
  await shows(window, SMALL, "");
  // Startup may still be winding down, so wait for a second that costs next to nothing.
  await until(async () => {
    const before = cpuSeconds(window.child.pid);
    await sleep(1000);
    return cpuSeconds(window.child.pid) - before < 0.025;
  }, "a quiet second");
});

test("the window is drawn again after it was hidden", async (t) => {
  const window = await desktop.open(t, SMALL);
  await shows(window, SMALL, "");
  await window.xdotool("windowunmap", "--sync", window.id);
  await window.xdotool("windowmap", "--sync", window.id);
  await shows(window, SMALL, "");
});

test("the game and the best score survive a quit and a kill", async (t) => {
  const { data, file } = dataWith();
  const args = ["2048", ...SMALL];
  const keys = "left,up,left,up,right,up";
  let window = await desktop.open(t, [...args, "--keys", keys], data);
  await shows(window, args, keys);
  await window.quit();
  assert.ok(JSON.parse(readFileSync(file)).best > 0);

  window = await desktop.open(t, [...args.slice(0, -1), "99"], data);
  await shows(window, args, keys);
  const saved = readFileSync(file);
  await window.xdotool("key", "Down");
  await until(() => !readFileSync(file).equals(saved), "the save");
  window.child.kill("SIGKILL");
  await window.exit();

  await shows(await desktop.open(t, args, data), args, `${keys},down`);
});

test("a save from a newer release is left as it is", async (t) => {
  const { data, file } = dataWith('{"version":2}');
  const args = ["2048", ...SMALL];
  const window = await desktop.open(t, [...args, "--keys", "down"], data);
  await shows(window, args, "down");
  assert.match(await window.quit(), /will not be saved: .* newer release/);
  assert.equal(readFileSync(file, "utf8"), '{"version":2}');
});

test("a seat in a room outlives its host, and a key pressed meanwhile is played", async (t) => {
  const options = { args: ["--grace", "600"], store: join(folder(), "rooms.redb") };
  let host = await startHost(options);
  t.after(() => host.stop());
  const friend = await roomWithFriend(host);
  const link = `${host.url}/?game=${friend.room}`;
  const window = await desktop.open(t, [...SMALL, "--join", link, "--keys", "right"]);
  await until(() => friend.state.moves === 1);

  await host.stop("SIGKILL");
  await until(() => /waiting for/.test(window.output.stderr));
  await window.xdotool("key", "Down");
  host = await startHost({ ...options, port: host.port });
  const socket = await host.connect("/2048");
  const look = async () => (await ask(socket, "join", { room: friend.room })).state;
  await until(async () => (await look()).moves === 2);
  assert.deepEqual((await look()).last, { direction: "down", player: 2 });

  await window.quit();
  await until(async () => !(await look()).roster.some(({ name }) => name === "Simulator"));
});

test("keys pressed while the host's store is down are played once it is back", async (t) => {
  const redis = await startRedis(t);
  const host = await startHost({ args: ["--grace", "600"], store: redis.url });
  t.after(() => host.stop());
  const friend = await roomWithFriend(host);
  const link = `${host.url}/?game=${friend.room}`;
  const window = await desktop.open(t, [...SMALL, "--join", link, "--keys", "right"]);
  await until(() => friend.state.moves === 1);

  await redis.kill();
  await window.xdotool("key", "Down", "Left");
  await until(async () => !(await fetch(`${host.url}/healthz`)).ok);
  await redis.start();
  const look = async () => (await ask(friend.socket, "join", { room: friend.room })).state;
  const state = await until(async () => [await look()].find((state) => state?.moves >= 3));
  assert.deepEqual([state.moves, state.last], [3, { direction: "left", player: 2 }]);
});
