// The Life and Trilife pages: time, rules, edges and the view.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost, until } from "../harness/host.js";
import { launch, press, says, settles, toasts } from "./browser.js";
import * as field from "./field.js";

const { area, cellsOf, clear, count, drag, enter, goTo, inked, middle, openFile, pick } = field;
const { FACES, GLIDER, MINT } = field;

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));
const open = (t, game, options) => field.open(t, browser, `${host.url}/${game}`, options);

test("patterns run on the plane: to any tick, back, and from the start again", async (t) => {
  const page = await open(t, "life");
  await pick(page, "R-pentomino");
  await says(page, "#edges [aria-pressed=true]", "Plane");
  const start = await cellsOf(page);
  await goTo(page, "1,103", "1,103");
  await says(page, "#population", "116");
  await press(page, "Step back");
  await says(page, "#tick", "1,102");
  await says(page, "#population", "118");
  await press(page, "Reset");
  await says(page, "#tick", "0");
  assert.equal(await cellsOf(page), start);

  // The gun makes a glider of five cells every 30 ticks. Picking it again starts it again.
  await pick(page, "Gosper gun");
  await goTo(page, "3e9", "3,000,000,000");
  await says(page, "#population", "500,000,036");
  await pick(page, "Gosper gun");
  await says(page, "#tick", "0");
  await enter(page, "Go to tick", "soon");
  await toasts(page, /tick|number/i);
});

test("speeds double past 60 ticks a second, and Space pauses whatever was clicked last", async (t) => {
  const page = await open(t, "life", { reducedMotion: "no-preference" });
  await says(page, "#run", "Pause");
  await until(async () => (await count(page, "tick")) > 2);
  await press(page, "Random fill");
  await page.keyboard.press("Space");
  await says(page, "#run", "Run");

  await pick(page, "Glider");
  const speed = page.getByLabel("Speed");
  await speed.fill("7");
  assert.equal(await speed.getAttribute("aria-valuetext"), "120 ticks/s");
  await speed.fill("26");
  await page.keyboard.press("Space");
  await until(async () => (await count(page, "tick")) > 2 ** 22);
  await press(page, "Pause");
  await says(page, "#population", "5");
  await press(page, "Fit to view");
  await settles(() => area(page, MINT), 5 * 13 * 13);
});

test("a long run can be stopped, and the page answers meanwhile", async (t) => {
  const page = await open(t, "life");
  // A soup that never settles, so that no tick can be skipped.
  await enter(page, "Rule in B/S notation", "B34/S34");
  await enter(page, "Go to tick", "2^50");
  await says(page, "#run", "Stop");
  await until(() => count(page, "tick"));
  await press(page, "Stop");
  await says(page, "#run", "Run");
});

test("any rule can be typed, and is explained", async (t) => {
  const page = await open(t, "life");
  const life = await page.textContent("#rule-sentence");
  assert.match(life, /2 or 3/);
  await openFile(page, GLIDER);
  await enter(page, "Rule in B/S notation", "b13/s012v");
  await settles(() => page.inputValue("#rule"), "B13/S012V");
  assert.notEqual(await page.textContent("#rule-sentence"), life);
  await goTo(page, 10);
  await says(page, "#population", "120");

  await enter(page, "Rule in B/S notation", "B3/S23L");
  await says(page, "#rule-error", /Trilife page/);
  await page.getByLabel("Named rule").selectOption("HighLife");
  await settles(() => page.inputValue("#rule"), "B36/S23");
  await press(page, "Undo");
  await settles(() => page.inputValue("#rule"), "B13/S012V");
});

test("a pattern is identified", async (t) => {
  const page = await open(t, "life");
  await pick(page, "Glider");
  await press(page, "Identify");
  await says(page, "#identity", /spaceship.*c\/4 diagonal/i);
  await pick(page, "Pulsar");
  await press(page, "Identify");
  await says(page, "#identity", /oscillator.*3/i);
});

