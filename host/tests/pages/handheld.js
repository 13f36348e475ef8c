// What the tests of the handheld page look at.

import { createHash } from "node:crypto";

import { until } from "../harness/host.js";

/** Waits until the app has this screen open. */
export const opens = (page, screen) => page.locator(`#screen[data-screen="${screen}"]`).waitFor();

/** A hash of the display's pixels. */
export async function picture(page) {
  const url = await page.$eval("#screen", (canvas) => canvas.toDataURL());
  return createHash("sha256").update(url).digest("hex");
}

/** The same, once the app has nothing more to draw. */
export async function stillPicture(page) {
  await until(() => page.$eval("#screen", (canvas) => canvas.ariaBusy === "false"));
  return picture(page);
}
