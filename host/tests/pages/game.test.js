// The 2048 page's controls.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import jsQR from "jsqr";
import { PNG } from "pngjs";

import { startHost, until } from "../harness/host.js";
import { createRoom, OPEN_BOARD, replay, seat } from "../rooms/players.js";
import { LAN, launch, PHONE, press, says, settles, toasts, touch, visit } from "./browser.js";
import { startProxy } from "./network.js";
import { board, join, rename, roomOf, say, slide, tiles } from "./room.js";

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));

const SETUP = { seed: 7, board: OPEN_BOARD };
const ROUND = ["left", "down", "right", "up"];
const withTopRow = (row) => [row, ...Array(3).fill([0, 0, 0, 0])];
const play = async (t, setup, options) =>
  join(t, browser, host, await createRoom(host, setup), options);

test("arrows, WASD and HJKL slide; typing and the browser's shortcuts do not", async (t) => {
  const page = await play(t, SETUP);
  await page.getByLabel("Your name").pressSequentially("sal");
  await page.getByRole("textbox", { name: "Message" }).pressSequentially("wasd hjkl");
  await slide(page, ROUND);
  await page.keyboard.press("Enter");
  await says(page, "#lines", "sal wasd hjkl");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+a");
  assert.deepEqual(await board(page), OPEN_BOARD);

  await slide(page, ROUND);
  await page.keyboard.type("asdwhjlkASDW");
  const { state } = await replay(host, SETUP, Array(4).fill(ROUND).flat());
  await settles(() => tiles(page), state.board);
  await says(page, "#score", String(state.score));
});

test("on a French keyboard, the keys where WASD lie slide", async (t) => {
  const page = await play(t, SETUP);
  for (const [key, code] of Object.entries({ q: "KeyA", s: "KeyS", d: "KeyD", z: "KeyW" })) {
    await page.dispatchEvent("body", "keydown", { key, code });
  }
  await settles(() => board(page), (await replay(host, SETUP, ROUND)).state.board);
});

test("a name that was typed counts from the next swipe", async (t) => {
  const page = await play(t, SETUP, PHONE);
  await page.getByLabel("Your name").pressSequentially("Ada");
  await page.evaluate(() => scrollTo(0, 0));
  await touch(page, [[[250, 250]], [[200, 250]], [[150, 250]]]);
  await says(page, "#roster", /Ada/);
  await says(page, "#last", "You moved left");
});

test("swipes and touch keys slide, and a swipe never scrolls", async (t) => {
  const page = await play(t, SETUP, PHONE);
  await page.evaluate(() => scrollTo(0, 30));
  const swipes = { left: [-1, 0], down: [0, 1], right: [1, 0], up: [0, -1] };
  for (const [dx, dy] of Object.values(swipes)) {
    await touch(
      page,
      [0, 15, 50, 110].map((far) => [[180 + dx * far, 250 + dy * far]]),
    );
  }
  await settles(() => board(page), (await replay(host, SETUP, ROUND)).state.board);
  assert.equal(await page.evaluate(() => scrollY), 30);

  for (const name of ROUND) await page.locator(`#keys [value=${name}]`).tap();
  await settles(() => board(page), (await replay(host, SETUP, [...ROUND, ...ROUND])).state.board);
});

for (const [reducedMotion, expected] of [
  ["no-preference", ["merge", "spawn", "translate"]],
  ["reduce", []],
]) {
  test(`tiles slide and merge, as motion "${reducedMotion}" allows`, async (t) => {
    const page = await play(t, { board: withTopRow([4, 2, 2, 0]) }, { reducedMotion });
    await settles(() => tiles(page), withTopRow([4, 2, 2, 0]));
    await page.$eval("#tiles", (layer) => {
      for (const deal of layer.getAnimations({ subtree: true })) deal.finish();
    });
    await page.evaluate(() => {
      const layer = document.getElementById("tiles");
      window.motion = [];
      new MutationObserver(() => {
        const moving = layer.getAnimations({ subtree: true });
        window.motion.push(...moving.map((one) => one.animationName ?? one.transitionProperty));
      }).observe(layer, { childList: true });
    });
    await slide(page, ["right"]);
    await says(page, "#score", "12");
    assert.deepEqual([...new Set(await page.evaluate(() => window.motion))].sort(), expected);
    await settles(async () => (await tiles(page))[0][3], 8);
    await says(page, "#announcer", "You moved right. 12 points.");
  });
}

