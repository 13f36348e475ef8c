/** Runs the boards' app, as a board's main loop does: buttons in, update, draw, sleep. */

import { Alarm } from "../core/alarm.js";
import { Module, randomSeed, Refusal } from "../core/module.js";

/** @typedef {import("./main.js").Saved} Saved */

/** A field that runs by itself is saved this often. */
const SAVE_EVERY_MS = 1000;

/** @type {WebAssembly.Module} */
let compiled;
/** @type {Module | undefined} */
let core;
let display = { width: 0, height: 0 };
/** @type {Saved["saves"]} */
let saves = {};
let isPageReady = true;
let isHidden = false;
/** How many presses and touches have come. */
let inputs = 0;
/** How many of those were for games that have been left for another tab's. */
let earlierInputs = 0;
/** What the page was last told of. */
const sent = { state: "", save: "", savedAt: 0 };

const alarm = new Alarm(turn);
const size = () => `${display.width}x${display.height}`;
const now = () => Math.floor(performance.now());

/** @type {(kind: string, detail: unknown) => void} */
const post = (kind, detail) => postMessage([kind, detail]);

/** @param {{display: import("./main.js").Display, saved?: Saved}} options */
function start(options) {
  [display, saves] = [options.display, {}];
  // A new instance, since the app's storage is sized for its display and is never given back.
  core = new Module(compiled);
  core.call("start", { ...display, seed: randomSeed() });
  try {
    if (!options.saved) return;
    const { screen, size: last } = options.saved;
    saves = options.saved.saves;
    core.call("resume", screen, saves[size()] ?? saves[last]);
    core.call("resume2048", undefined, saves[last]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    saves = {};
    post("unreadable", error.message);
  }
}

/** @returns {Saved | undefined} */
function snapshot() {
  const reply = core?.call("save");
  return reply && { saves: { ...saves, [size()]: reply.bytes }, size: size(), screen: reply.value };
}

function turn() {
  if (!core) return;
  const { wake, revision, screen, hints } = core.call("update", now()).value;
  const state = JSON.stringify([screen, hints]);
  if (state !== sent.state) post("state", { screen, hints });
  sent.state = state;

  const isDue = wake !== null && (isHidden || now() > sent.savedAt + SAVE_EVERY_MS);
  if (isDue || `${revision} ${screen}` !== sent.save) {
    Object.assign(sent, { save: `${revision} ${screen}`, savedAt: now() });
    post("changed", { saved: snapshot(), played: inputs > earlierInputs });
  }

  const pixels = isPageReady && core.call("draw").bytes;
  if (pixels && pixels.length > 0) {
    isPageReady = false;
    post("picture", new ImageData(new Uint8ClampedArray(pixels.buffer), display.width));
  }
  if (pixels && wake === null) post("still", inputs);
  alarm.set(wake === null || isHidden ? null : wake - now());
}

/** @type {Record<string, (detail: any) => unknown>} What the page says. */
const REQUESTS = {
  start,
  continueFrom(saved) {
    [earlierInputs, sent.save] = [inputs, ""];
    start({ display: /** @type {import("./main.js").Display} */ (display), saved });
    post("continued", undefined);
  },
  display: (next) => start({ display: next, saved: snapshot() }),
  press(button) {
    inputs++;
    core?.call("press", [button, now()]);
  },
  point(pointer) {
    inputs++;
    core?.call("point", [pointer, now()]);
  },
  drawn: () => (isPageReady = true),
  hidden: (hidden) => (isHidden = hidden),
};

const isReady = Module.compile("handheld").then(
  (module) => (compiled = module),
  (error) => post("failed", error.message),
);

addEventListener("message", async ({ data: [kind, detail] }) => {
  if (!(await isReady)) return;
  try {
    REQUESTS[kind](detail);
    turn();
  } catch (error) {
    post("failed", String(error));
  }
});
