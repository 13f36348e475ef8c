// Takes the manual's pictures of the pages: cargo build && node host/tests/pages/pictures.js

import { fileURLToPath } from "node:url";

import { startHost } from "../harness/host.js";
import { createRoom, seat } from "../rooms/players.js";
import { launch, press, says, visit } from "./browser.js";
import { goTo, open, pick } from "./field.js";
import { opens, stillPicture } from "./handheld.js";
import { join, rename, slide } from "./room.js";

const [browser, host] = await Promise.all([launch(), startHost()]);
const closers = [];
const scope = { after: (close) => closers.push(close) };
const LOOK = { colorScheme: "dark", reducedMotion: "reduce" };

async function photograph(page, name) {
  await page.mouse.move(0, 0);
  const path = fileURLToPath(new URL(`../../../docs/images/${name}.png`, import.meta.url));
  await page.screenshot({ path });
}

async function sharedRoom() {
  const board = [
    [2, 0, 0, 0],
    [4, 8, 0, 2],
    [128, 64, 32, 16],
    [256, 512, 1024, 2048],
  ];
  const room = await createRoom(host, {
    board,
    score: 34_812,
    mode: "democracy",
    windowMs: 10_000,
  });
  const page = await join(scope, browser, host, room, LOOK);
  await rename(page, "Laptop");
  const others = [];
  for (const name of ["Phone", "Tablet", "Pico"]) others.push(await seat(host, room, { name }));
  await others[0].ask("chat", { text: "Keep the big one in the corner." });
  await others[1].ask("chat", { text: "Right, then down?" });
  await others[0].ask("move", { direction: "left" });
  await others[1].ask("move", { direction: "right" });
  await slide(page, ["right"]);
  await page.locator("#keys .mine").waitFor();
  await photograph(page, "page-2048");
}

async function life() {
  const page = await open(scope, browser, `${host.url}/life`);
  await page.getByText("What is this?").click();
  await pick(page, "R-pentomino");
  await press(page, "Identify");
  await says(page, "#identity", /settles/);
  await goTo(page, 250);
  await press(page, "Fit to view");
  await photograph(page, "page-life");
}

async function trilife() {
  const page = await open(scope, browser, `${host.url}/trilife`);
  await press(page, "Step");
  await says(page, "#tick", "1");
  await photograph(page, "page-trilife");
}

async function handheld() {
  const page = await visit(scope, browser, `${host.url}/handheld`, LOOK);
  await opens(page, "Menu");
  await stillPicture(page);
  await photograph(page, "page-handheld");
}

try {
  await sharedRoom();
  await life();
  await trilife();
  await handheld();
  for (const close of closers) await close();
} finally {
  await Promise.all([browser.close(), host.stop()]);
}
