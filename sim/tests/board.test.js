// Plays a board's window, and compares what is on the screen with what --screenshot gives.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { ask, startHost, until } from "../../host/tests/harness/host.js";
import { cpuSeconds } from "../../host/tests/harness/usage.js";
import { roomWithFriend } from "../../host/tests/link/board.js";
import { startRedis } from "../../host/tests/rooms/stores.js";
import { folder, screenshot, startDesktop } from "./simulator.js";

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
