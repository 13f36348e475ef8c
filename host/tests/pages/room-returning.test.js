// Leaving the 2048 page, losing its host, and coming back.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { hostFor, startHost, until } from "../harness/host.js";
import { createRoom, joinCode, OPEN_BOARD, seat } from "../rooms/players.js";
import { scratchFile } from "../rooms/stores.js";
import { LAN, launch, press, says, settles, toasts, visit } from "./browser.js";
import { startProxy } from "./network.js";
import { board, join, roomOf, seated, slide } from "./room.js";

const [browser, host, hasty] = await Promise.all([
  launch(),
  startHost({ args: ["--grace", "120"] }),
  // It never drops a page for its silence, so a page that goes must say so.
  startHost({ args: ["--grace", "0.2", "--ping-interval", "600000"] }),
]);
after(() => Promise.all([browser.close(), host.stop(), hasty.stop()]));

const SETUP = { seed: 7, board: [[8, 8, 0, 0], ...OPEN_BOARD.slice(1)] };

/** Waits until a seat that is disconnected now would have been given up. */
async function outwaitGrace() {
  const witness = await seat(hasty, await createRoom(hasty));
  const commits = () => hasty.metric("pocketgrid_store_commit_seconds_count");
  const before = await commits();
  witness.socket.close();
  await until(async () => (await commits()) >= before + 2);
  await until(async () => (await joinCode(hasty, witness.state.room)) === "ended");
}

test("a page in the back/forward cache is no ghost, and Back retakes its seat", async (t) => {
  const caching = await launch({ backForwardCache: true });
  t.after(() => caching.close());
  const room = await createRoom(hasty);
  const page = await caching.newPage();
  await page.goto(`${hasty.url}/?game=${room}`);
  await seated(page);
  const friend = await seat(hasty, room);
  await page.evaluate(() => {
    addEventListener("pageshow", ({ persisted }) => {
      document.getElementById("message").value = `cached: ${persisted}`;
      document.getElementById("send").click();
    });
  });

  await page.goto(`http://${LAN}:${hasty.port}/healthz`);
  await until(() => friend.state.owner === 2 && friend.state.players === 1);
  await outwaitGrace();
  await page.evaluate(() => history.back()).catch(() => {});
  await until(() => friend.state.owner === 1 && friend.lines.length === 1);
  assert.deepEqual(friend.lines, [{ player: 1, name: "Player 1", text: "cached: true" }]);
});

test("a look at Life that outlasts the grace costs neither the game nor its ownership", async (t) => {
  const room = await createRoom(hasty, SETUP);
  const page = await join(t, browser, hasty, room);
  const ways = [
    [
      () => page.getByRole("link", { name: "Life", exact: true }).click(),
      () => page.click("#to-2048"),
    ],
    [() => page.goto(`${hasty.url}/trilife`), () => page.goBack()],
  ];
  for (const [leave, comeBack] of ways) {
    await leave();
    await page.waitForURL(/life$/);
    await outwaitGrace();
    await comeBack();
    await says(page, "#roster", /^1\s+Player 1\s+you, owner$/);
    assert.equal(roomOf(page), room);
  }
});

test("/ leads back to the last board, however many visits later, and friends meet there", async (t) => {
  const room = await createRoom(hasty, SETUP);
  const pages = [await join(t, browser, hasty, room), await join(t, browser, hasty, room)];
  await slide(pages[0], ["left"]);
  for (const page of pages) await says(page, "#score", "16");
  const last = await board(pages[0]);
  const [ann, bob] = await Promise.all(pages.map((page) => page.context().newPage()));
  for (const page of pages) await page.close({ runBeforeUnload: true });
  await until(async () => (await joinCode(hasty, room)) === "ended");

  for (let visits = 0; visits < 3; visits++) {
    await ann.goto(hasty.url);
    await seated(ann);
  }
  const saved = await ann.evaluate(() => JSON.parse(localStorage["pocketgrid.1.boards"]).length);
  assert.equal(saved, 1, "an unplayed board takes no place");
  await says(ann, "#earlier-games", /^16 points\s+4×4 · 16$/);
  await press(ann, "Continue last game");
  await settles(() => board(ann).catch(() => null), last);
  await says(ann, "#best", "16");

  await bob.goto(`${hasty.url}/?game=${room}`);
  await press(bob, "Continue from this board");
  await says(ann, "#players", "2");
  await bob.waitForURL(ann.url());

  // The first link still leads to the newest board.
  await slide(bob, ["down"]);
  await until(async () => String(await board(bob)) !== String(last));
  const [newest, sequel, later] = [await board(bob), roomOf(bob), await bob.context().newPage()];
  for (const page of [ann, bob]) await page.close({ runBeforeUnload: true });
  await until(async () => (await joinCode(hasty, sequel)) === "ended");
  await later.goto(`${hasty.url}/?game=${room}`);
  await settles(() => board(later, "closed-slots"), newest);
});

