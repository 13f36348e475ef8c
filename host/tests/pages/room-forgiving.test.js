// The 2048 page after a mistake, an absence, or a friend's getting there first.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost, until } from "../harness/host.js";
import { createRoom, joinCode, OPEN_BOARD, seat } from "../rooms/players.js";
import { launch, PHONE, press, says, settles, toasts, visit } from "./browser.js";
import { startProxy } from "./network.js";
import { board, join, roomOf, say, slide } from "./room.js";

const [browser, host] = await Promise.all([launch(), startHost({ args: ["--grace", "0.2"] })]);
after(() => Promise.all([browser.close(), host.stop()]));

const SETUP = { seed: 7, board: [[8, 8, 0, 0], [32, 0, 0, 0], [32, 0, 0, 0], OPEN_BOARD[0]] };
const hasEnded = (room) => until(async () => (await joinCode(host, room)) === "ended");

/** Closes a page, and gives a new tab of its browser once the room has ended. */
async function leave(page) {
  const [room, tab] = [roomOf(page), await page.context().newPage()];
  await page.close({ runBeforeUnload: true });
  await hasEnded(room);
  await tab.goto(`${host.url}/?game=${room}`);
  return tab;
}

async function goOn(page) {
  await press(page, "Continue from this board");
  await says(page, "#roster", /you/);
}

test("a restarted game is among everyone's earlier ones, until Undo brings it back", async (t) => {
  const room = await createRoom(host, SETUP);
  const pages = [await join(t, browser, host, room), await join(t, browser, host, room)];
  const [owner, guest] = pages;
  await slide(guest, ["left"]);
  await says(owner, "#score", "16");
  const before = await board(owner);
  await press(owner, "5×5");
  await press(owner, "New game");
  await toasts(owner, /Undo brings the last one back/);
  await press(owner, "Classic");
  await says(guest, "#merge [aria-pressed=true]", "Classic");
  for (const page of pages) await says(page, "#earlier-games", /^16 points\s+4×4 · 32$/);

  await press(owner, "Undo");
  await toasts(guest, "The owner brought the last game back.");
  for (const page of pages) {
    await settles(() => board(page), before);
    assert.ok(await page.isHidden("#earlier"));
  }
  await slide(guest, ["down"]);
  await says(guest, "#best", "80");
});

test("the second tap of a double one does not confirm a restart", async (t) => {
  const page = await join(t, browser, host, await createRoom(host, { score: 96 }), PHONE);
  const isStillAsking = await page.evaluate(() => {
    for (const id of ["restart", "confirm-restart"]) document.getElementById(id).click();
    return document.getElementById("confirm").open;
  });
  assert.ok(isStillAsking);
  await press(page, "New game");
  await says(page, "#score", "0");
});

test("Best counts all of one's points in a game that began in a continued room", async (t) => {
  const page = await leave(await join(t, browser, host, await createRoom(host, { score: 96 })));
  await goOn(page);
  await press(page, "Restart");
  await press(page, "New game");
  await says(page, "#score", "0");
  const score = async (tab) => Number(await tab.textContent("#score"));
  const playPast = (tab, points) =>
    until(async () => {
      await slide(tab, ["left", "down", "right", "up"]);
      return (await score(tab)) > points;
    });
  await playPast(page, 0);

  const tab = await leave(page);
  await goOn(tab);
  await playPast(tab, await score(tab));
  await until(() =>
    tab.$$eval("#score, #best", ([score, best]) => score.textContent === best.textContent),
  );
});

test("whoever continues after a friend did so from an older board is told, and offered their own", async (t) => {
  const room = await createRoom(host, SETUP);
  const page = await join(t, browser, host, room);
  await slide(page, ["left"]);
  await says(page, "#score", "16");
  const mine = await board(page);
  const tab = await leave(page);
  const friend = await seat(host, await createRoom(host, { ...SETUP, continues: room }));
  // The friend's game is further on by now, but is not the same one.
  await friend.ask("move", { direction: "down" });

  await goOn(tab);
  await says(tab, "#other-text", /friend continued this game first.*Yours, with 16 points/);
  assert.deepEqual(await board(tab), friend.state.board);
  await press(tab, "Continue mine");
  await tab.waitForURL((url) => !url.href.includes(friend.state.room));
  await says(tab, "#score", "16");
  assert.deepEqual(await board(tab), mine);
});

test("an old invitation leads a newcomer to the friends who are playing on", async (t) => {
  const first = "C".repeat(16);
  const friend = await seat(host, await createRoom(host, { ...SETUP, continues: first }));
  const page = await visit(t, browser, `${host.url}/?game=${first}`);
  await page.waitForURL((url) => url.href.includes(friend.state.room));
  await says(page, "#players", "2");
});

test("a player whose room ended while they were offline is told what did not get through", async (t) => {
  const proxy = await startProxy(t, host);
  const room = await createRoom(host, { ...SETUP, score: 96 });
  const page = await join(t, browser, proxy, room);
  proxy.cut();
  await slide(page, ["left"]);
  await say(page, "back soon");
  await hasEnded(room);
  proxy.mend();
  await says(
    page,
    "#undelivered",
    "Your last move and your message “back soon” did not get through.",
  );
  await goOn(page);
  assert.equal(await page.inputValue("#message"), "back soon");
});
