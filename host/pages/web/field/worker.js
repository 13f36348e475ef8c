/**
 * Runs the world, away from the page's own thread: the core works in slices, and between them this
 * answers the page and sends it frames and snapshots.
 */

import { Alarm } from "../core/alarm.js";
import { Module, randomSeed, Refusal } from "../core/module.js";

/** @typedef {import("./engine.js").Snapshot} Snapshot */

/** How long the core works before messages get a turn. */
const SLICE_MS = 8;
/** A running world is saved this often. */
const SAVE_EVERY_MS = 1000;
/** A snapshot that takes longer than this is followed by a pause, so that few are made. */
const QUICK_SAVE_MS = 30;
const PAUSE_PER_SAVE = 20;
/** Requests after which the world's history starts afresh, and nothing is the player's work yet. */
const BEGINNINGS = ["restore", "migrate", "begin"];

/** @type {WebAssembly.Module} */
let compiled;
/** @type {Module} */
let core;
/** @type {unknown} The page's last `settings`. */
let settings;
let hasWorld = false;
let isBounded = false;
let isHidden = false;
/** Whether a stroke is under way. It is saved when it ends. */
let isPainting = false;
/** When time last passed for the core. */
let clock = 0;

/** @type {import("./cells.js").Window | undefined} */
let watched;
let follows = false;
let isPageReady = false;
/** What the last frame, description and snapshot were made from. */
const sent = { frame: "", description: "", world: "", settled: "", run: "" };
let editsAtStart = 0;
let describedAt = -1;
/** @type {Snapshot | undefined} */
let snapshot;
const nextSave = { change: 0, tick: 0 };

const alarm = new Alarm(() => guard(turn));

/** @type {(kind: keyof import("./engine.js").News | "reply" | "refusal", detail: unknown) => void} */
const post = (kind, detail) => postMessage([kind, detail]);

function start() {
  core = new Module(compiled);
  core.call("start", { lattice: self.name, seed: randomSeed() });
  if (settings) core.call("settings", settings);
}

/**
 * @param {Snapshot} kept
 * @param {boolean} [isStep] Whether it is a step that can be undone, or else a beginning.
 */
function restore({ world, start, canStepBack, soup, running }, isStep = false) {
  if (isStep) core.call("reopen", undefined, world);
  else core.call("restore", { soup, running }, world);
  if (start) core.call("restoreStart", Boolean(canStepBack), start);
}

/**
 * The core stops dead when the tab has no more memory to give. Then the last snapshot is all there is.
 * @param {() => void} work
 */
function guard(work) {
  try {
    work();
  } catch (error) {
    start();
    if (snapshot) restore({ ...snapshot, running: false });
    Object.assign(sent, { frame: "", description: "" });
    post("crashed", String(error));
    alarm.set(0);
  }
}

/** Lets time pass, works for a slice, and reports. */
function turn() {
  if (!hasWorld) return;
  const began = performance.now();
  let elapsed = isHidden ? 0 : Math.floor(began - clock);
  clock = isHidden ? began : clock + elapsed;
  /** @type {number | null} */
  let wait;
  do {
    wait = core.call("work", elapsed).value;
    elapsed = 0;
  } while (wait === 0 && performance.now() < began + SLICE_MS);

  const waits = [isHidden && wait !== 0 ? null : wait, report()].filter((ms) => ms !== null);
  alarm.set(waits.length > 0 ? Math.min(...waits) : null);
}

/** @returns {number | null} How soon a snapshot is due. */
function report() {
  const { value } = core.call("status");
  const { status, notice, identity, revision, edits, floatingMoves } = value;
  if (notice) post("notice", notice);
  if (identity) post("identified", identity);
  describe(edits);
  // Before the frame, so that what the player sees is already on its way to the disk.
  const saveIn = isPainting ? null : save(status, revision, edits);

  const frame = JSON.stringify([status, revision, floatingMoves, watched]);
  if (watched && isPageReady && frame !== sent.frame) {
    [sent.frame, isPageReady] = [frame, false];
    const live = isBounded ? null : core.call("bounds").value;
    const isMoving = status.running || status.goal;
    const window = follows && live && isMoving ? toward(watched, live) : watched;
    const { value: block, bytes } = core.call("floating", window);
    const cells = core.call("cells", window).bytes;
    const floating = block && { block, cells: bytes };
    postMessage(["frame", { status, window, cells, floating, live }], {
      transfer: [cells.buffer],
    });
  }
  return saveIn;
}

