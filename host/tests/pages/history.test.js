// No drawing is lost on the pages: Undo or the Library reaches each, whenever the page reloads.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost, until } from "../harness/host.js";
import { launch, press, says, settles } from "./browser.js";
import * as field from "./field.js";

const { clear, drag, enter, middle, pick, ready } = field;

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));

/** Lets a test see what the worker has answered, and cut it off as a busy machine would. */
const prepare = (context) =>
  context.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    const line = (window.line = { asked: 0, answered: 0, isCut: false });
    Worker.prototype.postMessage = function (message) {
      this.onmessage ??= ({ data: [kind, detail] }) => {
        if (kind === "changed") Object.assign(line, detail.status, { answered: detail.answered });
        if (kind === "unchanged") line.answered = detail;
      };
      line.asked = message.number ?? line.asked;
      if (!line.isCut) postMessage.call(this, message);
    };
  });
const open = (t) => field.open(t, browser, `${host.url}/life`, { prepare });

/** The world's status, once all that was asked has been done. */
const status = (page) =>
  until(() => page.evaluate(() => window.line.answered >= window.line.asked && window.line));

/** Draws a row of so many cells on an empty plane. */
async function draw(page, cells) {
  await clear(page);
  // The view follows the answer to Clear, and asks a question of its own.
  await status(page);
  await status(page);
  await drag(page, await middle(page, -140), 14 * (cells - 1), 0);
  await says(page, "#population", String(cells));
}

/** The populations that Undo, Redo and the Library reach. */
async function reachable(page) {
  const go = async (id) =>
    (await status(page)).can[id] && (await page.click(`#${id}`, { force: true }), true);
  while (await go("redo"));
  const found = [];
  do found.push(Number((await status(page)).population));
  while (await go("undo"));
  await page.reload();
  await press(page, "Library");
  await page.locator("#library").waitFor();
  const titles = await page.locator("#saved").innerText();
  return found.concat([...titles.matchAll(/(\d+) cells/g)].map(([, cells]) => Number(cells)));
}

const click = (id) => (page) => page.click(`#${id}`, { force: true });
const ACTIONS = [
  ...["step", "run", "reset", "undo", "undo", "redo", "fill", "clear"].map(click),
  (page) => press(page, "Torus"),
  (page) => enter(page, "Rule in B/S notation", "B3/S23:T3,3"),
  (page) => pick(page, "Pulsar"),
  async (page) => page.mouse.click(...(await middle(page, 0, 40))),
  async (page) => {
    await page.click("#select-all");
    await status(page);
    await page.evaluate(() => document.getElementById("delete").click());
  },
];

for (const seed of [1, 2]) {
  test(`each drawing can be reached after any actions and reloads, seed ${seed}`, async (t) => {
    let state = seed;
    const below = (count) => (state = (state * 48271) % 0x7fffffff) % count;
    const [page, drawn] = [await open(t), [13, 15, 17, 19]];
    for (const cells of drawn) {
      await draw(page, cells);
      for (let step = 0; step < 5; step++) {
        await ACTIONS[below(ACTIONS.length)](page);
        if (below(5) === 0) await page.reload().then(() => ready(page));
      }
    }
    await page.reload().then(() => ready(page));
    if ((await status(page)).running) await page.click("#run");
    const found = await reachable(page);
    assert.deepEqual(
      drawn.filter((cells) => !found.includes(cells)),
      [],
      String(found),
    );
  });
}

test("what the worker has not even heard of is kept by a reload, and by closing the tab", async (t) => {
  const page = await open(t);
  await draw(page, 3);
  for (const [row, population] of [
    [28, "6"],
    [56, "9"],
  ]) {
    await page.evaluate(() => (window.line.isCut = true));
    await drag(page, await middle(page, 0, row), 28, 0);
    await page.goto(`${host.url}/healthz`);
    const next = population === "6" ? page : await page.context().newPage();
    await next.goto(`${host.url}/life`);
    await says(next, "#population", population);
    // Once, however often the page then loads.
    await next.reload();
    await says(next, "#population", population);
    await press(next, "Undo");
    await says(next, "#population", String(population - 3));
    await press(next, "Redo");
    await says(next, "#population", population);
  }
});

test("a drawing that was undone and drawn over is in the Library, until it is deleted", async (t) => {
  const page = await open(t);
  const drawing = page.getByRole("button", { name: /^Drawing, 5 cells/ });
  const listed = async () => {
    await press(page, "Library");
    await page.locator("#library").waitFor();
    const count = await drawing.count();
    await page.keyboard.press("Escape");
    return count;
  };
  await draw(page, 5);
  for (let step = 0; step < 2; step++) await press(page, "Undo");
  await pick(page, "Acorn");
  await page.reload();
  await settles(listed, 1);
  await press(page, "Library");
  await drawing.click();
  await says(page, "#population", "5");
  await press(page, "Undo");
  await says(page, "#population", "7");

  await press(page, "Library");
  await page.getByRole("button", { name: /^Delete Drawing/ }).click();
  await page.keyboard.press("Escape");
  await settles(listed, 0);
});

test("a step is not taken twice if a paste floats over it", async (t) => {
  const page = await open(t);
  await draw(page, 5);
  await page.keyboard.press("ControlOrMeta+c");
  await field.paste(page, field.GLIDER);
  await page.locator("#floating").waitFor();
  await press(page, "Step");
  await says(page, "#tick", "1");
  await page.reload();
  await ready(page);
  assert.equal((await status(page)).tick, "1");
});

test("a tab that was duplicated on another page does not save over the first", async (t) => {
  const first = await open(t);
  await draw(first, 3);
  await status(first);
  await first.goto(`${host.url}/healthz`);
  const second = await first.context().newPage();
  await second.goto(`${host.url}/healthz`);
  const session = await first.evaluate(() => ({ ...sessionStorage }));
  await second.evaluate((copy) => void Object.assign(sessionStorage, copy), session);
  for (const [tab, cells] of [
    [first, 5],
    [second, 7],
  ]) {
    await tab.goto(`${host.url}/life`);
    await ready(tab);
    await draw(tab, cells);
  }
  await first.reload();
  await says(first, "#population", "5");
  await second.reload();
  await says(second, "#population", "7");
});
