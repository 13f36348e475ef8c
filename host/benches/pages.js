// The Life pages in Chromium: ./x bench pages
//
// Options name the parts to run: size, soup, plane, view. NATIVE has the ticks a second of the
// portable kernel on 1024², for Life and then Trilife. COPY_LIFE names a checkout of github.com/copy/life.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { BINARY, startHost } from "../tests/harness/host.js";
import { launch, press, says } from "../tests/pages/browser.js";
import { enter, open, openFile } from "../tests/pages/field.js";

const GOLLY = process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns";
/** Each file, and the log of the ticks that it runs for. */
const LONG_RUNS = [
  ["HashLife/unlimited-novelty.mc", 14],
  ["Life/Breeders/switch-engine-ping-pong.rle", 21],
  ["Life/Signal-Circuitry/Turing-Machine-3-state.rle", 24],
  ["HashLife/metapixel-p216-gun.mc.gz", 16],
  ["HashLife/gotts-dots.mc", 30],
  ["Life/Miscellaneous/fermat-primes.rle", 16],
];

const [browser, host] = await Promise.all([launch(), startHost()]);
const closers = [];
const scope = { after: (close) => closers.push(close) };
const closePages = () => Promise.all(closers.splice(0).map((close) => close()));

const convert = (...args) =>
  execFileSync(BINARY, ["evolve", ...args, "--ticks", "0"], { maxBuffer: Infinity }).toString();

async function size() {
  const sizes = new Map();
  const prepare = (context) =>
    context.on("request", (request) => sizes.set(request.url(), request));
  await open(scope, browser, `${host.url}/life`, { prepare, serviceWorkers: "block" });
  let total = 0;
  for (const url of [...sizes.keys(), `${host.url}/service-worker.js`]) {
    total += Number((await fetch(url)).headers.get("content-length"));
  }
  console.log(`/life loads ${sizes.size + 1} files: ${(total / 1024).toFixed(0)} KiB gzipped`);
}

/** The whole page, drawing and saving as it goes, from Go to the last tick on the screen. */
async function soup() {
  const native = process.env.NATIVE?.split(/\s+/).map((ticks) => ticks * 1024 ** 2) ?? [];
  for (const [index, game] of ["life", "trilife"].entries()) {
    const page = await open(scope, browser, `${host.url}/${game}`);
    const rule = game === "life" ? "B3/S23" : "B3/S23L";
    await openFile(page, convert("--soup", "0.5", "--size", "4096x4096", "--rule", rule));
    await says(page, "#dimensions", "4096 × 4096");
    // Too few for the soup to settle, after which cells are skipped.
    const ticks = 600;
    let best = 0;
    for (let run = 1; run <= 3; run++) {
      const elapsed = await page.evaluate(
        async (goal) => {
          const start = performance.now();
          document.getElementById("goal").value = goal;
          document.getElementById("go-to").requestSubmit();
          const shown = () => document.getElementById("tick").textContent.replace(/\D/g, "");
          while (shown() !== goal) await new Promise(requestAnimationFrame);
          return performance.now() - start;
        },
        String(run * ticks),
      );
      best = Math.max(best, (1000 * ticks * 4096 ** 2) / elapsed);
    }
    const share = native[index] ? `, ${(best / native[index]).toFixed(2)} of native portable` : "";
    console.log(`${rule} on 4096²: ${(best / 1e9).toFixed(1)} billion cells/s${share}`);
    await closePages();
  }
}