test("chat reaches latecomers, shows markup as typed, and stops at 500 characters", async (t) => {
  const room = await createRoom(host);
  const page = await join(t, browser, host, room);
  const [name, text] = ["<b>Ada</b>", `<img src=x onerror="alert(1)"> &amp; 🙂`];
  await rename(page, name);
  await say(page, text);
  await says(page, "#lines", `${name} ${text}`);

  const late = await join(t, browser, host, room);
  await says(late, "#lines", `${name} ${text}`);
  assert.ok((await late.innerText("#roster")).includes(name));
  assert.equal(await late.locator("main b, #lines img").count(), 0);

  await say(page, "🙂".repeat(501));
  await toasts(page, /500 characters/);
  assert.equal(await page.inputValue("#message"), "🙂".repeat(501));
  await say(page, "🙂".repeat(500));
  await says(late, "#lines p:nth-child(2)", `${name} ${"🙂".repeat(500)}`);
});

test("on a phone, chat from below the screen is glimpsed, and a new board comes into view", async (t) => {
  const room = await createRoom(host);
  const page = await join(t, browser, host, room, PHONE);
  await (await seat(host, room, { name: "Ann" })).ask("chat", { text: "left!" });
  await settles(() => page.textContent("#glimpse"), "Ann left!");
  // On a busy machine the glimpse may be over by now.
  await page.$eval("#glimpse", (glimpse) => (glimpse.hidden = false));
  await page.touchscreen.tap(200, 28);
  await until(() =>
    page.$eval("#message", (it) => it.getBoundingClientRect().bottom < innerHeight),
  );
  assert.equal(roomOf(page), room);

  await press(page, "5×5");
  await settles(async () => (await board(page)).length, 5);
  await settles(() => page.evaluate(() => scrollY), 0);
});

test("votes show live with a countdown, and the winner plays", async (t) => {
  const room = await createRoom(host, { ...SETUP, windowMs: 60_000 });
  const page = await join(t, browser, host, room);
  const others = [await seat(host, room), await seat(host, room)];
  await page.getByRole("button", { name: "Democracy" }).click();
  await until(() => others[0].state.mode === "democracy");

  await slide(page, ["left"]);
  await others[0].ask("move", { direction: "up" });
  const counts = () => page.locator("#keys span").allInnerTexts();
  await settles(counts, ["1", "1", "0", "0"]);
  await page.getByRole("button", { name: "Left, 1 vote" }).and(page.locator(".mine")).waitFor();
  const secondsLeft = async () => parseFloat(await page.innerText("#countdown"));
  const earlier = await secondsLeft();
  await until(async () => (await secondsLeft()) < earlier);

  await others[1].ask("move", { direction: "up" });
  await says(page, "#last", "The vote went up");
  assert.equal(await page.locator("#countdown").isVisible(), false);
  await page.getByRole("button", { name: "Random Extreme" }).click();
  await until(() => others[0].state.mode === "random-extreme");
});

