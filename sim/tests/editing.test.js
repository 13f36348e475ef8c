// Works on a pattern in the real window: drawing, running, files and the clipboard.

import assert from "node:assert/strict";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { until } from "../../host/tests/harness/host.js";
import { folder, GUN, startDesktop } from "./simulator.js";

const GLIDER = "bo$2bo$3o!";
/** The bar's height, and the top of the field under the app's header. */
const [BAR, HEADER] = [36, 48];
const PANEL = 0x1a1f30;
const WARNING = 0xff7085;

let desktop;
before(async () => (desktop = await startDesktop()));
after(() => desktop.stop());

const colour = (pixels, index = 0) => pixels.readUInt32BE(4 * index) >>> 8;

/** A dialog dims the bar. */
const hasDialog = (window) =>
  colour(window.pixels({ x: 2, y: window.box.height - 2, width: 1, height: 1 })) !== PANEL;

function hasWarning(window) {
  const pixels = window.pixels();
  return Array.from({ length: pixels.length / 4 }).some((_, at) => colour(pixels, at) === WARNING);
}

/** Opens a prompt by `key`, and types `text` and Enter. */
async function answer(window, key, text) {
  await until(() => !hasDialog(window), "the last dialog to close");
  await window.xdotool("key", key);
  await until(() => hasDialog(window), "a dialog");
  await window.xdotool("key", "ctrl+a", "type", "--delay", 1, "--", text);
  await window.xdotool("key", "Return");
}

