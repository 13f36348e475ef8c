// Real browsers, for the pages' tests and pictures.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { isDeepStrictEqual } from "node:util";

import { chromium, firefox } from "playwright-core";

import { until } from "../harness/host.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** A name for loopback that the browser takes for another computer's. */
export const LAN = "pocketgrid.test";

/** The program that an environment variable names, or else the first of these on the path. */
function find(variable, names) {
  const path =
    process.env[variable] ??
    names
      .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
      .find(existsSync);
  assert.ok(path, `install ${names[0]}, or set ${variable} to its path`);
  return path;
}

/** Starts Chromium. Playwright turns its back/forward cache off, unless it is asked for here. */
export function launch({ backForwardCache = false, args = [] } = {}) {
  return chromium.launch({
    executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: [
      "--disable-gpu",
      "--disable-quic",
      `--host-resolver-rules=MAP ${LAN} 127.0.0.1`,
      ...args,
    ],
    ignoreDefaultArgs: backForwardCache ? ["--disable-back-forward-cache"] : [],
  });
}

/** Starts Mozilla's own Firefox, over WebDriver BiDi. */
export const launchFirefox = () =>
  firefox.launch({
    channel: "moz-firefox",
    executablePath: find("FIREFOX", ["firefox", "firefox-esr"]),
  });

/**
 * A page in a browser context of its own, as on another person's device. It closes with the test,
 * which fails if the page threw, broke its Content-Security-Policy or asked another host.
 */
export async function visit(t, browser, url, { prepare, ...options } = {}) {
  const context = await browser.newContext({ ...DESKTOP, locale: "en-GB", ...options });
  context.setDefaultTimeout(60_000);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => {
    if (/Content.Security.Policy|Trusted/i.test(message.text())) faults.push(message.text());
  });
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await prepare?.(context);
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Waits until `probe` gives `expected`, and shows the difference if it never does. */
export async function settles(probe, expected) {
  let actual;
  const matches = async () => {
    actual = await probe();
    return expected instanceof RegExp ? expected.test(actual) : isDeepStrictEqual(actual, expected);
  };
  await until(matches).catch((error) => {
    if (error.message.startsWith("timed out")) assert.deepEqual(actual, expected);
    throw error;
  });
}

/** Waits until an element is visible with this text. */
export async function says(page, selector, expected) {
  await page.locator(selector).waitFor();
  await settles(() => page.locator(selector).innerText(), expected);
}

/** Waits for a toast's words, which outlast it: on a busy machine it may be gone before a look. */
export const toasts = (page, expected) => settles(() => page.textContent("#toast"), expected);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Moves fingers as a real screen would report them. Each step lists where every finger is. */
export async function touch(page, steps) {
  const device = await page.context().newCDPSession(page);
  for (const [index, fingers] of steps.entries()) {
    const touchPoints = fingers.map(([x, y]) => ({ x, y }));
    const type = fingers.length > (steps[index - 1]?.length ?? 0) ? "touchStart" : "touchMove";
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await device.detach();
}
