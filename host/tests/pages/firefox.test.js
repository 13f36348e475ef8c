// Each page, played in Firefox.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost, until } from "../harness/host.js";
import { createRoom, OPEN_BOARD } from "../rooms/players.js";
import { launchFirefox, press, says } from "./browser.js";
import { clear, drag, goTo, middle, pick, ready } from "./field.js";
import { opens, picture, stillPicture } from "./handheld.js";
import { isKeptOffline, startSite } from "./site.js";

const [browser, host] = await Promise.all([launchFirefox(), startHost()]);
const page = await browser.newPage({ locale: "en-GB", viewport: { width: 1100, height: 700 } });
page.setDefaultTimeout(60_000);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
after(async () => {
  await Promise.all([browser.close(), host.stop()]);
  assert.deepEqual(faults, []);
});

test("Life runs a pattern, and keeps a drawing", async () => {
  await page.goto(`${host.url}/life`);
  await ready(page);
  await clear(page);
  await pick(page, "R-pentomino");
  await goTo(page, 1103);
  await says(page, "#population", "116");
  await clear(page);
  await drag(page, await middle(page), 28, 0);
  await says(page, "#population", "3");
  await page.reload();
  await says(page, "#population", "3");
});

test("Trilife runs a glider", async () => {
  await page.goto(`${host.url}/trilife`);
  await ready(page);
  await clear(page);
  await pick(page, "Glider 3");
  await press(page, "Identify");
  await says(page, "#identity", /spaceship/i);
});

test("a room takes a move", async () => {
  await page.goto(`${host.url}/?game=${await createRoom(host, { board: OPEN_BOARD })}`);
  await says(page, "#players", "1");
  await page.keyboard.press("ArrowLeft");
  await says(page, "#announcer", "You moved left. 0 points.");
});

test("the exported site's handheld plays 2048, offline", async (t) => {
  const site = await startSite(t);
  await page.goto(site.url);
  await isKeptOffline(page);
  site.down = true;
  await page.goto(`${site.url}handheld.html`);
  await opens(page, "Menu");
  for (const name of ["Down", "Down", "A"]) await press(page, name);
  await opens(page, "2048");
  const before = await stillPicture(page);
  for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
  await until(async () => (await picture(page)) !== before);
});
