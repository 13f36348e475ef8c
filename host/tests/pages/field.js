// What the tests of the Life and Trilife pages do to them.

import { readFile } from "node:fs/promises";

import { press, says, visit } from "./browser.js";

export const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
/** Colours of the dark theme. */
export const MINT = "82,221,184";
export const FACES = ["255,224,163", "255,148,102", "181,72,110"];

/** Waits until the page shows a world. */
export const ready = (page) => page.locator("#undo[aria-disabled]").waitFor();

/** A page, in the dark theme. It opens paused unless `reducedMotion` says otherwise. */
export async function open(t, browser, url, options) {
  const look = { colorScheme: "dark", reducedMotion: "reduce" };
  const page = await visit(t, browser, url, { ...look, ...options });
  await ready(page);
  return page;
}

export async function clear(page) {
  await press(page, "Clear");
  await says(page, "#population", "0");
}

export const count = async (page, id) =>
  Number((await page.textContent(`#${id}`)).replaceAll(",", ""));

export async function download(page, kind = "RLE") {
  await press(page, "Share");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(page, `Download ${kind}`),
  ]);
  return readFile(await file.path(), kind === "PNG" ? null : "utf8");
}

/** An RLE file without its name, comments and position. */
export const bare = (rle) => rle.replace(/^#.*\n/gm, "");
export const cellsOf = async (page) => bare(await download(page));

/** Opens a file's bytes, and waits until the page has taken them. */
export async function openFile(page, content, name = "pattern") {
  await press(page, "Open");
  await page.setInputFiles("#file", { name, mimeType: "a/b", buffer: Buffer.from(content) });
  await page.locator("#opener").waitFor({ state: "hidden" });
}

export async function pick(page, pattern) {
  await press(page, "Library");
  await press(page, pattern);
  await says(page, "#pattern-name", pattern);
}

export async function enter(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

export async function goTo(page, typed, shown = Number(typed).toLocaleString("en-GB")) {
  await enter(page, "Go to tick", String(typed));
  await says(page, "#tick", shown);
}

export async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((content) => navigator.clipboard.writeText(content), text);
  await page.locator("canvas").focus();
  await page.keyboard.press("ControlOrMeta+v");
}

/** How many of the canvas's pixels have this colour, and the top left of the box around them. */
export const inked = (page, colour) =>
  page.$eval(
    "canvas",
    (canvas, rgb) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const [ink] = new Uint32Array(Uint8Array.from([...rgb.split(","), 255]).buffer);
      const found = { area: 0, left: Infinity, top: Infinity };
      new Uint32Array(data.buffer).forEach((pixel, index) => {
        if (pixel !== ink) return;
        found.area++;
        found.left = Math.min(found.left, index % canvas.width);
        found.top = Math.min(found.top, Math.floor(index / canvas.width));
      });
      return found;
    },
    colour,
  );
export const area = async (page, colour) => (await inked(page, colour)).area;

/** A place this far from the middle of the canvas. */
export async function middle(page, dx = 0, dy = 0) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  return [x + width / 2 + dx, y + height / 2 + dy];
}

export async function drag(page, [x, y], dx, dy, options) {
  await page.mouse.move(x, y);
  await page.mouse.down(options);
  await page.mouse.move(x + dx, y + dy, { steps: 2 });
  await page.mouse.up(options);
}