/** Runs a function in a page of its own with no policy, which may load the module and the peer. */
async function inBlankPage(run, argument, scripts = []) {
  const page = await browser.newPage();
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${host.url}/blank`);
  for (const path of scripts) await page.addScriptTag({ path });
  return page.evaluate(run, argument).finally(() => page.close());
}

async function runOurs({ file, log }) {
  const { Module } = await import("./assets/core/module.js");
  const core = new Module(await Module.compile("field"));
  core.call("start", { lattice: "square", seed: 1 });
  core.call("open", "", new TextEncoder().encode(file));
  const start = performance.now();
  core.call("goTo", `2^${log}`);
  while (core.call("work", 0).value !== null);
  const { population } = core.call("status").value.status;
  return { ms: performance.now() - start, population: Number(population) };
}

function runPeer({ file, log, step }) {
  const universe = new window.LifeUniverse();
  window.load_macrocell(universe, file);
  universe.set_step(step);
  const start = performance.now();
  while (universe.generation < 2 ** log) universe.next_generation(true);
  return { ms: performance.now() - start, population: universe.root.population };
}

/** Neither time has the reading of the file. The peer gets the best of three step sizes. */
async function plane() {
  const peer = process.env.COPY_LIFE;
  const scripts = ["formats", "macrocell", "life"].map((name) => `${peer}/${name}.js`);
  const ratios = [];
  for (const [name, log] of LONG_RUNS) {
    const file = convert(`${GOLLY}/${name}`, "--format", "mc");
    const ours = await inBlankPage(runOurs, { file, log });
    let line = `${name} to 2^${log}: ${ours.ms.toFixed(0)} ms`;
    if (peer) {
      let best = Infinity;
      for (const step of [log, log - 4, log - 8]) {
        const theirs = await inBlankPage(runPeer, { file, log, step }, scripts);
        assert.equal(theirs.population, ours.population);
        best = Math.min(best, theirs.ms);
      }
      ratios.push(best / ours.ms);
      line += `; copy/life ${best.toFixed(0)} ms, ${ratios.at(-1).toFixed(1)}×`;
    }
    console.log(line);
  }
  const mean = ratios.reduce((product, ratio) => product * ratio, 1) ** (1 / ratios.length);
  if (peer) console.log(`Geometric mean: ${mean.toFixed(1)}×`);
}

/** For six seconds, zooms in and out about a place that circles the canvas, which also pans it. */
async function wander() {
  const canvas = document.getElementById("canvas");
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const times = [await new Promise(requestAnimationFrame)];
  while (times.at(-1) < times[0] + 6000) {
    const phase = (times.at(-1) - times[0]) / 500;
    const clientX = left + width * (0.5 + 0.2 * Math.cos(phase));
    const clientY = top + height * (0.5 + 0.2 * Math.sin(phase));
    const deltaY = phase < 6 ? -20 : 20;
    canvas.dispatchEvent(new WheelEvent("wheel", { clientX, clientY, deltaY, cancelable: true }));
    times.push(await new Promise(requestAnimationFrame));
  }
  return (1000 * (times.length - 1)) / (times.at(-1) - times[0]);
}

/** The longest of twenty waits, each from a press of Pause or Run until the button has changed. */
async function slowestAnswer() {
  const button = document.getElementById("run");
  let slowest = 0;
  for (let press = 0; press < 20; press++) {
    const [before, start] = [button.textContent, performance.now()];
    button.click();
    while (button.textContent === before) await new Promise(requestAnimationFrame);
    slowest = Math.max(slowest, performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  return slowest;
}

async function view() {
  const page = await open(scope, browser, `${host.url}/life`);
  await openFile(page, readFileSync(`${GOLLY}/HashLife/metapixel-galaxy.mc.gz`));
  for (const level of [6, 18]) {
    await page.getByLabel("Speed").fill(String(level));
    await press(page, "Run");
    const [rate, slowest] = [await page.evaluate(wander), await page.evaluate(slowestAnswer)];
    console.log(
      `Metapixel galaxy at 2^${level - 6} ticks a frame: ${rate.toFixed(0)} frames/s, ` +
        `slowest answer ${slowest.toFixed(0)} ms, at tick ${await page.textContent("#tick")}`,
    );
    await enter(page, "Go to tick", "0");
    await press(page, "Fit to view");
  }
}

const PARTS = { size, soup, plane, view };
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    await PARTS[name]();
    await closePages();
  }
} finally {
  await Promise.all([browser.close(), host.stop()]);
}