/**
 * Moves a window over the live cells. At speed they leave any window before the page can ask again.
 * @param {import("./cells.js").Window} window
 * @param {import("./views.js").Block} live
 */
function toward(window, { left, top, right, bottom }) {
  const side = 2 ** window.shrink;
  /** @type {(start: number, length: number, low: number, high: number) => number} */
  const move = (start, length, low, high) =>
    Math.min(Math.max(start, Math.ceil(high / side) - length), Math.floor(low / side));
  return {
    ...window,
    left: move(window.left, window.width, left, right),
    top: move(window.top, window.height, top, bottom),
  };
}

/** @param {number} edits */
function describe(edits) {
  if (edits === describedAt && sent.description) return;
  describedAt = edits;
  const description = core.call("describe").value;
  isBounded = description.grid !== null;
  if (JSON.stringify(description) !== sent.description) post("described", description);
  sent.description = JSON.stringify(description);
}

/**
 * An edit or a pause is saved at once, and ticks now and then.
 * @param {import("./engine.js").Status} status
 * @param {number} revision
 * @param {number} edits
 */
function save(status, revision, edits) {
  const { running, soup, tick, goal } = status;
  const world = `${edits} ${running} ${tick} ${revision}`;
  const settled = `${edits} ${running} ${running || goal ? "" : tick}`;
  if (world === sent.world) return null;
  const began = performance.now();
  const due = settled !== sent.settled ? nextSave.change : nextSave.tick;
  if (began < due && !(isHidden && !goal)) return due - began;

  Object.assign(sent, { world, settled });
  try {
    const [start, canStepBack] = [runStart(status), status.can.back];
    snapshot = { world: core.call("snapshot").bytes, start, canStepBack, soup, running };
    post("changed", { snapshot, status, edited: edits !== editsAtStart });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    post("unsaved", error.message);
  }
  const [now, cost] = [performance.now(), performance.now() - began];
  nextSave.change = cost < QUICK_SAVE_MS ? now : now + 3 * cost;
  nextSave.tick = now + Math.max(SAVE_EVERY_MS, PAUSE_PER_SAVE * cost);
  return null;
}

/**
 * Where Reset leads. It is the same all through a run, so it is not written again for each snapshot.
 * @param {import("./engine.js").Status} status
 */
function runStart({ soup, can }) {
  const isSameRun = can.back && !soup && sent.run === sent.settled;
  sent.run = can.back ? sent.settled : "";
  if (isSameRun && snapshot) return snapshot.start;
  const { bytes } = core.call("snapshotStart");
  return bytes.length > 0 ? bytes : null;
}

/** @param {{request: string, body: any, bytes?: Uint8Array}} message */
function answer({ request, body, bytes }) {
  // Time that passed while the world was still is not owed to it.
  if (!core.call("isRunning").value) clock = performance.now();
  try {
    const isSnapshot = request === "restore" || request === "reopen";
    const reply = isSnapshot
      ? restore(body, request === "reopen")
      : core.call(request, body, bytes);
    if (request === "settings") settings = body;
    isPainting = request === "paint";
    if (BEGINNINGS.includes(request)) {
      hasWorld = true;
      editsAtStart = core.call("edits").value;
      Object.assign(sent, { frame: "", description: "", world: "", settled: "" });
    }
    // So that the page knows the new field by the time it hears that there is one.
    if (hasWorld) describe(core.call("edits").value);
    post("done", request);
    post("reply", reply);
  } catch (error) {
    const isRefusal = error instanceof Refusal;
    post("refusal", isRefusal ? error.message : "this tab does not have the memory for it");
    if (!isRefusal) throw error;
  }
}

const isReady = Module.compile("field")
  .then((module) => {
    compiled = module;
    start();
    return true;
  })
  .catch((error) => post("failed", error.message));

addEventListener("message", async ({ data }) => {
  if (!(await isReady)) return;
  guard(() => {
    if (data.request) answer(data);
    if (data.window) [watched, follows, isPageReady] = [data.window, data.follows, true];
    if ("hidden" in data) [isHidden, clock] = [data.hidden, performance.now()];
    if (!data.request && hasWorld) report();
    alarm.set(0);
  });
});
