// Identifying, pasting and the keys, off the happy path.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost } from "../harness/host.js";
import { launch, press, says, settles, toasts } from "./browser.js";
import * as field from "./field.js";

const { drag, goTo, middle, openFile, pick } = field;

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));
const open = (t, options) => field.open(t, browser, `${host.url}/life`, options);
const answers = (page, text) => settles(() => page.textContent("#identity"), text);

test("Identify joins a torus's seam, counts from the world's tick, and goes with its cells", async (t) => {
  const page = await open(t);
  await openFile(page, "x = 9, y = 1, rule = B3/S23:T9,9\n2o6bo!");
  await press(page, "Identify");
  await answers(page, /oscillator, period 2/);
  await press(page, "Select all");
  await answers(page, "");

  await pick(page, "Diehard");
  await goTo(page, 100);
  await press(page, "Identify");
  await answers(page, /dies at tick 130/);
  await page.mouse.click(...(await middle(page, 90, 90)));
  await answers(page, "");

  await press(page, "Share");
  await says(page, "#link-tick", /^It opens at tick 100\./);
});

test("the Paste button takes what was copied elsewhere, and Place leaves it where it was aimed", async (t) => {
  const page = await open(t);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await pick(page, "Acorn");
  await page.keyboard.press("ControlOrMeta+c");
  await toasts(page, "Copied.");
  await field.clear(page);
  await page.evaluate((text) => navigator.clipboard.writeText(text), field.GLIDER);
  await press(page, "Paste");
  await page.locator("#floating").waitFor();

  // The page's own events, since a test cannot promise to move a real mouse without a rest.
  const canvas = await page.locator("canvas").boundingBox();
  await page.$eval(
    "canvas",
    async (canvas, { x, y }) => {
      const move = (type, at) => new PointerEvent(type, { clientX: x + at, clientY: y + at });
      canvas.dispatchEvent(move("pointermove", 100));
      await new Promise((resolve) => setTimeout(resolve, 300));
      const way = [move("pointermove", 200), move("pointermove", 400), move("pointerleave", 500)];
      way.forEach((event) => canvas.dispatchEvent(event));
      document.getElementById("place").click();
    },
    canvas,
  );
  await says(page, "#population", "5");
  const near = ({ left, top }) => [left, top].every((at) => Math.abs(at - 79) < 16);
  await settles(async () => near(await field.inked(page, field.MINT)), true);
});

test("a drag with the middle button pans and does not paste", async (t) => {
  const page = await open(t);
  await pick(page, "Acorn");
  await page.evaluate(() => document.addEventListener("paste", () => (window.hasPasted = true)));
  await page.evaluate(() => addEventListener("mouseup", (event) => (window.up = event)));
  await drag(page, await middle(page), 60, 0, { button: "middle" });
  const seen = await page.evaluate(() => [window.up.defaultPrevented, window.hasPasted]);
  assert.deepEqual(seen, [true, undefined]);
});

test("the shortcuts work on a Russian keyboard, and copying without ClipboardItem", async (t) => {
  const prepare = (context) => context.addInitScript(() => delete window.ClipboardItem);
  const page = await open(t, { prepare });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const type = (init) => page.dispatchEvent("canvas", "keydown", { bubbles: true, ...init });
  await pick(page, "Glider");
  await type({ key: "ю", code: "Period" });
  await says(page, "#tick", "1");
  await type({ key: "я", code: "KeyZ", ctrlKey: true });
  await says(page, "#tick", "0");
  await type({ key: "с", code: "KeyC", ctrlKey: true });
  await toasts(page, "Copied.");
  assert.equal(field.bare(await page.evaluate(() => navigator.clipboard.readText())), field.GLIDER);
});
