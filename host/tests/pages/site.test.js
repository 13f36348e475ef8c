// `pocketgrid site`, and the pages without a network.

import assert from "node:assert/strict";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { startHost, until } from "../harness/host.js";
import { launch, press, says, visit } from "./browser.js";
import { goTo, open, pick, ready } from "./field.js";
import { opens } from "./handheld.js";
import { exportSite, isKeptOffline, startSite, temporaryFolder } from "./site.js";

const browser = await launch();
after(() => browser.close());

const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

test("an export replaces an earlier one, but nobody else's files", async (t) => {
  const folder = await temporaryFolder(t);
  const [mine, page] = [join(folder, "notes.txt"), join(folder, "index.html")];
  await Promise.all([writeFile(mine, "mine"), writeFile(page, "my home page")]);
  assert.throws(() => exportSite(folder), /index\.html would be replaced/);
  assert.deepEqual((await readdir(folder)).sort(), ["index.html", "notes.txt"]);
  assert.throws(() => exportSite(mine), /cannot write/);

  const inner = join(folder, "new", "games");
  assert.match(exportSite(inner), /^Wrote \d+ files/);
  const script = join(inner, "assets/field/main.js");
  await writeFile(script, "an earlier release");
  exportSite(inner);
  assert.match(await readFile(script, "utf8"), /import/);
  assert.equal(
    (await readdir(inner)).sort().join(" "),
    "assets handheld.html index.html life.html service-worker.js trilife.html",
  );
});

test("the site runs under a sub-path, offline after one visit, and takes a new release", async (t) => {
  const site = await startSite(t);
  const page = await visit(t, browser, site.url, { reducedMotion: "reduce" });
  await isKeptOffline(page);
  site.down = true;
  await follow(page, "Life");
  await ready(page);
  await pick(page, "R-pentomino");
  await goTo(page, 1103);
  await says(page, "#population", "116");
  await follow(page, "Trilife");
  await says(page, "#edges [aria-pressed=true]", "Hexagon");
  await follow(page, "Handheld");
  await opens(page, "Menu");
  await follow(page, "Games");
  await says(page, ".lead", /Grid games/);

  // A release in which one page differs, and with it the service worker's version.
  const edit = async (name, from, to) => {
    const path = join(site.folder, name);
    await writeFile(path, (await readFile(path, "utf8")).replace(from, to));
  };
  await edit("life.html", "What is this?", "What is new?");
  await edit("service-worker.js", /VERSION = "\w+"/, 'VERSION = "next"');
  site.down = false;
  await page.reload();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await until(async () => /^[^,]* next$/.test(await page.evaluate(() => caches.keys())));
  site.down = true;
  await follow(page, "Life");
  await says(page, "#introduction h2", /what is new/i);
  await says(page, "#population", "116");
});

test("the host's own pages work after it has stopped", async (t) => {
  const host = await startHost();
  const page = await open(t, browser, `${host.url}/life`);
  await isKeptOffline(page);
  await host.stop();
  await page.reload();
  await press(page, "Step");
  await says(page, "#tick", "1");
  await follow(page, "Handheld");
  await opens(page, "Menu");
});
