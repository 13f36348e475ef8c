// What the pages keep: over a reload, another game, Back, a closed tab and an upgrade.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { startHost, until } from "../harness/host.js";
import { launch, press, says, settles, toasts } from "./browser.js";
import * as field from "./field.js";

const { cellsOf, clear, count, download, drag, goTo, inked, middle, openFile, pick, ready } = field;

const [browser, caching, host] = await Promise.all([
  launch(),
  launch({ backForwardCache: true }),
  startHost(),
]);
after(() => Promise.all([browser.close(), caching.close(), host.stop()]));
const open = (t, game, options) => field.open(t, browser, `${host.url}/${game}`, options);

const fixture = async (name) =>
  JSON.parse(await readFile(new URL(`fixtures/${name}`, import.meta.url), "utf8"));

/** Each control's state, and each label that follows one. */
const settingsOf = (page) =>
  page.evaluate(() => ({
    inputs: [
      ...document.querySelectorAll(".workbench :is(input, select):not(#goal, [type=number])"),
    ].map((input) => `${input.id} ${input.type === "checkbox" ? input.checked : input.value}`),
    labels: [...document.querySelectorAll(".slider span, [aria-pressed=true], #run, dd")].map(
      (label) => label.textContent.trim(),
    ),
    introduction: document.getElementById("introduction").open,
  }));

async function newTab(page, path) {
  const tab = await page.context().newPage();
  await tab.goto(`${host.url}/${path}`);
  await ready(tab);
  return tab;
}

test("the field, the view and every setting outlast a reload, another game and the tab", async (t) => {
  const page = await open(t, "life");
  await page.getByLabel("Refill when it settles").uncheck();
  for (const label of ["Speed", "Density", "Brush"]) {
    await page.getByLabel(label, { exact: true }).fill("8");
  }
  await page.getByText("What is this?").click();
  await openFile(page, `#N Mine\n#C A note\n${field.GLIDER.replace("B3/", "B36/")}`);
  const start = await download(page);
  await goTo(page, 9);
  await press(page, "Pan");
  await drag(page, await middle(page), 80, 50);
  const file = await download(page);
  const [settings, view] = [await settingsOf(page), await inked(page, field.MINT)];
  const isAsItWas = async (tab) => {
    await settles(() => settingsOf(tab), settings);
    await settles(() => inked(tab, field.MINT), view);
    assert.equal(await download(tab), file);
  };

  await page.reload();
  await isAsItWas(page);
  await page.getByRole("link", { name: "Trilife" }).click();
  await says(page, "#edges [aria-pressed=true]", "Hexagon");
  await page.goBack();
  await isAsItWas(page);
  await page.goto(`${host.url}/healthz`);
  await page.close();
  const tab = await newTab(page, "life");
  await isAsItWas(tab);
  await press(tab, "Reset");
  assert.equal(await download(tab), start);
});

test("a stroke is kept by a reload that follows it at once, and a run goes on", async (t) => {
  const page = await open(t, "life");
  await clear(page);
  await drag(page, await middle(page), 28, 0);
  await says(page, "#population", "3");
  await page.reload();
  await says(page, "#population", "3");
  await press(page, "Run");
  await until(() => count(page, "tick"));
  await page.reload();
  await says(page, "#run", "Pause");
  await says(page, "#population", "3");
});

test("two tabs keep a field each, and one finds the other's in the library", async (t) => {
  const first = await open(t, "life");
  await pick(first, "Acorn");
  await says(first, "#population", "7");
  const second = await newTab(first, "life");
  await says(second, "#population", "7");
  await pick(second, "Pulsar");
  await says(second, "#population", "48");
  await first.reload();
  await says(first, "#population", "7");
  await first.close();
  await second.reload();
  await says(second, "#population", "48");
  await press(second, "Library");
  await second.getByRole("button", { name: /^Acorn, 7 cells/ }).click();
  await says(second, "#population", "7");
  await press(second, "Library");
  await second.getByRole("button", { name: /^Pulsar, 48 cells/ }).click();
  await says(second, "#population", "48");
  await press(second, "Undo");
  await says(second, "#population", "7");
});

