/** The handheld page: the boards' app, on a pictured device. */

import { Module } from "../core/module.js";
import { byId, claimDrags, create } from "../shell/dom.js";
import { announce, complain, toast } from "../shell/notices.js";
import { ensureSaved, save } from "../shell/saver.js";
import { Saves, whenSaved } from "../shell/saves.js";
import { Settings } from "../shell/storage.js";
import { keepOffline } from "../shell/workers.js";
import { listenToButtons } from "./buttons.js";
import { Device } from "./device.js";

/**
 * @typedef {import("./device.js").Display} Display
 * @typedef {import("./device.js").Saved} Saved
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

/** @param {string} cause */
function fail(cause) {
  byId("failure").textContent = `The app has stopped: ${cause}. Try reloading the page.`;
  byId("failure").hidden = false;
}

/** @type {import("./device.js").News} */
const NEWS = {
  picture(picture) {
    if (picture.width !== canvas.width || picture.height !== canvas.height) {
      Object.assign(canvas, { width: picture.width, height: picture.height });
      magnify();
    }
    canvas.getContext("2d")?.putImageData(picture, 0, 0);
  },
  state(screen, hints) {
    canvas.dataset.screen = screen;
    // In place of the app's own notice, which asks for a cable. The options have more hints.
    byId("shared").hidden = screen !== "Shared 2048" || hints.length > 1;
    byId("hints").replaceChildren(
      ...hints.map(([keys, action]) => create("span", "", create("kbd", "", keys), ` ${action}`)),
    );
    announce(`${screen}. ${hints.map((hint) => hint.join(": ")).join(". ")}.`);
  },
  busy: (isBusy) => (canvas.ariaBusy = String(isBusy)),
  changed: (saved, isOwnWork) =>
    save(saves, saved, { title: saved.screen, isOwnWork, isDrawing: true }),
  unreadable(cause) {
    saves.branch();
    toast(`The saved games could not be opened: ${cause}.`);
  },
  failed: fail,
};

for (const [name, { width, height, label }] of Object.entries(DISPLAYS)) {
  displays.add(
    new Option(`${width} × ${height}, ${label}`, name, false, name === settings.values.display),
  );
}

const [compiled, resumed] = await Promise.all([
  Module.compile("handheld").catch((error) => {
    fail(error.message);
    throw error;
  }),
  saves.resume().catch(() => saves.branch()),
]);
const device = new Device(compiled, NEWS);
device.start(DISPLAYS[displays.value], resumed?.content);

displays.addEventListener("change", () => {
  settings.change({ display: displays.value });
  device.changeDisplay(DISPLAYS[displays.value]);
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
  if (record) {
    saves.branch();
    device.start(DISPLAYS[displays.value], record.content);
    listOthers();
  }
  canvas.focus();
}
others.addEventListener("change", () => takeUp().catch(complain));
addEventListener("focus", listOthers);
listOthers();

// Only a server has the page for that.
byId("to-room").hidden = !document.getElementById("to-2048");
new ResizeObserver(magnify).observe(glass);

listenToButtons((button) => device.input("press", button));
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
    device.input("point", { [kind]: at });
  });
}

document.addEventListener("visibilitychange", () => {
  device.turn();
  if (document.hidden) saves.leave();
});
addEventListener("pagehide", () => {
  device.turn(true);
  saves.leave();
});
addEventListener("pageshow", () => device.turn());
keepOffline();
