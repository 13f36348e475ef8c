// The Library: only the player deletes from it, however much it holds.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startHost } from "../harness/host.js";
import { launch, press, says, settles } from "./browser.js";
import * as field from "./field.js";

const [browser, host] = await Promise.all([launch(), startHost()]);
after(() => Promise.all([browser.close(), host.stop()]));

/** A page with a drawing of three cells. */
async function drawn(t) {
  const page = await field.open(t, browser, `${host.url}/life`);
  await field.clear(page);
  await field.drag(page, await field.middle(page), 28, 0);
  await settles(async () => (await entries(page))[0]?.title, "Drawing, 3 cells");
  return page;
}

const entries = (page) =>
  page.evaluate(async () => {
    const done = (it) => new Promise((resolve) => (it.onsuccess = () => resolve(it.result)));
    const database = await done(indexedDB.open("pocketgrid.2"));
    return done(database.transaction("entries").objectStore("entries").getAll());
  });

/** The ids that start with `name`. */
const stored = async (page, name) =>
  (await entries(page)).map(({ id }) => id).filter((id) => id.startsWith(`${name} `));

/** Stores `count` older copies of the page's record for each name, with these changes to the entry. */
const plant = (page, kinds) =>
  page.evaluate(async (kinds) => {
    const done = (it) => new Promise((resolve) => (it.onsuccess = () => resolve(it.result)));
    const database = await done(indexedDB.open("pocketgrid.2"));
    const transaction = database.transaction(["entries", "contents"], "readwrite");
    const [entries, contents] = ["entries", "contents"].map((it) => transaction.objectStore(it));
    const [[entry], keys, values] = await Promise.all(
      [entries.getAll(), contents.getAllKeys(), contents.getAll()].map(done),
    );
    for (const [name, { count, ...changes }] of Object.entries(kinds)) {
      for (let n = 1; n <= count; n++) {
        const [id, savedAt] = [`${name} ${n}`, entry.savedAt - n * 3_600_000];
        entries.put({ ...entry, id, savedAt, title: `${id}, 3 cells`, ...changes }, id);
        keys.forEach((key, at) => contents.put(values[at], Array.isArray(key) ? [id, key[1]] : id));
      }
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, kinds);

async function newTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(`${host.url}/life`);
  await field.ready(tab);
  return tab;
}

test("only untouched fields are dropped, and the oldest of 1,000 drawings opens", async (t) => {
  const page = await drawn(t);
  const kinds = {
    Drawing: { count: 1000, shelf: "drawing" },
    Stroke: { count: 150, shelf: "slip" },
    Tab: { count: 120 },
    Pattern: { count: 40, isDrawing: false },
  };
  await plant(page, { ...kinds, Copy: { count: 30, isOwnWork: false } });
  // Its tab closed with a stroke that no save had yet.
  await page.evaluate(() => {
    const left = { "Copy 30": { visit: "", requests: [] } };
    localStorage["pocketgrid.1.pending.life"] = JSON.stringify(left);
  });
  const tab = await newTab(page);
  await settles(async () => (await stored(tab, "Copy")).length, 11);
  assert.ok((await stored(tab, "Copy")).includes("Copy 30"));
  for (const [name, { count }] of Object.entries(kinds)) {
    assert.equal((await stored(tab, name)).length, count, name);
  }

  await field.clear(tab);
  await press(tab, "Library");
  await says(tab, "#drawings-count", "1,162");
  const rows = tab.locator("#drawings-list li");
  assert.equal(await rows.count(), 8);
  await press(tab, "Show older ones");
  assert.equal(await rows.count(), 108);
  await tab.getByLabel("Find by").fill("no such");
  await says(tab, "#none-found", /Nothing/);
  await tab.getByLabel("Find by").fill("drawing 1000");
  await tab.getByRole("button", { name: /^Drawing 1000,/ }).click();
  await says(tab, "#population", "3");
});

test("the undone strokes that a search finds can be deleted together, or restored", async (t) => {
  const page = await drawn(t);
  await plant(page, {
    Drawing: { count: 20, shelf: "drawing" },
    Stroke: { count: 30, shelf: "slip" },
  });
  await press(page, "Library");
  await press(page, "Delete all 30");
  await press(page, "Restore all 30");
  await page.getByLabel("Find by").fill("0, 3 cells");
  await press(page, "Delete all 3");
  await page.keyboard.press("Escape");
  await settles(async () => (await stored(page, "Stroke")).length, 27);
  assert.equal((await stored(page, "Drawing")).length, 20);
});

test("a tab's copy of a drawing joins the Library when the original is deleted", async (t) => {
  const first = await drawn(t);
  const [original] = await entries(first);
  const second = await newTab(first);
  await settles(async () => (await entries(second)).length, 2);
  await first.close();
  await press(second, "Library");
  await second.getByRole("button", { name: /^Delete Drawing/ }).click();
  await second.keyboard.press("Escape");
  const kept = async () =>
    (await entries(second)).map((it) => [it.id === original.id, it.isOwnWork]);
  await settles(kept, [[false, true]]);
});

test("a full storage deletes nothing, and saves once the player has made room", async (t) => {
  const page = await drawn(t);
  await plant(page, {
    Drawing: { count: 250, shelf: "drawing" },
    Stroke: { count: 60, shelf: "slip" },
  });
  await page.evaluate(() => {
    const { put, delete: remove } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (!window.hasRoom) throw new DOMException("", "QuotaExceededError");
      return put.apply(this, args);
    };
    IDBObjectStore.prototype.delete = function (key) {
      window.hasRoom ||= this.name === "entries";
      return remove.call(this, key);
    };
  });
  const before = await entries(page);
  await field.pick(page, "Acorn");
  await says(page, "#unsaved", /storage is full.*make room in the Library/);
  assert.deepEqual(await entries(page), before);

  await press(page, "Library");
  await press(page, "Delete all 60");
  await page.keyboard.press("Escape");
  await page.locator("#unsaved").waitFor({ state: "hidden" });
  await page.reload();
  await says(page, "#population", "7");
  assert.equal((await stored(page, "Drawing")).length, 250);
});
