// The handheld page loses nothing when it goes before IndexedDB has its last save.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost } from "../harness/host.js";
import { launch, visit } from "./browser.js";
import { opens, stillPicture } from "./handheld.js";

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));

async function reload(page) {
  await page.reload();
  return page;
}

async function closeAndOpen(page) {
  const [context, url] = [page.context(), page.url()];
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  const next = await context.newPage();
  await next.goto(url);
  return next;
}

for (const leave of [reload, closeAndOpen]) {
  test(`presses that no save has yet outlast ${leave.name}`, async (t) => {
    let page = await visit(t, browser, `${host.url}/handheld`);
    await opens(page, "Menu");
    await page.evaluate(() => {
      // No later save ever ends, and none is kept.
      IDBTransaction.prototype.commit = function () {
        this.addEventListener("abort", (event) => event.stopImmediatePropagation());
        this.abort();
      };
    });
    for (const key of ["ArrowDown", "ArrowDown", "Enter", "ArrowLeft", "ArrowUp", "ArrowRight"]) {
      await page.keyboard.press(key);
    }
    const played = await stillPicture(page);
    // The second time, it comes from IndexedDB.
    for (const next of [leave, reload]) {
      page = await next(page);
      await page.locator("#screen[data-screen]").waitFor();
      assert.equal(await page.getAttribute("#screen", "data-screen"), "2048");
      assert.equal(await stillPicture(page), played);
    }
  });
}