test("a settled soup is refilled, but a maze is left to be looked at", async (t) => {
  const page = await open(t, "life");
  await page.getByLabel("Speed").fill("10");
  await page.getByLabel("Named rule").selectOption("Maze");
  await press(page, "Run");
  await until(async () => (await count(page, "tick")) > 2000);

  const reached = await count(page, "tick");
  await enter(page, "Rule in B/S notation", "B/S");
  await until(async () => (await count(page, "tick")) < reached);
});

test("panning, zooming and the window's size change only the view", async (t) => {
  const page = await open(t, "life");
  const [dimensions, soup] = [await page.textContent("#dimensions"), await cellsOf(page)];
  for (const [width, height] of [
    [400, 700],
    [700, 400],
    [1280, 800],
  ]) {
    await page.setViewportSize({ width, height });
    assert.equal(await cellsOf(page), soup);
    assert.equal(await page.textContent("#dimensions"), dimensions);
  }

  await openFile(page, GLIDER);
  await settles(() => area(page, MINT), 5 * 13 * 13);
  const home = await inked(page, MINT);
  await press(page, "Pan");
  await drag(page, await middle(page), 60, -40);
  await settles(() => inked(page, MINT), { ...home, left: home.left + 60, top: home.top - 40 });
  await page.mouse.wheel(0, -400);
  await settles(() => area(page, MINT), 5 * 27 * 27);
  await page.mouse.wheel(0, 8000);
  await until(async () => [1, 2, 4, 6, 9].includes(await area(page, MINT)), "a far, single dot");
  await press(page, "Fit to view");
  await settles(() => inked(page, MINT), home);
});

test("Trilife opens on a hexagon of cubes, and a brush of 2 paints one", async (t) => {
  const page = await open(t, "trilife");
  await says(page, "#edges [aria-pressed=true]", "Hexagon");
  for (const face of FACES) await until(() => area(page, face));

  await clear(page);
  await page.getByLabel("Brush", { exact: true }).fill("1");
  await page.mouse.click(...(await middle(page, -90, -70)));
  await page.mouse.move(0, 0);
  await says(page, "#population", "6");
  await until(async () => {
    const [top, left, right] = await Promise.all(FACES.map((face) => inked(page, face)));
    const alike = [left, right].every((side) => Math.abs(side.area / top.area - 1) < 0.2);
    return alike && top.top < left.top && left.left < right.left;
  }, "one upright cube");
  await press(page, "Flat");
  await until(() => area(page, "255,184,107"));
});

test("no change of edges erases a drawing", async (t) => {
  const page = await open(t, "trilife");
  // Cells in all four corners, which no hexagon of this size has.
  await openFile(page, "x = 24, y = 12, rule = B3/S23L:T24,12\n2o20b2o11$2o20b2o!");
  for (const edges of ["Hexagon", "Torus", "Hexagon", "Plane", "Dead"]) {
    await press(page, edges);
    await says(page, "#edges [aria-pressed=true]", edges);
    await says(page, "#population", "8");
  }
});

test("a glider that has left the view is found, and followed until the user pans", async (t) => {
  const page = await open(t, "life");
  const isInView = async () => (await area(page, MINT)) > 0;
  await pick(page, "Glider");
  await goTo(page, 4000);
  await settles(isInView, false);
  await press(page, "Find the live cells");
  await settles(isInView, true);
  await goTo(page, 8000);
  await settles(isInView, true);

  await press(page, "Pan");
  await drag(page, await middle(page), 20, 20);
  await settles(() => page.getByLabel("Keep it in view").isChecked(), false);
  await goTo(page, 12_000);
  await says(page, "#find", "Find the live cells");
});

test("a pattern from the library can be added to the field", async (t) => {
  const page = await open(t, "life");
  await pick(page, "Acorn");
  await press(page, "Library");
  await page.getByLabel("Add to what is on the field").check();
  await press(page, "Glider");
  await page.getByRole("button", { name: "Place", exact: true }).waitFor();
  await page.mouse.click(...(await middle(page, 200, 200)));
  await says(page, "#population", "12");
});
