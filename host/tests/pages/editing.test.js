// Drawing, selecting and pasting on the Life and Trilife pages.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost, until } from "../harness/host.js";
import { LAN, launch, PHONE, press, says, settles, toasts, touch } from "./browser.js";
import * as field from "./field.js";

const { area, cellsOf, clear, drag, middle, openFile, paste, GLIDER, MINT } = field;

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));
const open = (t, game, options) => field.open(t, browser, `${host.url}/${game}`, options);

/** Pixels to a cell on an empty plane. */
const CELL = 14;

test("the mouse paints and erases, and each stroke is one step of undo", async (t) => {
  const page = await open(t, "life");
  const soup = await cellsOf(page);
  await clear(page);
  const at = await middle(page);
  await drag(page, at, 9 * CELL, 0);
  assert.match(await cellsOf(page), /\n10o!/);
  await drag(page, at, 2 * CELL, 0, { button: "right" });
  await says(page, "#population", "7");
  await page.keyboard.press("ControlOrMeta+z");
  await says(page, "#population", "10");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await says(page, "#population", "7");
  await press(page, "Erase");
  await drag(page, at, 9 * CELL, 0);
  await says(page, "#population", "0");

  await press(page, "Draw");
  await page.getByLabel("Brush", { exact: true }).fill("4");
  await page.mouse.click(...at);
  assert.match(await cellsOf(page), /\nb3o\$5o\$5o\$5o\$b3o!/);
  for (let step = 0; step < 5; step++) await press(page, "Undo");
  assert.equal(await cellsOf(page), soup);
});

test("a finger paints without scrolling, and a pinch leaves no cell behind", async (t) => {
  const page = await open(t, "life", PHONE);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await clear(page);
  // The emptied field comes back into view by itself.
  await settles(() => page.evaluate(() => scrollY), 0);
  const [x, y] = await middle(page);
  await touch(
    page,
    [0, 2, 5].map((cells) => [[x, y - cells * CELL]]),
  );
  await says(page, "#population", "6");
  assert.equal(await page.evaluate(() => scrollY), 0);

  const before = 6 * 13 * 13;
  await settles(() => area(page, MINT), before);
  // One finger is down, and has painted, before the other arrives.
  const spread = (far) => [-far, far].map((dx) => [x + dx, y]);
  await touch(page, [[[x - 20, y]], [[x - 40, y]], spread(40), spread(50), spread(70)]);
  await until(async () => (await area(page, MINT)) > 2 * before);
  assert.match(await cellsOf(page), /\no\$o\$o\$o\$o\$o!/);
  assert.ok(await page.getByRole("button", { name: "Redo" }).isDisabled());
});

test("a selection is cut, turned, flipped and placed", async (t) => {
  const page = await open(t, "life", { permissions: ["clipboard-read", "clipboard-write"] });
  await openFile(page, "x = 13, y = 3\nbo9b2o$2bo8b2o$3o!");
  await says(page, "#population", "9");
  await settles(() => area(page, MINT), 9 * 13 * 13);
  await press(page, "Select");
  await drag(page, await middle(page, -8 * CELL, -3 * CELL), 7 * CELL, 6 * CELL);
  await says(page, "#selection-size", "8 × 7");
  await page.keyboard.press("ControlOrMeta+x");
  await says(page, "#population", "4");
  assert.equal(field.bare(await page.evaluate(() => navigator.clipboard.readText())), GLIDER);

  await clear(page);
  await page.keyboard.press("ControlOrMeta+v");
  await press(page, "Turn");
  await says(page, "#population", "0");
  await page.mouse.click(...(await middle(page, 50, 50)));
  assert.match(await cellsOf(page), /\no\$obo\$2o!/);

  await clear(page);
  await press(page, "Paste");
  await page.locator("#floating").waitFor();
  for (const key of ["f", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  assert.match(await cellsOf(page), /\nbo\$o\$3o!/);
});

test("a pattern pasted over a soup opens, and over a drawing it floats", async (t) => {
  const page = await open(t, "life");
  await paste(page, GLIDER);
  await says(page, "#population", "5");
  await paste(page, "x = 2, y = 2\n2o$2o!");
  await page.locator("#floating").waitFor();
  await page.keyboard.press("Escape");
  await page.locator("#floating").waitFor({ state: "hidden" });
  assert.equal(await cellsOf(page), GLIDER);

  await paste(page, "x = 2, y = 2, rule = B36/S23\n2o$2o!");
  await toasts(page, /B36\/S23/);
  await press(page, "Replace all");
  assert.equal(await cellsOf(page), "x = 2, y = 2, rule = B36/S23\n2o$2o!\n");
});

test("pasted cubes keep their faces, wherever they are put", async (t) => {
  const page = await open(t, "trilife");
  await clear(page);
  await page.getByLabel("Brush", { exact: true }).fill("1");
  await page.mouse.click(...(await middle(page)));
  await press(page, "Select all");
  await press(page, "Cut");
  await says(page, "#population", "0");
  for (const offset of [37, 50, 61]) {
    await press(page, "Paste");
    await page.locator("#floating").waitFor();
    await page.mouse.click(...(await middle(page, offset, 2 * offset)));
    await page.mouse.move(0, 0);
    await says(page, "#population", "6");
    await until(async () => {
      const [top, left, right] = await Promise.all(field.FACES.map((it) => field.inked(page, it)));
      return top.top < left.top && top.top < right.top && left.left < right.left;
    }, "an upright cube");
    await press(page, "Undo");
  }
});

test("on a home network, which is not a secure context, copying still works", async (t) => {
  const page = await field.open(t, browser, `http://${LAN}:${host.port}/life`);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await openFile(page, GLIDER);
  await press(page, "Select all");
  await press(page, "Copy");
  await toasts(page, "Copied.");
  await clear(page);
  await page.keyboard.press("ControlOrMeta+v");
  await press(page, "Place");
  await says(page, "#population", "5");
});