test("the owner undoes, restarts and sets the board; anyone switches autoplay", async (t) => {
  const start = withTopRow([8, 8, 0, 0]);
  const room = await createRoom(host, { board: start });
  const [owner, guest] = [await join(t, browser, host, room), await join(t, browser, host, room)];
  await slide(guest, ["right"]);
  for (const page of [owner, guest]) await says(page, "#score", "16");
  for (const name of ["Undo", "Restart", "5×5", "Classic", "Democracy"]) {
    assert.ok(await guest.getByRole("button", { name }).isDisabled(), name);
  }
  await press(owner, "Undo");
  await settles(() => tiles(guest), start);
  await says(guest, "#score", "0");
  await says(guest, "#announcer", "Move undone. 0 points.");
  await says(guest, "#best", "16");

  await slide(guest, ["left"]);
  await says(owner, "#score", "16");
  await press(owner, "6×6");
  await press(owner, "Keep playing");
  await press(owner, "5×5");
  await press(owner, "New game");
  for (const page of [owner, guest]) await settles(async () => (await board(page)).length, 5);
  await press(owner, "Classic");
  await says(guest, "#merge [aria-pressed=true]", "Classic");

  await press(guest, "Autoplay");
  await says(owner, "#last", /^Autoplay moved/);
  await press(owner, "Autoplay");
  await guest.locator("#autoplay[aria-pressed=false]").waitFor();
});

test("winning lets play go on, and losing offers a new game", async (t) => {
  const winner = await play(t, { board: withTopRow([1024, 1024, 0, 0]) });
  await slide(winner, ["left"]);
  await says(winner, "#overlay-title", "2048!");
  await press(winner, "Keep going");
  assert.equal(await winner.locator("#overlay").isVisible(), false);

  const stuck = [
    [8, 16, 32, 0],
    [64, 128, 256, 8],
    [16, 32, 64, 16],
    [64, 128, 256, 32],
  ];
  await winner.goto(`${host.url}/?game=${await createRoom(host, { board: stuck })}`);
  await settles(() => board(winner), stuck);
  await slide(winner, ["right"]);
  await says(winner, "#overlay-title", "Game over");
  await winner.keyboard.press("Enter");
  await settles(async () => (await board(winner)).flat().filter(Boolean).length, 2);
  assert.equal(await winner.locator("#overlay").isVisible(), false);
});

test("the invitation copies and encodes the link, and explains a loopback address", async (t) => {
  const proxy = await startProxy(t, host);
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await join(t, browser, proxy, null, { permissions, colorScheme: "dark" });
  assert.ok(page.url().startsWith(`${proxy.url}/?game=`));
  await press(page, "Invite");
  await press(page, "Copy link");
  await says(page, "#copy", "Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());
  await says(page, "#loopback", /pocketgrid --bind 0\.0\.0\.0/);

  await page.locator("#qr").evaluate((picture) => picture.decode());
  const { data, width, height } = PNG.sync.read(await page.locator("#qr").screenshot());
  assert.equal(jsQR(new Uint8ClampedArray(data), width, height)?.data, page.url());
});

test("on a local network, with no clipboard API, the link still copies and needs no advice", async (t) => {
  const page = await join(t, browser, { url: `http://${LAN}:${host.port}` });
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await press(page, "Invite");
  await press(page, "Copy link");
  await says(page, "#copy", "Copied");
  assert.equal(await page.locator("#loopback").isVisible(), false);
  await press(page, "Close");
  await page.getByRole("textbox", { name: "Message" }).press("ControlOrMeta+v");
  assert.equal(await page.inputValue("#message"), page.url());
});

test("what a browser stored in format 1 still opens, and damage is passed over", async (t) => {
  const stored = {
    "pocketgrid.1.name": '"Ada"',
    "pocketgrid.1.theme": '"dark"',
    "pocketgrid.1.best.4.cascade": "5120",
    "pocketgrid.1.best.5.cascade": "{",
    "pocketgrid.1.boards": `[null,{"room":"AAAAAAAAAAAAAAAA","board":[[2,4,8,16],[0,0,0,0],[0,0,0,0],[0,0,0,0]],"score":68,"merge":"cascade","mode":"first-come","over":false}]`,
  };
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: host.url, localStorage }] };
  const page = await visit(t, browser, `${host.url}/?game=AAAAAAAAAAAAAAAA`, { storageState });
  await press(page, "Continue from this board");
  await says(page, "#score", "68");
  assert.deepEqual(await board(page), withTopRow([2, 4, 8, 16]));
  await says(page, "#best", "5,120");
  await says(page, "#roster", /Ada/);
  assert.equal(await page.getAttribute("#theme", "aria-pressed"), "true");
});