/** The field, as Ctrl+S writes it. */
async function saved(window, name = "field.rle") {
  const path = join(folder(), name);
  await answer(window, "ctrl+s", path);
  await until(async () => (await window.title()) === `${name} - Pocketgrid` && existsSync(path));
  const text = readFileSync(path, "utf8");
  const cells = text.replace(/^[#x].*$|\n/gm, "");
  const population = [...cells.matchAll(/(\d*)o/g)].reduce((sum, [, n]) => sum + Number(n || 1), 0);
  const tick = Number(text.match(/Gen=(\d+)/)?.[1] ?? 0);
  return { path, text, cells, population, tick, rule: text.match(/rule = (.*)/)[1] };
}

/** The box around the live cells on the screen. */
function lit(window, density = 1) {
  const [y, { width }] = [HEADER * density, window.box];
  const pixels = window.pixels({ y, height: window.box.height - y - BAR * density });
  const box = { left: Infinity, top: Infinity, right: -1, bottom: -1 };
  for (let at = 0; at < pixels.length / 4; at++) {
    if (colour(pixels, at) !== 0x52ddb8) continue;
    const [column, row] = [at % width, y + Math.floor(at / width)];
    [box.left, box.right] = [Math.min(box.left, column), Math.max(box.right, column + 1)];
    [box.top, box.bottom] = [Math.min(box.top, row), Math.max(box.bottom, row + 1)];
  }
  return box.right > 0 && { ...box, width: box.right - box.left };
}

async function drag(window, button, [from, to], held) {
  await window.moveMouse(...from);
  await window.xdotool(...(held ? ["keydown", held] : []), "mousedown", button);
  await window.moveMouse(...to);
  await window.xdotool("mouseup", button, ...(held ? ["keyup", held] : []));
}

async function openGun(t, data) {
  const window = await desktop.open(t, [GUN], data);
  await until(async () => (await window.title()) === "gun.rle - Pocketgrid");
  return window;
}

test("a drawing is run, reset, undone, saved, kept and opened again", async (t) => {
  const data = folder();
  let window = await desktop.open(t, ["life"], data);
  await window.xdotool("key", "ctrl+n");
  await drag(window, 1, [
    [400, 300],
    [520, 300],
  ]);
  const row = await saved(window);
  assert.match(row.cells, /^\d+o!$/);

  await drag(window, 1, [
    [450, 400],
    [450, 460],
  ]);
  const drawing = await saved(window);
  assert.ok(drawing.population > row.population);
  await window.xdotool("key", "ctrl+z");
  assert.equal((await saved(window)).text, row.text);
  await window.xdotool("key", "ctrl+y");

  const still = window.pixels({ y: HEADER, height: 500 });
  await window.xdotool("key", "Return");
  await until(() => !window.pixels({ y: HEADER, height: 500 }).equals(still), "a tick");
  const run = await saved(window);
  assert.ok(run.tick > 0);
  await window.resize(700, 560);
  assert.equal(await window.quit(), "");

  window = await desktop.open(t, ["life"], data);
  await until(async () => (await window.title()) === "field.rle - Pocketgrid");
  assert.equal((await saved(window)).text, run.text);
  await window.xdotool("key", "ctrl+r");
  assert.equal((await saved(window)).text, drawing.text);
  await answer(window, "ctrl+o", row.path);
  await until(() => lit(window).bottom < 400, "the row alone");
  assert.equal((await saved(window)).text, row.text);
});

test("a drawing survives a kill", async (t) => {
  const data = folder();
  let window = await desktop.open(t, ["life"], data);
  await desktop.copy(t, GLIDER);
  await window.xdotool("key", "ctrl+v");
  // The index counts its moments in its fourth byte: the soup, and the paste.
  const kept = join(data, "pocketgrid/windows/desktop/life-history.json");
  await until(() => existsSync(kept) && JSON.parse(readFileSync(kept)).index[3] === 2, "the save");
  window.child.kill("SIGKILL");
  await window.exit();
  window = await desktop.open(t, ["life"], data);
  assert.equal((await saved(window)).cells, GLIDER);
});

test("each drawing is reached by Undo or in replaced/, after any keys and restarts", async (t) => {
  const keys = ["ctrl+n", "period", "ctrl+r", "ctrl+z", "ctrl+z", "ctrl+y", "ctrl+a Delete"];
  keys.push("Escape Down Return", "Return Return");
  const [data, drawn] = [folder(), ["13o!", "15o!", "17o!", "19o!"]];
  let state = 5;
  const pick = () => keys[(state = (state * 48271) % 0x7fffffff) % keys.length].split(" ");
  for (const drawing of drawn) {
    const window = await desktop.open(t, ["life"], data);
    await desktop.copy(t, drawing);
    await window.xdotool("key", "ctrl+n", "ctrl+v", ...[1, 2, 3, 4].flatMap(pick));
    await window.quit();
  }
  await (await openGun(t, data)).quit();

  const [window, found] = [await desktop.open(t, ["life"], data), new Set()];
  for (let step = 0; step < 20; step++) {
    found.add((await saved(window, `${step}.rle`)).cells);
    await window.xdotool("key", "ctrl+z");
  }
  await window.quit();
  const shelf = join(data, "pocketgrid/replaced");
  for (const name of readdirSync(shelf)) {
    const opened = await desktop.open(t, [join(shelf, name)]);
    await until(async () => (await opened.title()).startsWith(name));
    found.add((await saved(opened)).cells);
    await opened.quit();
  }
  assert.deepEqual(
    drawn.filter((drawing) => !found.has(drawing)),
    [],
  );
});

test("the rule's prompt shows the grid, and deleting that gives the plane", async (t) => {
  const window = await desktop.open(t, ["life"]);
  await window.xdotool("key", "ctrl+l");
  await until(() => hasDialog(window), "the prompt");
  await window.xdotool("key", "Return");
  assert.match((await saved(window)).rule, /^B3\/S23:T\d+,\d+$/);
  await answer(window, "ctrl+l", "B3/S23");
  assert.equal((await saved(window)).rule, "B3/S23");
});

test("all that was cut can be turned before it is pasted", async (t) => {
  const window = await openGun(t);
  await window.xdotool("key", "ctrl+a", "ctrl+x", "ctrl+v", "t", "Return");
  assert.match((await saved(window)).text, /x = 9, y = 36/);
});

test("a pattern runs on the plane, to any tick and under any rule", async (t) => {
  const window = await openGun(t);
  await answer(window, "ctrl+g", "3e4");
  await window.xdotool("key", "ctrl+z", "ctrl+y");
  await until(async () => {
    await answer(window, "ctrl+g", "30,000");
    return (await saved(window)).tick === 30000;
  });
  // The gun has 36 cells whenever its period is up, and adds a glider of 5 in each.
  assert.equal((await saved(window)).population, 36 + 5 * 1000);
  await window.xdotool("key", "period", "period", "comma");
  assert.equal((await saved(window)).tick, 30001);

  await answer(window, "ctrl+l", "B3/S2-i34q");
  assert.equal((await saved(window)).rule, "B3/S2-i34q");
  await answer(window, "ctrl+l", "B03/S23");
  await until(() => hasDialog(window) && hasWarning(window), "the refusal");
  await window.xdotool("key", "Escape");
  assert.equal((await saved(window)).rule, "B3/S2-i34q");
});

test("a file is replaced only after asking", async (t) => {
  const window = await openGun(t);
  const path = join(folder(), "mine.rle");
  writeFileSync(path, GLIDER);
  await answer(window, "ctrl+s", path.replace(/\.rle$/, ""));
  await window.xdotool("key", "Escape", "Escape");
  const gun = await saved(window);
  assert.equal(readFileSync(path, "utf8"), GLIDER);

  await answer(window, "ctrl+s", path);
  await window.xdotool("key", "Return");
  await until(async () => (await window.title()) === "mine.rle - Pocketgrid");
  assert.equal(readFileSync(path, "utf8"), gun.text);
  assert.match(gun.text, /#O Bill Gosper, 1970/);
  // A new field is no longer that file's.
  await window.xdotool("key", "ctrl+n");
  await until(async () => (await window.title()) === "Pocketgrid");
  await window.xdotool("key", "ctrl+z");
  await until(async () => (await window.title()) === "mine.rle (edited) - Pocketgrid");
});

test("what cannot be opened, saved or pasted gets a message, and changes nothing", async (t) => {
  const window = await openGun(t);
  const gun = await saved(window);
  const bad = join(folder(), "bad.rle");
  writeFileSync(bad, "x = 3, y = 1\n3o?!");
  const paste = async (bytes) => (await desktop.copy(t, bytes), window.xdotool("key", "ctrl+v"));
  for (const attempt of [
    () => answer(window, "ctrl+o", bad),
    () => answer(window, "ctrl+s", join(folder(), "no/such.rle")),
    () => answer(window, "ctrl+s", join(folder(), "photo.jpg")),
    () => paste("x = 3, y = 3"),
    () => paste("xoxo"),
    () => paste(Buffer.from("#N Caf\xe9\n3o!", "latin1")),
  ]) {
    await attempt();
    await until(() => hasWarning(window), `a message after ${attempt}`);
    await window.xdotool("key", hasDialog(window) ? "Escape" : "f");
    await until(() => !hasWarning(window));
  }
  assert.equal((await saved(window)).text, gun.text);
});

test("a bad file on the command line is named in the window", async (t) => {
  const window = await desktop.open(t, [join(folder(), "missing.rle")]);
  await until(() => hasWarning(window), "a message");
});

test("cells are selected, cut as RLE, turned and pasted among others", async (t) => {
  const window = await openGun(t);
  const gun = await until(() => lit(window));
  // The block at the gun's left end is two of its 36 columns.
  const corners = [
    [gun.left - 4, gun.top],
    [gun.left + Math.round(gun.width / 9), gun.bottom],
  ];
  await drag(window, 1, corners, "shift");
  await window.xdotool("key", "ctrl+x");
  await until(async () => /2o\$2o!/.test(await desktop.clipboard().catch(() => "")), "the block");
  assert.equal((await saved(window)).population, 32);

  await desktop.copy(t, "[code]x = 5, y = 1, rule = B3/S23\r\n5o![/code]");
  await window.moveMouse(gun.right, 120);
  await window.xdotool("key", "ctrl+v", "t", "click", 1);
  assert.match((await saved(window)).cells, /^(\d*b?o\$){4}\d*b?o\d+\$/);
  assert.equal((await saved(window)).population, 37);
});

test("the wheel zooms about the pointer, and the right button pans", async (t) => {
  const window = await openGun(t);
  const whole = await until(() => lit(window));
  await drag(window, 3, [
    [300, 200],
    [280, 237],
  ]);
  const moved = await until(() => [lit(window)].find(({ top }) => top !== whole.top));
  assert.deepEqual(
    [moved.left, moved.top, moved.width],
    [whole.left - 20, whole.top + 37, whole.width],
  );

  await window.moveMouse(moved.left, moved.top);
  await window.xdotool("click", 5);
  const small = await until(() => [lit(window)].find(({ width }) => width !== whole.width));
  assert.ok(small.width < 0.9 * whole.width && small.width > 0.4 * whole.width);
  assert.ok(Math.abs(small.left - moved.left) <= 2 && Math.abs(small.top - moved.top) <= 2);
});

test("on a dense screen all is twice the size, and the pointer draws where it is", async (t) => {
  const dense = await startDesktop({ size: "2000x1400", density: 2 });
  const window = await dense.open(t, ["life"]);
  t.after(() => dense.stop());
  assert.deepEqual([window.box.width, window.box.height], [2 * 960, 2 * (640 + BAR)]);
  await window.xdotool("key", "ctrl+n");
  await window.moveMouse(1500, 1000);
  await window.xdotool("click", 1);
  const cell = await until(() => [lit(window, 2)].find(({ width }) => width < 40), "one cell");
  assert.ok(cell.left - 2 <= 1500 && 1500 <= cell.right + 2);
  assert.ok(cell.top - 2 <= 1000 && 1000 <= cell.bottom + 2);
});

test("it asks before quitting with a field that cannot be kept", async (t) => {
  const data = folder();
  mkdirSync(join(data, "pocketgrid"));
  copyFileSync(GUN, join(data, "pocketgrid/windows"));
  const window = await desktop.open(t, ["life"], data);
  await desktop.copy(t, GLIDER);
  await window.xdotool("key", "ctrl+v", "ctrl+q");
  await until(() => hasDialog(window), "the question");
  await window.xdotool("key", "Escape");
  await until(() => !hasDialog(window), "the answer");
  // SDL tells of this as it does of Cmd+Q.
  window.child.kill("SIGTERM");
  await until(() => hasDialog(window), "the question");
  await window.xdotool("key", "Escape");
  assert.equal((await saved(window)).cells, GLIDER);
  assert.match(await window.quit(), /the fields will not be saved/);
});
