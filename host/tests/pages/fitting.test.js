// Long names and small screens push nothing out of its place.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost } from "../harness/host.js";
import { createRoom, OPEN_BOARD } from "../rooms/players.js";
import { launch, PHONE, press, says, visit } from "./browser.js";
import { join, rename, say, slide } from "./room.js";

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));

const SIDEWAYS = { ...PHONE, viewport: { width: 667, height: 375 } };

/** Whether all of the text in an element lies within another's box. */
const fits = (page, selector, outer) =>
  page.$eval(
    selector,
    (element, outer) => {
      const range = document.createRange();
      range.selectNode(element.lastChild);
      const [text, box] = [range, element.closest(outer)].map((it) => it.getBoundingClientRect());
      return text.top >= box.top && text.bottom <= box.bottom && text.right <= box.right;
    },
    outer,
  );

test("a long name leaves room for what its player did and said", async (t) => {
  const room = await createRoom(host, { board: OPEN_BOARD, seed: 1 });
  const phone = await join(t, browser, host, room, {
    ...PHONE,
    viewport: { width: 360, height: 600 },
  });
  const friend = await join(t, browser, host, room);
  await rename(friend, "W".repeat(32));
  await says(phone, "#roster", /WWW/);
  await friend.locator("#board").click();
  await slide(friend, ["left", "right"]);
  await says(phone, "#last", /^W+\s+moved right$/);
  assert.ok(await fits(phone, "#last", "#last"));
  assert.ok(await fits(phone, "#why", ".turn"));

  // Its time never runs out.
  await phone.evaluate(() => (window.setTimeout = () => 0));
  await say(friend, "Go left");
  await phone.locator("#glimpse").waitFor();
  assert.ok(await fits(phone, "#glimpse bdi:last-child", "#glimpse"));
});

test("dialogs fit a phone that lies on its side", async (t) => {
  for (const [path, button, last] of [
    ["/", "Invite", "#copy"],
    ["/life", "Open", "#open-text"],
  ]) {
    const page = await visit(t, browser, host.url + path, SIDEWAYS);
    await page.locator("#tiles .tile, #population:not(:text-is('0'))").first().waitFor();
    await press(page, button);
    await page.locator(last).waitFor();
    assert.ok(await fits(page, last, "dialog"), path);
    assert.ok(await fits(page, "dialog[open] h2", "dialog"), path);
    assert.equal(await page.$eval("dialog[open]", (dialog) => dialog.scrollTop), 0);
  }
});