test("a game that a friend restarts while the page is offline is kept as an earlier game", async (t) => {
  const proxy = await startProxy(t, host);
  const room = await createRoom(host, { ...SETUP, score: 500 });
  const friend = await seat(host, room);
  const page = await join(t, browser, proxy, room);
  await says(page, "#score", "500");
  proxy.cut();
  await page.locator("#connection").waitFor();
  await friend.ask("restart");
  proxy.mend();
  await says(page, "#score", "0");
  await page.reload();
  await says(page, "#earlier-games", /^500 points/);
});

test("a board outlives twenty lesser games, and a lesser game in its own room", async (t) => {
  const room = await createRoom(host, SETUP);
  const save = (room, score) => ({
    room,
    score,
    board: OPEN_BOARD,
    merge: "classic",
    mode: "first-come",
    over: false,
  });
  const lesser = Array.from({ length: 18 }, (_, n) => save(`${n}`.padStart(16, "A"), 100 + n));
  const value = JSON.stringify([save(room, 7000), ...lesser, save("B".repeat(16), 9000)]);
  const localStorage = [{ name: "pocketgrid.1.boards", value }];
  const storageState = { cookies: [], origins: [{ origin: host.url, localStorage }] };
  const page = await join(t, browser, host, room, { storageState });
  await press(page, "Play this one");
  await slide(page, ["left"]);
  await says(page, "#score", "16");
  await page.reload();
  await says(page, "#earlier-games", /^7,000 points.*9,000 points/s);
  await page.getByRole("button", { name: "7,000 points" }).click();
  await page.waitForURL((url) => !url.href.includes(room));
  await says(page, "#score", "7,000");
});

test("every unfinished game stays, and a full storage is told of and loses none", async (t) => {
  const saves = Array.from({ length: 600 }, (_, n) => ({
    room: `${n}`.padStart(16, "A"),
    score: 4 + n,
    board: OPEN_BOARD,
    merge: "classic",
    mode: "first-come",
    over: n % 2 === 1,
  }));
  const localStorage = [{ name: "pocketgrid.1.boards", value: JSON.stringify(saves) }];
  const storageState = { cookies: [], origins: [{ origin: host.url, localStorage }] };
  const page = await join(t, browser, host, await createRoom(host, SETUP), { storageState });
  const stored = () => page.evaluate(() => JSON.parse(localStorage["pocketgrid.1.boards"]));
  await slide(page, ["left"]);
  await settles(async () => (await stored())[0].moves, 1);
  const kept = await stored();
  assert.deepEqual(
    kept.slice(1),
    saves.filter(({ over }, n) => !over || n < 40),
  );

  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        window.localStorage.filler = (window.localStorage.filler ?? "") + "x".repeat(size);
      } catch {
        // The next is half as long.
      }
    }
  });
  await page.goto(`${host.url}/?game=${await createRoom(host, SETUP)}`);
  await seated(page);
  await slide(page, ["left"]);
  await toasts(page, /storage is full/);
  assert.deepEqual(await stored(), kept);
  assert.equal(await page.locator("#earlier-games button").count(), 301);
});

test("a link still works with a sentence's punctuation after it", async (t) => {
  const room = await createRoom(host);
  const page = await visit(t, browser, `${host.url}/?game=${room}`);
  for (const tail of [".", ")", ").", "%22,", "'s"]) {
    await page.goto(`${host.url}/?game=${room}${tail}`);
    await says(page, "#roster", /you/);
    assert.equal(roomOf(page), room);
  }
});

