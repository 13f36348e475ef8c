/** The handheld page: the boards' app, on a pictured device. */

import { byId, claimDrags, create } from "../shell/dom.js";
import { announce, complain, toast } from "../shell/notices.js";
import { ensureSaved, save } from "../shell/saver.js";
import { Saves, whenSaved } from "../shell/saves.js";
import { Settings } from "../shell/storage.js";
import { keepOffline, startWorker } from "../shell/workers.js";
import { listenToButtons } from "./buttons.js";

/**
 * @typedef {{width: number, height: number, colours: string}} Display
 *
 * @typedef {object} Saved
 * @property {Record<string, Uint8Array>} saves The app's own, for each size of display that was
 *   used: a small display has no room for a large one's fields.
 * @property {string} size The size that was used last.
 * @property {string} screen What the app had open.
 */

/** @type {Record<string, Display & {label: string}>} By the simulator's names for them. */
const DISPLAYS = {
  "240x240": { width: 240, height: 240, colours: "rgb565", label: "colour LCD" },
  "320x240": { width: 320, height: 240, colours: "rgb565", label: "colour LCD" },
  "160x128": { width: 160, height: 128, colours: "rgb565", label: "colour LCD" },
  "128x64-grey": { width: 128, height: 64, colours: "grey", label: "OLED, 16 greys" },
  "128x64": { width: 128, height: 64, colours: "mono", label: "OLED, monochrome" },
};

const settings = new Settings("handheld", { display: "240x240" });
/** @type {Saves<Saved>} */
const saves = new Saves("handheld");
const worker = startWorker("handheld");
const canvas = byId("screen", HTMLCanvasElement);
const glass = byId("glass");
const displays = byId("display", HTMLSelectElement);
const others = byId("others", HTMLSelectElement);

/** As large as the glass allows, in whole pixels of the real screen unless that wastes much of it. */
function magnify() {
  const room = Math.min(glass.clientWidth / canvas.width, glass.clientHeight / canvas.height);
  const whole = Math.floor(room * devicePixelRatio) / devicePixelRatio;
  const scale = whole >= 0.8 * room ? whole : room;
  canvas.style.width = `${canvas.width * scale}px`;
  canvas.style.height = `${canvas.height * scale}px`;
  canvas.style.imageRendering = scale === whole || scale * devicePixelRatio > 2 ? "pixelated" : "";
}

let inputs = 0;

/** @type {(kind: "press" | "point", detail: unknown) => void} */
function input(kind, detail) {
  inputs++;
  canvas.ariaBusy = "true";
  worker.postMessage([kind, detail]);
}

/** @param {string} cause */
function fail(cause) {
  byId("failure").textContent = `The app has stopped: ${cause}. Try reloading the page.`;
  byId("failure").hidden = false;
}

/** @type {Record<string, (detail: any) => void>} What the worker says. */
const NEWS = {
  /** @param {ImageData} picture */
  picture(picture) {
    if (picture.width !== canvas.width || picture.height !== canvas.height) {
      Object.assign(canvas, { width: picture.width, height: picture.height });
      magnify();
    }
    canvas.getContext("2d")?.putImageData(picture, 0, 0);
    requestAnimationFrame(() => worker.postMessage(["drawn"]));
  },
  /** @param {{screen: string, hints: [keys: string, action: string][]}} state */
  state({ screen, hints }) {
    canvas.dataset.screen = screen;
    // In place of the app's own notice, which asks for a cable. The options have more hints.
    byId("shared").hidden = screen !== "Shared 2048" || hints.length > 1;
    byId("hints").replaceChildren(
      ...hints.map(([keys, action]) => create("span", "", create("kbd", "", keys), ` ${action}`)),
    );
    announce(`${screen}. ${hints.map((hint) => hint.join(": ")).join(". ")}.`);
  },
  /** @param {number} answered How many inputs the display has shown all the effects of. */
  still: (answered) => (canvas.ariaBusy = String(answered !== inputs)),
  /** @param {{saved: Saved, played: boolean}} change */
  changed: ({ saved, played }) =>
    save(saves, saved, { title: saved.screen, isOwnWork: played, isDrawing: true }),
  continued() {
    saves.branch();
    listOthers();
  },
  /** @param {string} cause */
  unreadable(cause) {
    saves.branch();
    toast(`The saved games could not be opened: ${cause}.`);
  },
  failed: fail,
};
worker.addEventListener("message", ({ data: [kind, detail] }) => NEWS[kind](detail));
worker.addEventListener("error", ({ message }) => fail(message ?? "its script did not load"));

for (const [name, { width, height, label }] of Object.entries(DISPLAYS)) {
  displays.add(
    new Option(`${width} × ${height}, ${label}`, name, false, name === settings.values.display),
  );
}
displays.addEventListener("change", () => {
  settings.change({ display: displays.value });
  worker.postMessage(["display", DISPLAYS[displays.value]]);
});

/** Offers the games that were played in other tabs, open or closed. */
async function listOthers() {
  const entries = await saves.others().catch(() => []);
  const options = entries.map((it) => new Option(`${it.title}, ${whenSaved(it)}`, it.id));
  others.replaceChildren(new Option("Choose…", ""), ...options);
  byId("other-tabs").hidden = entries.length === 0;
}
async function takeUp() {
  ensureSaved();
  const record = await saves.read(others.value);
  if (record) worker.postMessage(["continueFrom", record.content]);
  canvas.focus();
}
others.addEventListener("change", () => takeUp().catch(complain));
addEventListener("focus", listOthers);
listOthers();

// Only a server has the page for that.
byId("to-room").hidden = !document.getElementById("to-2048");
new ResizeObserver(magnify).observe(glass);

listenToButtons((button) => input("press", button));
claimDrags(canvas);
for (const [type, kind] of /** @type {const} */ ([
  ["pointerdown", "press"],
  ["pointermove", "drag"],
  ["pointerup", "release"],
  ["pointercancel", "release"],
])) {
  canvas.addEventListener(type, ({ pointerId, isPrimary, button, offsetX, offsetY }) => {
    if (kind === "press" && isPrimary && button === 0) canvas.setPointerCapture(pointerId);
    if (!canvas.hasPointerCapture(pointerId)) return;
    const scale = canvas.width / canvas.clientWidth;
    const at = [offsetX, offsetY].map((offset) => Math.floor(offset * scale));
    input("point", { [kind]: at });
  });
}

const record = await saves.resume().catch(() => saves.branch());
worker.postMessage(["start", { display: DISPLAYS[displays.value], saved: record?.content }]);
const rest = () => worker.postMessage(["hidden", document.hidden]);
document.addEventListener("visibilitychange", rest);
rest();
keepOffline();
