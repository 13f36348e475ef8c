// Reading and playing the 2048 page.

import { until } from "../harness/host.js";
import { visit } from "./browser.js";

export const KEYS = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" };

/** The board as a screen reader finds it. */
export const board = (page, id = "slots") =>
  page.$$eval(`#${id} [role=row]`, (rows) =>
    rows.map((row) => [...row.children].map((cell) => Number(cell.textContent) || 0)),
  );

/** The board as the eye finds it: the topmost tile over each slot, wherever the tiles now are. */
export const tiles = (page) =>
  page.$$eval("#slots [role=row]", (rows) =>
    rows.map((row) =>
      [...row.children].map((slot) => {
        const { x, y } = slot.getBoundingClientRect();
        const over = [...document.querySelectorAll("#tiles .tile")].filter((tile) => {
          const box = tile.getBoundingClientRect();
          return Math.hypot(box.x - x, box.y - y) < 1;
        });
        return Number(over.at(-1)?.textContent ?? 0);
      }),
    ),
  );

/** Waits until the page has the rules, and so answers a key by itself. */
export const hasRules = (page) =>
  page.evaluate(async () => {
    // The page asked for the module before this did, and compiles it first.
    const { Module } = await import(new URL("assets/core/module.js", location.href).href);
    await Module.compile("room");
    await new Promise(requestAnimationFrame);
  });

export const seated = (page) => until(async () => (await page.textContent("#players")) !== "0");

/** A new visitor, once they have a seat. With no room, they open a new one. */
export async function join(t, browser, host, room, options) {
  const page = await visit(t, browser, `${host.url}/${room ? `?game=${room}` : ""}`, options);
  await seated(page);
  return page;
}

export const roomOf = (page) => new URL(page.url()).searchParams.get("game");

export async function slide(page, directions) {
  for (const direction of directions) await page.keyboard.press(KEYS[direction]);
}

export async function say(page, text) {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await page.keyboard.press("Enter");
}

export async function rename(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
}
