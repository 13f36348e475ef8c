// Every page, for every eye and hand.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import axe from "axe-core";

import { startHost, until } from "../harness/host.js";
import { createRoom, OPEN_BOARD, seat } from "../rooms/players.js";
import { DESKTOP, launch, PHONE, press, says, visit } from "./browser.js";
import { openFile } from "./field.js";
import { join } from "./room.js";

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));

async function audit(page, state) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target }) => `${id} ${target}`),
  );
  assert.deepEqual(faults, [], state);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width, `${state} scrolls sideways`);
}

/** Presses Tab until the focus is on this element. */
async function tabTo(page, selector) {
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press("Tab");
    if (await page.$eval(selector, (element) => element.matches(":focus-visible"))) return;
  }
  assert.fail(`Tab never reaches ${selector}`);
}

for (const [device, colorScheme] of [
  [PHONE, "light"],
  [DESKTOP, "dark"],
]) {
  test(`axe finds no fault, ${device.viewport.width} px wide and ${colorScheme}`, async (t) => {
    const board = [0, 4, 8, 12].map((first) => [1, 2, 3, 4].map((n) => 2 ** (first + n)));
    board[3][3] = 0;
    const setup = { board, score: 123_456_789, mode: "democracy", windowMs: 60_000 };
    const room = await createRoom(host, setup);
    const page = await join(t, browser, host, room, {
      ...device,
      colorScheme,
      reducedMotion: "reduce",
    });
    for (let player = 0; player < 6; player++) {
      const other = await seat(host, room, { name: "W".repeat(32) });
      await other.ask("chat", { text: "w".repeat(60) });
      await other.ask("move", { direction: "down" });
    }
    await page.getByRole("button", { name: "Down, 6 votes" }).waitFor();
    await audit(page, "a vote");
    await press(page, "Invite");
    await audit(page, "the invitation");

    await page.goto(`${host.url}/?game=unknown`);
    await says(page, "#closed-title", "This game has ended");
    await audit(page, "an ended game");
    for (const game of ["life", "trilife"]) {
      await page.goto(`${host.url}/${game}`);
      await says(page, "#dimensions", /×/);
      await audit(page, game);
    }
    await openFile(page, "xp8_63/B3/S23L");
    await press(page, "Identify");
    await says(page, "#measures", /heat/i);
    await audit(page, "an answer");
    for (const dialog of ["Library", "Open", "Share"]) {
      await press(page, dialog);
      await page.locator("dialog[open]").waitFor();
      await audit(page, dialog);
      await page.keyboard.press("Escape");
    }
    await page.goto(`${host.url}/handheld`);
    await page.locator("#screen[data-screen]").waitFor();
    await audit(page, "the handheld");
  });
}

test("at any size, every control by the field is whole and the field has room", async (t) => {
  const page = await visit(t, browser, `${host.url}/life`, { reducedMotion: "reduce" });
  await says(page, "#dimensions", /×/);
  const sizes = "320x500 667x320 844x340 360x740 600x800 800x600 860x700 900x480 1024x768";
  for (const size of sizes.split(" ")) {
    const [width, height] = size.split("x").map(Number);
    await page.setViewportSize({ width, height });
    const faults = await page.evaluate(() => {
      const box = (element) => element.getBoundingClientRect();
      const stage = box(document.querySelector(".stage"));
      const isCut = ({ left, right, bottom }) =>
        left < stage.left || right > stage.right || bottom > Math.min(stage.bottom, innerHeight);
      const all = (selector) =>
        [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
      return [
        ...all(".stage :is(button, input, dd, .slider span)").filter((one) => isCut(box(one))),
        ...all("[type=range]").filter((one) => box(one).width < 80),
        ...all("canvas").filter((one) => box(one).height < 240),
        ...all("html").filter((one) => one.scrollWidth > innerWidth),
      ].map((one) => one.id || one.tagName);
    });
    assert.deepEqual(faults, [], size);
  }
});

test("a room can be run by keyboard alone", async (t) => {
  const page = await join(t, browser, host, await createRoom(host, { board: OPEN_BOARD }));
  await page.keyboard.press("ArrowLeft");
  await says(page, "#announcer", "You moved left. 0 points.");
  await tabTo(page, "#message");
  await page.keyboard.type("hello\n");
  await says(page, "[role=log]", "Player 1 hello");
  await tabTo(page, "#mode [value=democracy]");
  await page.keyboard.press("Space");
  await says(page, "#mode [aria-pressed=true]", /Democracy/);
  await page.keyboard.press("ArrowRight");
  await says(page, "#last", "The vote went right");
});

test("with reduced motion Life opens paused, and a blinker can be drawn by keyboard", async (t) => {
  const page = await visit(t, browser, `${host.url}/life`, { reducedMotion: "reduce" });
  await says(page, "#announcer", /^Tick 0, population [1-9]/);
  await says(page, "#run", "Run");
  await tabTo(page, "#clear");
  await page.keyboard.press("Enter");
  await says(page, "#population", "0");
  await tabTo(page, "canvas");
  for (const key of ["Enter", "ArrowRight", "Enter", "ArrowRight", "Enter", "."]) {
    await page.keyboard.press(key);
  }
  await says(page, "#announcer", "Tick 1, population 3.");
  await page.keyboard.press("Space");
  await until(async () => Number(await page.textContent("#tick")) > 2);
});

test("the theme follows the system until it is chosen, and then holds on every page", async (t) => {
  const page = await visit(t, browser, `${host.url}/life`, { colorScheme: "dark" });
  const background = () => page.$eval("html", (root) => getComputedStyle(root).backgroundColor);
  assert.equal(await background(), "rgb(14, 18, 32)");
  await press(page, "Dark theme");
  await page.getByRole("link", { name: "Trilife" }).click();
  await page.waitForURL("**/trilife");
  await says(page, "[aria-current]", "Trilife");
  assert.equal(await background(), "rgb(243, 245, 251)");
});