test("a page from the back/forward cache catches up with what was done since", async (t) => {
  const page = await field.open(t, caching, `${host.url}/life`);
  // Playwright loses track of a page that comes back from that cache, so this asks Chromium itself.
  const session = await page.context().newCDPSession(page);
  const ask = async (expression) =>
    (await session.send("Runtime.evaluate", { expression }).catch(() => {}))?.result.value;
  const shows = (id, text) =>
    settles(() => ask(`document.getElementById("${id}")?.textContent`), text);
  const click = (selector) => ask(`document.querySelector("${selector}").click()`);

  await pick(page, "Acorn");
  await says(page, "#population", "7");
  await ask("window.isCached = true");
  await click("nav [data-page=trilife]");
  await shows("edges-note", /hexagon/);
  await click("#theme");
  await ask("history.back()");
  await shows("pattern-name", "Acorn");
  assert.equal(await ask("window.isCached"), true);
  await settles(() => ask("document.documentElement.dataset.theme"), "light");
  await click("#step");
  await shows("tick", "1");

  // The same game again, later in the same tab's history.
  await ask("location.href = 'life?again'");
  await settles(() => ask("window.isCached"), undefined);
  await shows("tick", "1");
  await click("#step");
  await shows("tick", "2");
  await ask("history.back()");
  await settles(() => ask("location.search"), "");
  await shows("tick", "2");
});

/** Puts a fixture's Web Storage into the first page that loads. */
const storing = (stored) => (context) =>
  context.addInitScript((areas) => {
    if (location.protocol === "about:" || sessionStorage.getItem("planted")) return;
    sessionStorage.setItem("planted", "yes");
    Object.assign(localStorage, areas.localStorage);
    Object.assign(sessionStorage, areas.sessionStorage);
  }, stored);

test("the fields that version 0.1.0 kept open whole, and stay", async (t) => {
  const stored = await fixture("storage-1.json");
  const page = await open(t, "life", { prepare: storing(stored), colorScheme: "light" });
  // Squares of 12 pixels, less their gaps, in the dark theme that was chosen.
  await settles(() => field.area(page, field.MINT), 15 * 11 * 11);
  for (const game of ["life", "trilife", "life", "trilife"]) {
    const { rle, ...shown } = stored.shown[game];
    await page.goto(`${host.url}/${game}`);
    for (const [id, text] of Object.entries(shown)) await says(page, `#${id}`, text);
    await says(page, "#edges [aria-pressed=true]", game === "life" ? "Dead" : "Hexagon");
    await press(page, "Plane");
    const runs = (text) => text.replace(/^x.*rule/, "").replaceAll("\n", "");
    assert.equal(runs(await cellsOf(page)), runs(rle));
    await press(page, "Undo");
    await says(page, "#dimensions", shown.dimensions);
  }
  assert.equal(await page.getByLabel("Density").getAttribute("aria-valuetext"), "40%");
});

test("a damaged field from version 0.1.0 is passed over, with a word", async (t) => {
  const stored = await fixture("storage-1.json");
  const key = "pocketgrid.1.field.life";
  stored.sessionStorage[key] = stored.sessionStorage[key].replace("AAAA", "");
  const page = await open(t, "life", { prepare: storing(stored) });
  await toasts(page, /could not be opened/);
  await says(page, "#edges [aria-pressed=true]", "Torus");
});

/** A page in a browser that has stored a fixture's records and settings. */
async function planted(t, name) {
  const page = await field.open(t, browser, `${host.url}/trilife`);
  await page.goto(`${host.url}/healthz`);
  await page.evaluate(
    async ({ records, localStorage: settings, sessionStorage: tab }) => {
      Object.assign(localStorage, settings);
      Object.assign(sessionStorage, tab);
      const request = indexedDB.open("pocketgrid.2");
      await new Promise((resolve) => (request.onsuccess = resolve));
      const transaction = request.result.transaction(["entries", "contents"], "readwrite");
      const revive = (_, value) => (Array.isArray(value) ? Uint8Array.from(value) : value);
      for (const { entry, content, parts = [] } of records) {
        const contents = transaction.objectStore("contents");
        transaction.objectStore("entries").put(entry, entry.id);
        contents.put(JSON.parse(content, revive), entry.id);
        for (const [name, bytes] of parts) contents.put(Uint8Array.from(bytes), [entry.id, name]);
      }
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    },
    await fixture(name),
  );
  return page;
}

test("records in format 3 open whole", async (t) => {
  const page = await planted(t, "storage-3.json");
  await page.goto(`${host.url}/life`);
  await says(page, "#pattern-name", "Acorn");
  await says(page, "#tick", "5");
  for (const population of ["7", "3"]) {
    await press(page, "Undo");
    await says(page, "#population", population);
  }
  await press(page, "Library");
  await page.getByRole("button", { name: /^Undone stroke, 8 cells/ }).click();
  await says(page, "#population", "8");
});

