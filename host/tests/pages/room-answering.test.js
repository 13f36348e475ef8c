// The 2048 page on a slow network: it answers at once, and ends on the host's board.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { startHost, until } from "../harness/host.js";
import { slide as slid } from "../rooms/model.js";
import { createRoom, DIRECTIONS, OPEN_BOARD, replay, seat } from "../rooms/players.js";
import { FULL } from "../rooms/stores.js";
import { launch, says, settles } from "./browser.js";
import { startProxy } from "./network.js";
import { board, hasRules, join, KEYS, slide, tiles } from "./room.js";

const [browser, host] = await Promise.all([
  launch(),
  startHost({ args: ["--grace", "120", "--rate", "0"] }),
]);
after(() => Promise.all([browser.close(), host.stop()]));

const SETUP = { seed: 7, board: [[4, 2, 2, 0], ...OPEN_BOARD.slice(1)] };

/**
 * A page behind a proxy, which notes each board that it shows.
 * @param {import("node:test").TestContext} t
 * @param {object} setup
 */
async function sitDown(t, setup) {
  const [proxy, room] = [await startProxy(t, host), await createRoom(host, setup)];
  const page = await join(t, browser, proxy, room);
  await hasRules(page);
  await page.$eval("#slots", (slots) => {
    window.shown = [];
    const read = () => [...slots.querySelectorAll(".unseen")].map((it) => +it.textContent || 0);
    const note = () => window.shown.push(String(read()));
    new MutationObserver(note).observe(slots, { childList: true, subtree: true });
  });
  return { proxy, room, page, shown: () => page.evaluate(() => window.shown) };
}

/**
 * Holds back what a page sends, and gives a function that lets the next packet go.
 * @param {Awaited<ReturnType<typeof startProxy>>} proxy
 */
function holdUp(proxy) {
  const held = [];
  const hold = (packet, socket) => !packet.includes('"move"') || void held.push([packet, socket]);
  proxy.passUp = hold;
  return async () => {
    const [packet, socket] = await until(() => held.shift());
    proxy.passUp = () => true;
    socket.emit("message", packet, false);
    proxy.passUp = hold;
  };
}

const afterSlides = (start, ways) => ways.reduce((it, way) => slid(it, way)?.board ?? it, start);
const hostsBoard = async (moves) => (await replay(host, SETUP, moves)).state.board;

test("a slide shows within its key press, by the room's merge rule", async (t) => {
  for (const [merge, row] of [
    ["cascade", "0,0,0,8"],
    ["classic", "0,0,4,4"],
  ]) {
    const { page } = await sitDown(t, { ...SETUP, merge });
    const shown = await page.evaluate(() => {
      dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      return [...document.querySelector("#slots [role=row]").children].map((it) => it.textContent);
    });
    assert.equal(String(shown.map((tile) => Number(tile) || 0)), row);
  }
});

test("quick moves show at once, each new tile comes with its answer, and no board comes back", async (t) => {
  const { proxy, page, shown } = await sitDown(t, SETUP);
  const letOneGo = holdUp(proxy);
  const moves = ["right", "down", "left"];
  await slide(page, moves);
  const expected = moves.map((_, n) => afterSlides(SETUP.board, moves.slice(0, n + 1)));
  await settles(() => tiles(page), expected.at(-1));
  for (let played = 1; played <= moves.length; played++) {
    await letOneGo();
    expected.push(afterSlides(await hostsBoard(moves.slice(0, played)), moves.slice(played)));
    await settles(() => tiles(page), expected.at(-1));
  }
  assert.deepEqual(await shown(), expected.map(String));
});

test("a friend's move that comes first is put under one's own, or gets it refused", async (t) => {
  const { proxy, room, page } = await sitDown(t, SETUP);
  const [friend, letOneGo] = [await seat(host, room), holdUp(proxy)];
  await slide(page, ["right"]);
  await friend.ask("move", { direction: "down" });
  await settles(() => tiles(page), afterSlides(friend.state.board, ["right"]));
  await letOneGo();
  await settles(() => tiles(page), await hostsBoard(["down", "right"]));

  const stuck = [
    [8, 16, 32, 0],
    [64, 128, 256, 8],
    [16, 32, 64, 16],
    [64, 128, 256, 32],
  ];
  const last = await sitDown(t, { board: stuck });
  const [rival, letGo] = [await seat(host, last.room), holdUp(last.proxy)];
  await slide(last.page, ["up"]);
  await rival.ask("move", { direction: "right" });
  await letGo();
  await says(last.page, "#announcer", "Nothing can move up.");
  await settles(() => tiles(last.page), rival.state.board);
});

