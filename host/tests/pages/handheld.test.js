// The handheld page.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost, until } from "../harness/host.js";
import { launch, PHONE, settles, visit } from "./browser.js";
import { opens, picture, stillPicture } from "./handheld.js";

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));

async function open(t, options) {
  const page = await visit(t, browser, `${host.url}/handheld`, options);
  await opens(page, "Menu");
  return page;
}

async function type(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

test("keys play all three games, and each is as it was after a reload", async (t) => {
  const page = await open(t);
  for (const [game, moves] of [
    ["Life", "ArrowRight ArrowRight"],
    ["Trilife", "d"],
    ["2048", "ArrowLeft ArrowUp ArrowRight ArrowDown"],
  ]) {
    await type(page, "Enter");
    await opens(page, game);
    const before = await stillPicture(page);
    await type(page, moves);
    await until(async () => (await picture(page)) !== before);
    const played = await stillPicture(page);
    await page.reload();
    await opens(page, game);
    await settles(() => picture(page), played);
    await type(page, "Escape Enter");
    await opens(page, "Menu");
    await type(page, "ArrowDown");
  }
});

test("the pictured buttons and the display answer to touch", async (t) => {
  const page = await open(t, PHONE);
  const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
  await tap("Down");
  await tap("A");
  await opens(page, "Trilife");
  const paused = await stillPicture(page);
  await tap("A");
  await until(async () => (await picture(page)) !== paused);
  await tap("B");
  await tap("A");
  await opens(page, "Menu");
  await page.locator("#screen").tap();
  await until(async () => (await page.getAttribute("#screen", "data-screen")) !== "Menu");
});

test("each display has its own size and colours, and trying them loses no game", async (t) => {
  const page = await open(t);
  await type(page, "Enter ArrowRight");
  await opens(page, "Life");
  const life = await stillPicture(page);
  const look = () =>
    page.$eval("#screen", (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const colours = new Set(new Uint32Array(data.buffer));
      const isGrey = [...colours].every((rgba) => (rgba & 255) === ((rgba >> 8) & 255));
      return `${canvas.width}x${canvas.height} ${colours.size === 2 ? "mono" : isGrey ? "grey" : "colour"}`;
    });
  for (const [display, expected] of [
    ["128x64", "128x64 mono"],
    ["128x64-grey", "128x64 grey"],
    ["320x240", "320x240 colour"],
    ["160x128", "160x128 colour"],
  ]) {
    await page.getByLabel("Display", { exact: true }).selectOption(display);
    await settles(look, expected);
  }
  await page.reload();
  await settles(look, "160x128 colour");
  await page.getByLabel("Display", { exact: true }).selectOption("240x240");
  await settles(() => picture(page), life);
  assert.equal(await page.textContent("#toast"), "");
});

test("an older tab that is reloaded can take up a newer one's games", async (t) => {
  const older = await open(t);
  await type(older, "Enter");
  await opens(older, "Life");
  const newer = await older.context().newPage();
  await newer.goto(older.url());
  await opens(newer, "Life");
  await type(newer, "Escape Enter ArrowDown ArrowDown Enter ArrowLeft ArrowUp");
  await opens(newer, "2048");
  const played = await stillPicture(newer);

  await settles(async () => {
    await older.reload();
    await opens(older, "Life");
    return (await older.locator("#others").textContent()).includes("2048, ");
  }, true);
  await older.getByLabel("Games from other tabs").selectOption({ index: 1 });
  await settles(() => picture(older), played);
});

test("Shared 2048 leads to the page that has it", async (t) => {
  const page = await open(t);
  await type(page, "ArrowUp Enter");
  await page.getByRole("link", { name: /play on the 2048 page/ }).click();
  await page.waitForURL(/game=/);
});