test("records in format 2 open whole", async (t) => {
  const page = await planted(t, "storage-2.json");
  await page.goto(`${host.url}/life`);
  await says(page, "#pattern-name", "Acorn");
  await says(page, "#tick", "5");
  assert.equal(await page.getByLabel("Refill when it settles").isChecked(), false);
  await press(page, "Reset");
  await says(page, "#population", "7");
  await page.goto(`${host.url}/handheld`);
  await page.locator('#screen[data-screen="2048"]').waitFor();
  assert.equal(await page.textContent("#toast"), "");
});

/** Waits until the page shows what a release showed, and compares their files. */
async function showsAsReleased(page, shown) {
  for (const id of ["dimensions", "tick", "population"]) await says(page, `#${id}`, shown[id]);
  assert.equal(await download(page), shown.rle);
}

test("bounded fields in format 2 open whole, with their runs and the library", async (t) => {
  const { shown } = await fixture("storage-2-bounded.json");
  const page = await planted(t, "storage-2-bounded.json");
  for (const game of ["trilife", "life"]) {
    await page.goto(`${host.url}/${game}`);
    await showsAsReleased(page, shown[game]);
    await press(page, "Reset");
    await says(page, "#tick", "0");
    assert.equal(await download(page), shown[game].start);
  }
  await press(page, "Library");
  await page.getByRole("button", { name: /^Drawing, 3 cells/ }).click();
  await says(page, "#population", "3");
});

test("the links that version 0.1.1 made open whole", async (t) => {
  const { shown } = await fixture("storage-2-bounded.json");
  for (const game of ["life", "trilife"]) {
    await showsAsReleased(await open(t, game + shown[game].link), shown[game]);
  }
});

test("full storage is told of, loses nothing, and is tried again", async (t) => {
  const page = await open(t, "life");
  await pick(page, "Acorn");
  await says(page, "#population", "7");
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (window.isFull && this.name === "contents") {
        throw new DOMException("", "QuotaExceededError");
      }
      return put.apply(this, args);
    };
    window.isFull = true;
  });
  await pick(page, "Glider");
  await says(page, "#unsaved", /storage is full.*not saved/);
  assert.equal(await cellsOf(page), field.GLIDER);
  const other = await newTab(page, "life");
  await says(other, "#population", "7");
  await press(other, "Library");
  await other.getByRole("button", { name: /^Acorn, 7 cells/ }).waitFor();

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await page.evaluate(() => (window.isFull = false));
  await page.locator("#unsaved").waitFor({ state: "hidden" });
  await page.reload();
  await says(page, "#population", "5");
  await press(page, "Undo");
  await says(page, "#population", "7");
});

test("storage that fails to open at first is tried again, and asked to persist", async (t) => {
  const prepare = (context) =>
    context.addInitScript(() => {
      const { open } = IDBFactory.prototype;
      IDBFactory.prototype.open = function (...args) {
        if (!localStorage.isMended) throw new DOMException("", "UnknownError");
        return open.apply(this, args);
      };
      if (navigator.storage) navigator.storage.persist = async () => (window.hasAsked = true);
    });
  const page = await open(t, "life", { prepare });
  await clear(page);
  await drag(page, await middle(page), 28, 0);
  await says(page, "#population", "3");
  await says(page, "#unsaved", /not available/);
  await page.evaluate(() => (localStorage.isMended = "yes"));
  await page.locator("#unsaved").waitFor({ state: "hidden" });
  assert.equal(await page.evaluate(() => window.hasAsked), true);
  await says(await newTab(page, "life"), "#population", "3");
});

test("a tab that runs out of memory says so, and keeps its field", async (t) => {
  const small = await launch({ args: ["--js-flags=--wasm-max-mem-pages=512"] });
  const page = await field.open(t, small, `${host.url}/life`);
  t.after(() => small.close());
  await pick(page, "Acorn");
  await goTo(page, 3);
  const file = await download(page);
  for (const content of [
    "x = 1, y = 1, rule = B3/S23:T20000,20000\no!",
    gzipSync(`x = 0, y = 0\n${"bo".repeat(20 << 20)}!`),
  ]) {
    await press(page, "Open");
    await page.setInputFiles("#file", { name: "a", mimeType: "a/b", buffer: Buffer.from(content) });
    await says(page, "#opener-error", /memory|too large/);
    await page.keyboard.press("Escape");
    assert.equal(await download(page), file);
  }
});