const OUTAGES = {
  "is offline": (proxy) => proxy.cut(),
  "has lost its connection unawares": (proxy) => (proxy.passUp = proxy.passDown = () => false),
  "loses its connection as it sends": (proxy) => {
    proxy.passUp = (packet) => !packet.includes('["restart"') || proxy.cut();
  },
};

for (const [outage, begin] of Object.entries(OUTAGES)) {
  test(`a restart from a page that ${outage} wipes nobody's moves`, async (t) => {
    const proxy = await startProxy(t, host);
    const room = await createRoom(host, SETUP);
    const page = await join(t, browser, proxy, room);
    const friend = await seat(host, room);
    await says(page, "#players", "2");
    begin(proxy);
    await press(page, "Restart");
    await page.locator("#connection").waitFor();
    await friend.ask("move", { direction: "left" });
    await slide(page, ["down"]);
    proxy.cut();
    proxy.mend();
    await toasts(page, /nothing was changed/);
    await until(() => friend.state.moves === 2);
    assert.equal(friend.state.restarts, 0);
  });
}

test("a restart that waits on a stalled connection is dropped if the board moves meanwhile", async (t) => {
  const proxy = await startProxy(t, host);
  const room = await createRoom(host, SETUP);
  const page = await join(t, browser, proxy, room);
  const friend = await seat(host, room);
  const stalled = [];
  proxy.passUp = (packet, socket) => void stalled.push(() => socket.emit("message", packet, false));
  await press(page, "Restart");
  // The notice may be for an earlier question, and an answer within a second counts as prompt.
  await Promise.all([says(page, "#connection", "The host is not answering…"), sleep(1100)]);
  await friend.ask("move", { direction: "left" });
  await says(page, "#score", "16");
  proxy.mend();
  for (const deliver of stalled) deliver();
  await toasts(page, /nothing was changed/);
  await slide(page, ["down"]);
  await until(() => friend.state.moves === 2);
  assert.equal(friend.state.restarts, 0);
});

test("autoplay goes on after a reload and a restart, and no WebSocket is tried in vain", async (t) => {
  const options = { store: scratchFile(), args: ["--grace", "120"] };
  const first = await hostFor(t, options);
  const page = await join(t, browser, first);
  const goesOn = async () => {
    await page.locator("#connection").waitFor({ state: "hidden" });
    await page.locator("#autoplay[aria-pressed=true]").waitFor();
    const before = String(await board(page));
    await until(async () => String(await board(page)) !== before);
  };
  await press(page, "Autoplay");
  await goesOn();
  await page.reload();
  await goesOn();

  let [sockets, failures] = [0, 0];
  page.on("websocket", () => sockets++).on("requestfailed", () => failures++);
  await first.stop("SIGKILL");
  await until(() => failures >= 2);
  await hostFor(t, { ...options, port: first.port });
  await goesOn();
  assert.equal(sockets, 1);
});

test("a host that freezes is noticed, without a key press, before its connection is given up", async (t) => {
  const frozen = await hostFor(t);
  const page = await join(t, browser, frozen, await createRoom(frozen, SETUP));
  frozen.signal("SIGSTOP");
  await says(page, "#connection", "The host is not answering…");
  await slide(page, ["left"]);
  frozen.signal("SIGCONT");
  await says(page, "#score", "16");
  await page.locator("#connection").waitFor({ state: "hidden" });
});

test("a page reconnects to a host whose store is down, and a restart is not kept for later", async (t) => {
  const ailing = await hostFor(t, { store: scratchFile(), args: ["--grace", "120"] });
  const limit = (bytes) => execFileSync("prlimit", [`-p${ailing.pid}`, `--fsize=${bytes}:`]);
  const proxy = await startProxy(t, ailing);
  const page = await join(t, browser, proxy, await createRoom(ailing, SETUP));
  limit(0);
  await press(page, "Restart");
  await says(page, "#connection", "Waiting for the host…");
  proxy.cut();
  await says(page, "#connection", "Reconnecting…");
  proxy.mend();
  await says(page, "#connection", "Waiting for the host…");
  limit("unlimited");
  await toasts(page, /nothing was changed/);
  assert.deepEqual(await board(page), SETUP.board);
});
