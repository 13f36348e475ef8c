// What Identify shows: the objects, the measures and the plot.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost } from "../harness/host.js";
import { launch, PHONE, press, says, settles, toasts } from "./browser.js";
import * as field from "./field.js";

const { openFile, pick } = field;

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));

async function open(t, game, options) {
  const page = await field.open(t, browser, `${host.url}/${game}`, options);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  return page;
}

async function identify(page, sentence) {
  await press(page, "Identify");
  await says(page, "#identity", sentence);
}

const objects = (page) => page.locator("#objects button").allTextContents();
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
/** For each picture: its shades, and the corners of each cell in it. */
const pictures = (page) =>
  page.$$eval("#objects svg", (all) =>
    all.map(({ children }) => ({
      shades: children.length,
      corners: [...children]
        .flatMap((path) => path.getAttribute("d").split("M").slice(1))
        .map((cell) => cell.split(",").length / 2),
    })),
  );

test("the R-pentomino's objects and plot are shown, until the cells change", async (t) => {
  const page = await open(t, "life");
  await openFile(page, "b2o$2o$bo!");
  await identify(page, "Identified: settles at tick 1103, 116 cells.");
  const ash = "8 × block,6 × glider,4 × beehive,4 × blinker,1 × boat,1 × loaf,1 × ship";
  assert.deepEqual(await objects(page), ash.split(","));
  const cells = (await pictures(page)).map(({ corners }) => corners.length);
  assert.deepEqual(cells, [4, 5, 6, 3, 5, 7, 6]);
  const plot = page.getByRole("img", { name: /goes from 5 at tick 0 to 116 at tick 1,\d{3}\./ });
  assert.match(await plot.innerText(), /^3\d\d\n0\nTick 0\n1,\d{3}$/);

  await press(page, "Step");
  await says(page, "#tick", "1");
  assert.equal((await objects(page)).length, 7);
  await page.mouse.click(...(await field.middle(page, 90, 90)));
  await page.locator("#findings").waitFor({ state: "hidden" });
});

test("a gun has what each period adds, an oscillator its measures, and nothing has none", async (t) => {
  const page = await open(t, "life");
  await pick(page, "Gosper gun");
  await identify(page, /grows.*period 30/);
  await says(page, "#objects-title", /each period adds/i);
  assert.deepEqual(await objects(page), ["1 × glider"]);

  await pick(page, "Pulsar");
  await identify(page, /oscillator, period 3/);
  const measures = await page.locator("#measures dd").allTextContents();
  assert.deepEqual(measures, ["15 × 15", "48 to 72", "42.7"]);

  await field.clear(page);
  await identify(page, "There are no live cells to identify.");
  assert.equal(await page.innerText("#findings"), "There are no live cells to identify.");
});

test("hexagons and triangles are drawn as the field draws them", async (t) => {
  let page = await open(t, "life");
  await openFile(page, "xp2_3/B2/S34H");
  await identify(page, /period 2/);
  assert.deepEqual(await pictures(page), [{ shades: 1, corners: [6, 6] }]);

  page = await open(t, "trilife");
  await openFile(page, "xs4_0132/B3/S23L");
  await identify(page, /still life/);
  assert.deepEqual(await pictures(page), [{ shades: 3, corners: [3, 3, 3, 3] }]);
  await page.click("#objects button");
  await settles(() => clipboard(page), "xs4_0132/B3/S23L");
  await press(page, "Flat");
  assert.deepEqual(await pictures(page), [{ shades: 2, corners: [3, 3, 3, 3] }]);
});

test("hundreds of kinds fit a phone, and the keyboard copies a whole code", async (t) => {
  const page = await open(t, "life", PHONE);
  const rows = Array.from({ length: 200 }, (_, row) => `${row + 200}o5$`).join("");
  await openFile(page, `x = 0, y = 0, rule = B/S12\n${rows}!`);
  await identify(page, /still life/);
  assert.equal((await objects(page)).length, 36);
  await says(page, "#more-objects", "And 164 more, of 164 other kinds.");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await toasts(page, /^Copied the code of xs\d+_\w+…/);
  // A row is coded on end, five cells to a "v".
  const [, cells, strips] = (await clipboard(page)).match(/^xs(\d+)_((?:vz)+.)$/);
  assert.equal(strips.split("z").length, Math.ceil(cells / 5));

  for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator("#findings").waitFor({ state: "hidden" });
  assert.equal(await page.evaluate(() => document.activeElement.id), "identify");
});

test("a long search can be stopped", async (t) => {
  const page = await open(t, "life");
  await openFile(page, "x = 4, y = 3, rule = B23/S234\nb3o$2obo$bo!");
  await identify(page, /^Finding out/);
  await press(page, "Stop");
  await says(page, "#identity", "Stopped before it had an answer.");
  await says(page, "#identify", "Identify");
});
