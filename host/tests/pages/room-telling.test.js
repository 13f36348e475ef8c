// What the 2048 page shows and tells: wins, scores, votes and changes, on every size of screen.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost } from "../harness/host.js";
import { createRoom, OPEN_BOARD, seat } from "../rooms/players.js";
import { launch, PHONE, press, says, settles, toasts } from "./browser.js";
import { join, seated, slide } from "./room.js";

const [browser, host] = await Promise.all([launch(), startHost({ args: ["--grace", "120"] })]);
after(() => Promise.all([browser.close(), host.stop()]));

const withTopRow = (row) => [row, ...Array(3).fill([0, 0, 0, 0])];

test("a win stays on show though play goes straight on, and then lifts by itself", async (t) => {
  const room = await createRoom(host, { board: withTopRow([1024, 1024, 0, 0]), seed: 1 });
  const page = await join(t, browser, host, room);
  await page.$eval("#overlay", (overlay) => {
    window.changes = [];
    new MutationObserver(() => window.changes.push([overlay.hidden, performance.now()])).observe(
      overlay,
      { attributeFilter: ["hidden"] },
    );
  });
  await slide(page, ["left", "down", "right"]);
  await says(page, "#last", "You moved right");
  await page.locator("#overlay").waitFor({ state: "hidden" });
  const [[wasHidden, shown], [, lifted]] = await page.evaluate(() => window.changes);
  assert.ok(!wasHidden && lifted - shown > 2000, `${lifted - shown}`);
  assert.equal(await page.textContent("#overlay-title"), "2048!");
  assert.ok(await page.isVisible("#won"));
});

test("Best counts only the points of one's own moves", async (t) => {
  const board = [
    [8, 8, 0, 0],
    [32, 0, 0, 0],
    [32, 0, 0, 0],
    [256, 128, 512, 1024],
  ];
  const room = await createRoom(host, { board, score: 5000, merge: "classic", seed: 1 });
  const page = await join(t, browser, host, room);
  const friend = await seat(host, room);
  await says(page, "#score", "5,000");
  await says(page, "#best", "0");
  await slide(page, ["left"]);
  await says(page, "#best", "16");
  await press(page, "Undo");
  await says(page, "#score", "5,000");
  await slide(page, ["left"]);
  await says(page, "#score", "5,016");
  await page.reload();
  await seated(page);
  await slide(page, ["down"]);
  await says(page, "#best", "80");

  await press(page, "Undo");
  await says(page, "#score", "5,016");
  await friend.ask("move", { direction: "down" });
  await says(page, "#score", "5,080");
  await friend.ask("leave");
  await press(page, "Autoplay");
  await settles(
    async () => Number((await page.textContent("#score")).replace(",", "")) > 5080,
    true,
  );
  await press(page, "Autoplay");
  await says(page, "#best", "80");

  await page.goto(
    `${host.url}/?game=${await createRoom(host, { board: withTopRow([64, 64, 0, 0]) })}`,
  );
  await seated(page);
  await press(page, "Autoplay");
  await says(page, "#score", /^1\d\d$/);
  await says(page, "#best", "0");
});

test("a phone is told of the owner's changes, and of becoming the owner", async (t) => {
  const room = await createRoom(host);
  const owner = await seat(host, room);
  const phone = await join(t, browser, host, room, PHONE);
  await says(phone, "#why", "First come");
  await owner.ask("mode", { mode: "democracy" });
  await toasts(phone, "The owner chose Democracy: the most votes win.");
  await says(phone, "#why", "Democracy");
  await owner.ask("restart", { size: 5 });
  await toasts(phone, "The owner started a new game: 5×5, with cascade merges.");
  owner.socket.close();
  await toasts(phone, "You are now the room’s owner.");
  await seat(host, room, owner.joined);
  await says(phone, "#players", "2");
  assert.ok(await phone.isHidden("#toast"));
});

test("a closed vote shows its counts, and why its direction played", async (t) => {
  const setup = { board: OPEN_BOARD, mode: "random-extreme", windowMs: 60_000, seed: 1 };
  const room = await createRoom(host, setup);
  const [ann, bob] = [await seat(host, room), await seat(host, room)];
  const page = await join(t, browser, host, room);
  await says(page, "#mode [aria-pressed=true]", /settles a tie/);
  const vote = async (anns, bobs, own) => {
    await ann.ask("move", { direction: anns });
    if (bobs) await bob.ask("move", { direction: bobs });
    await page.locator("#countdown").waitFor();
    await slide(page, [own]);
    await page.locator("#why").waitFor();
    const shown = [await page.innerText("#last"), await page.innerText("#why")].join(". ");
    const counts = await page.locator("#keys span").allInnerTexts();
    await ann.ask("undo");
    await says(page, "#last", "Move undone");
    return `${shown}. ${counts}`;
  };
  const outcomes = new Set();
  while (outcomes.size < 2) outcomes.add(await vote("up", "left", "left"));
  assert.deepEqual([...outcomes].sort(), [
    "The vote went left. Coin: most votes. 2,1,0,0",
    "The vote went up. Coin: fewest votes. 2,1,0,0",
  ]);
  await bob.ask("leave");
  const tie = await vote("right", null, "up");
  assert.match(tie, /^The vote went (right|up)\. A tie: the coin picked\. 0,1,0,1$/);
});

test("the board and its keys are whole and uncovered at every size", async (t) => {
  const room = await createRoom(host, { board: OPEN_BOARD, mode: "democracy", windowMs: 60_000 });
  const page = await join(t, browser, host, room, { reducedMotion: "reduce" });
  const ann = await seat(host, room, { name: "Ann" });
  await ann.ask("move", { direction: "left" });
  await ann.ask("chat", { text: "Left!" });
  const sizes =
    "600x700 700x560 375x553 320x454 320x568 360x740 480x320 568x320 844x390 560x479 650x480 649x639 720x640 768x1024 1080x480 1366x650";
  for (const size of sizes.split(" ")) {
    const [width, height] = size.split("x").map(Number);
    await page.setViewportSize({ width, height });
    const faults = await page.evaluate(() => {
      const glimpse = document.getElementById("glimpse");
      glimpse.hidden = false;
      const cover = glimpse.getBoundingClientRect();
      const parts = document.querySelectorAll("#scores, #invite, #board, .turn, .game button");
      const isFaulty = (part) => {
        const { left, top, right, bottom, width } = part.getBoundingClientRect();
        const isCut = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        return width > 0 && (isCut || (top < cover.bottom && bottom > cover.top));
      };
      const faults = [...parts].filter(isFaulty).map((part) => part.id || part.value || "turn");
      const score = document.getElementById("scores").getBoundingClientRect();
      const notices = {
        toast: "The owner started a new game: 5×5, with cascade merges. The last one is kept.",
        connection: "The host is not answering…",
        overlay: "You won, with 20,480 points.",
      };
      document.getElementById("overlay").classList.add("aside");
      for (const [id, textContent] of Object.entries(notices)) {
        const notice = Object.assign(document.getElementById(id), { textContent, hidden: false });
        const { left, top, right, bottom } = notice.getBoundingClientRect();
        const isBeside = left >= score.right || right <= score.left;
        if (!isBeside && top < score.bottom && bottom > score.top)
          faults.push(`${id} on the score`);
      }
      if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
      if (document.getElementById("board").clientWidth < 190) faults.push("a tiny board");
      return faults;
    });
    assert.deepEqual(faults, [], size);
  }
});