for (const [fault, spoil] of Object.entries({
  "is lost": (proxy) => (proxy.passDown = () => false),
  "says that it may not have been saved": (proxy) => {
    let page;
    proxy.passUp = (_, socket) => (page = socket);
    proxy.passDown = (packet) => {
      const id = /^43\/2048,(\d+)\[\{"state"/.exec(packet)?.[1];
      if (id) page.send(`43/2048,${id}[{"error":{"code":"unavailable","message":"not now"}}]`);
      return !id;
    };
  },
})) {
  test(`a move is not shown twice when its answer ${fault}`, async (t) => {
    const { proxy, room, page, shown } = await sitDown(t, SETUP);
    const [friend, moves] = [await seat(host, room), ["right", "down"]];
    spoil(proxy);
    await slide(page, moves);
    await until(() => friend.state.moves === 2);
    if (fault === "is lost") proxy.cut();
    await page.locator("#connection").waitFor();
    proxy.mend();
    await settles(() => tiles(page), friend.state.board);
    const ahead = [afterSlides(SETUP.board, ["right"]), afterSlides(SETUP.board, moves)];
    assert.deepEqual(await shown(), [...ahead, friend.state.board].map(String));
  });
}

test("a vote is marked before the host has it, and moves no tile", async (t) => {
  const { proxy, room, page } = await sitDown(t, { ...SETUP, mode: "democracy", windowMs: 60_000 });
  const [friend, letOneGo] = [await seat(host, room), holdUp(proxy)];
  await says(page, "#players", "2");
  const marked = () => page.$$eval("#keys .mine", (keys) => keys.map(({ value }) => value));
  await slide(page, ["right", "down"]);
  assert.deepEqual([await marked(), await board(page)], [["down"], SETUP.board]);
  await letOneGo();
  await page.getByRole("button", { name: "Right, 1 vote" }).waitFor();
  assert.deepEqual(await marked(), ["down"]);
  await letOneGo();
  await page.getByRole("button", { name: "Down, 1 vote" }).waitFor();
  assert.deepEqual(await marked(), ["down"]);
  await friend.ask("move", { direction: "down" });
  await settles(marked, []);
});

for (let seed = 1; seed <= (FULL ? 30 : 3); seed++) {
  test(`whatever happens on a slow network, the page ends on the host's board (${seed})`, async (t) => {
    /** A generator of whole numbers below a bound. @param {number} state */
    const generator = (state) => (/** @type {number} */ bound) =>
      (state = (state * 48_271) % 2_147_483_647) % bound;
    const [below, jitter] = [generator(seed * 7919), generator(seed)];
    const pick = (choices) => choices[below(choices.length)];
    const { proxy, room, page } = await sitDown(t, { seed, windowMs: 100 });
    const friend = await seat(host, room);
    proxy.delayMs = () => jitter(120);

    const press = () => page.keyboard.press(KEYS[pick(DIRECTIONS)]);
    const click = (selector) => page.$eval(selector, (button) => button.click());
    const actions = [
      ...Array(10).fill(press),
      ...Array(4).fill(() => friend.ask("move", { direction: pick(DIRECTIONS) })),
      ...Array(2).fill(() => sleep(below(250))),
      // Whichever of the two is the owner just now gets its way.
      () => Promise.all([click("#undo"), friend.ask("undo")]),
      () => click(`#mode [value=${pick(["first-come", "first-come", "democracy"])}]`),
      () => friend.ask("restart", { size: pick([4, 5]), merge: pick(["cascade", "classic"]) }),
      () => below(2) === 0 && (proxy.cut(), proxy.mend()),
    ];
    for (let round = 0; round < 3; round++) {
      for (let step = 0; step < 25; step++) await pick(actions)();
      // A message is delivered after all that the page was given before it.
      await page.$eval("#message", (field) => {
        field.value = "done";
        field.form.requestSubmit();
        field.blur();
      });
      await until(() => friend.lines.length > round && !friend.state.votes);
      const views = async () => [await tiles(page), await board(page)].map(String);
      await until(async () => (await views()).every((it) => it === String(friend.state.board)));
      const count = friend.state.board.flat().filter(Boolean).length;
      await settles(() => page.locator("#tiles .tile").count(), count);
    }
  });
}
