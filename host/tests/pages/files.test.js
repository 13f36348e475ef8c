// Patterns in and out of the Life and Trilife pages: files, text and links.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { PNG } from "pngjs";

import { startHost, until } from "../harness/host.js";
import { launch, press, says, settles, toasts } from "./browser.js";
import * as field from "./field.js";

const { area, cellsOf, clear, download, enter, goTo, middle, openFile, paste } = field;
const { FACES, GLIDER, MINT } = field;

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));
const open = (t, game, options) => field.open(t, browser, `${host.url}/${game}`, options);

const MARKUP = `<img src=x onerror="document.title='run'">`;
const ANNOTATED = `#N <b>Glider</b>\n#O ${MARKUP}\n#C <script>1</script>\n#C Ünïcode ✓\n${GLIDER}`;

async function showsAnnotations(page) {
  await says(page, "#pattern-name", "<b>Glider</b>");
  await says(page, "#pattern-author", `by ${MARKUP}`);
  await page.getByText("Comments").click();
  await says(page, "#comments-text", "<script>1</script>\nÜnïcode ✓");
  assert.equal(await page.locator("main img, main script").count(), 0);
}

async function linkOf(page) {
  await press(page, "Share");
  const link = await until(() => page.inputValue("#link"));
  await page.keyboard.press("Escape");
  return link;
}

test("patterns arrive by drop, file and text, as people save them", async (t) => {
  const page = await open(t, "life");
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "glider.rle.gz"));
      return transfer;
    },
    [...gzipSync(ANNOTATED)],
  );
  await page.dispatchEvent("canvas", "dragover", { dataTransfer });
  await page.locator("#drop-hint").waitFor();
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  await showsAnnotations(page);

  await openFile(page, Buffer.from("\ufeff!Name: Block\r\nOO\r\nOO\r\n", "utf16le"));
  await says(page, "#population", "4");
  await press(page, "Open");
  await page.getByLabel("The pattern’s text").fill("x = 3, y = 1, rule = 234/37\n3o!");
  await press(page, "Open text");
  assert.equal(await cellsOf(page), "x = 3, y = 1, rule = B37/S234\n3o!\n");
});

test("what is no pattern, or too large a one, is explained and changes nothing", async (t) => {
  const page = await open(t, "life");
  const soup = await download(page);
  for (const text of [
    "x = 3, y = 3, rule = B3/S23",
    "...",
    "xoxo",
    "x = 1, y = 1, rule = <b>Wire</b>\no!",
    "x = 1, y = 1, rule = B3/S23L\no!",
    "x = 1, y = 1, rule = B3/S23:T1000000,1000000\no!",
  ]) {
    await page.$eval("#toast", (toast) => toast.replaceChildren());
    await paste(page, text);
    await toasts(page, /^Cannot open that\. \S/);
  }
  await press(page, "Open");
  await page.$eval("#file", (picker) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(64 * 2 ** 20 + 1)], "huge.rle"));
    picker.files = transfer.files;
    picker.dispatchEvent(new Event("change"));
  });
  await says(page, "#opener-error", /64 MiB/);
  await page.keyboard.press("Escape");
  assert.equal(await download(page), soup);
});

for (const [game, edges] of [
  ["life", "Torus"],
  ["life", "Dead"],
  ["life", "Plane"],
  ["trilife", "Hexagon"],
  ["trilife", "Torus"],
]) {
  test(`a ${game} soup with ${edges} edges runs on the same after a download`, async (t) => {
    const page = await open(t, game, { viewport: { width: 920, height: 600 } });
    await press(page, edges);
    await goTo(page, 7);
    const files = [await download(page), await download(page, "macrocell")];
    await goTo(page, 60);
    const later = await cellsOf(page);
    for (const file of files) {
      await openFile(page, file);
      await says(page, "#tick", "7");
      await says(page, "#edges [aria-pressed=true]", edges);
      await goTo(page, 60);
      assert.equal(await cellsOf(page), later);
    }
  });
}

test("cubes come back from a file with the same faces", async (t) => {
  const page = await open(t, "trilife");
  await clear(page);
  await page.getByLabel("Brush", { exact: true }).fill("1");
  for (const [dx, dy] of [
    [-100, -40],
    [10, 70],
    [130, -90],
  ]) {
    await page.mouse.click(...(await middle(page, dx, dy)));
  }
  await says(page, "#population", "18");
  await press(page, "Fit to view");
  const [file, picture] = [await download(page), await download(page, "PNG")];
  await clear(page);
  await openFile(page, file);
  await until(() => area(page, FACES[0]));
  assert.ok(picture.equals(await download(page, "PNG")));
});

test("a PNG has the cells in view, without the brush", async (t) => {
  const page = await open(t, "life");
  await openFile(page, GLIDER);
  await settles(() => area(page, MINT), 5 * 13 * 13);
  const { data } = PNG.sync.read(await download(page, "PNG"));
  let live = 0;
  for (let at = 0; at < data.length; at += 4) live += data.subarray(at, at + 3).join() === MINT;
  assert.equal(live, 5 * 13 * 13);
});

test("a link holds the pattern, and following one loses no drawing", async (t) => {
  const sender = await open(t, "life");
  await openFile(sender, ANNOTATED);
  await goTo(sender, 4);
  const link = await linkOf(sender);

  const page = await open(t, "life");
  await field.pick(page, "Acorn");
  await page.goto(link);
  await showsAnnotations(page);
  assert.equal(await download(page), await download(sender));
  await press(page, "Step");
  await says(page, "#tick", "5");
  await page.reload();
  await says(page, "#tick", "5");
  for (let step = 0; step < 2; step++) await press(page, "Undo");
  await says(page, "#population", "7");

  await page.goto(link.slice(0, -21));
  await toasts(page, /^Cannot open this link/);
  await says(page, "#population", "7");
});

test("a link in format 1 still opens", async (t) => {
  const pattern =
    "H4sIAAAAAAAAA1P2U3DKyczLTi3iqlCwVTDWUagEUoY6CkWlOalAlpOxmX6wkTGXcb4iFwDlBNdBLAAAAA";
  const page = await open(t, `life#v1=${pattern}`);
  await says(page, "#pattern-name", "Blinker");
  assert.equal(await cellsOf(page), "x = 3, y = 1, rule = B36/S23\n3o!\n");
});

test("a pattern too large for a link says so", async (t) => {
  const page = await open(t, "life");
  await page.getByLabel("Width").fill("600");
  await enter(page, "Height", "600");
  await says(page, "#dimensions", "600 × 600");
  await press(page, "Random fill");
  await press(page, "Share");
  await says(page, "#sharer-error", /32,000 characters/);
});
