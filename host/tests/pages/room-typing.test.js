// The 2048 page's chat and names.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost, until } from "../harness/host.js";
import { createRoom, OPEN_BOARD, seat } from "../rooms/players.js";
import { launch, press, says, settles } from "./browser.js";
import { startProxy } from "./network.js";
import { board, join, rename, say, seated } from "./room.js";

const [browser, host] = await Promise.all([launch(), startHost({ args: ["--rate", "0"] })]);
after(() => Promise.all([browser.close(), host.stop()]));

test("letters stay in the chat after Send, a cancelled IME, or a click on the log", async (t) => {
  const page = await join(t, browser, host, await createRoom(host, { board: OPEN_BOARD }));
  const device = await page.context().newCDPSession(page);
  await page.fill("#message", "one");
  await press(page, "Send");
  await page.keyboard.type("was");

  await device.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await page.keyboard.press("Escape");
  await device.send("Input.imeSetComposition", { text: "", selectionStart: 0, selectionEnd: 0 });
  // Safari's Escape comes after the composition has ended.
  await page.dispatchEvent("#message", "keydown", { key: "Escape", keyCode: 229 });
  await page.keyboard.type(" sad");

  await page.click("#lines");
  await page.keyboard.type("dle\n");
  await says(page, "#lines p:nth-child(2)", "Player 1 was saddle");
  assert.deepEqual(await board(page), OPEN_BOARD);

  await page.keyboard.press("Escape");
  await page.keyboard.type("a");
  await says(page, "#last", "You moved left");
});

test("after a click anywhere in the chat's card, letters make a message", async (t) => {
  const room = await createRoom(host, { board: OPEN_BOARD });
  const page = await join(t, browser, host, room);
  const ann = await seat(host, room);
  const clickAndType = async (selector, position) => {
    await page.click(selector, { position });
    await page.keyboard.type("salad");
    assert.equal(await page.inputValue("#message"), "salad", selector);
    await page.fill("#message", "");
    await page.keyboard.press("Escape");
  };
  await clickAndType("#chat-empty");
  await clickAndType("#chat-title");
  await clickAndType("#chat", { x: 8, y: 40 });
  await Promise.all(Array.from({ length: 60 }, (_, n) => ann.ask("chat", { text: `${n}` })));
  await says(page, "#lines p:last-child", /59$/);
  await page.$eval("#lines", (log) => log.scrollBy(0, -300));
  await ann.ask("chat", { text: "unread" });
  await clickAndType("#unread");
  assert.deepEqual(await board(page), OPEN_BOARD);
});

test("lines that the host could not pass on leave a note in their place", async (t) => {
  const proxy = await startProxy(t, host);
  proxy.passUp = (packet, socket) => {
    if (packet.includes('["chat"')) socket.send('42/2048,["missed",{"lines":50}]');
    return true;
  };
  const page = await join(t, browser, proxy);
  await say(page, "hello");
  await says(page, "#lines", /^50 messages were missed here\.\s+Player 1 hello$/);
});

test("each tab keeps its own name, and a name can be cleared", async (t) => {
  const first = await join(t, browser, host);
  const openTab = async () => {
    const tab = await first.context().newPage();
    await tab.goto(first.url());
    await seated(tab);
    return tab;
  };
  const names = () => first.locator("#roster bdi").allTextContents();
  const reloadKeeps = async (expected) => {
    await settles(names, expected);
    await first.reload();
    await says(first, "#players", String(expected.length));
    assert.deepEqual(await names(), expected);
  };
  const second = await openTab();
  await rename(second, "Bob");
  await reloadKeeps(["Player 1", "Bob"]);
  await rename(first, "Ann");
  await rename(second, "Bea");
  await reloadKeeps(["Ann", "Bea"]);
  await openTab();
  await settles(names, ["Ann", "Bea", "Bea"]);
  await rename(first, " ");
  await reloadKeeps(["Player 1", "Bea", "Bea"]);
  assert.equal(await first.inputValue("#name"), "");
});

test("a full chat keeps its newest line in sight, unless the reader has scrolled up", async (t) => {
  const room = await createRoom(host);
  const page = await join(t, browser, host, room);
  const ann = await seat(host, room, { name: "Ann" });
  const write = async (text) => {
    await ann.ask("chat", { text });
    await until(async () => (await page.textContent("#lines p:last-child")).endsWith(text));
  };
  const isAtEnd = () =>
    page.$eval("#lines", (log) => log.scrollHeight - log.scrollTop - log.clientHeight < 2);
  await Promise.all(Array.from({ length: 210 }, (_, n) => ann.ask("chat", { text: `${n}` })));
  await write("full");
  for (const players of ["3", "4"]) {
    await seat(host, room);
    await says(page, "#players", players);
    await write(`now ${players}`);
    assert.ok(await isAtEnd());
  }

  await page.$eval("#lines", (log) => log.scrollBy(0, -300));
  await write("unread");
  assert.equal(await isAtEnd(), false);
  await press(page, "New messages");
  assert.ok(await isAtEnd());
  await page.$eval("#lines", (log) => log.scrollBy(0, -300));
  await say(page, "mine");
  await says(page, "#lines p:last-child", "Player 1 mine");
  assert.ok((await isAtEnd()) && (await page.isHidden("#unread")));
});
