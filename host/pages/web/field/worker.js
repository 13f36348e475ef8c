/**
 * Runs the world, away from the page's own thread: the core works in slices, and between them this
 * answers the page and sends it frames, and changes to save.
 */

import { Alarm } from "../core/alarm.js";
import { Module, randomSeed, Refusal } from "../core/module.js";
import { BEGINNINGS, restore } from "./records.js";

/** How long the core works before messages get a turn. */
const SLICE_MS = 8;
/** A running world is saved this often. */
const SAVE_EVERY_MS = 1000;
/** A save that takes longer than this is followed by a pause, so that few are made. */
const QUICK_SAVE_MS = 30;
const PAUSE_PER_SAVE = 20;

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
/** What the last frame, description and save were made from. */
const sent = { frame: "", description: "", world: "", settled: "", answered: 0 };
let editsAtStart = 0;
let describedAt = -1;
/** @type {Set<number>} The parts that the page has. */
let sentParts = new Set();
/** The number of the last request. */
let answered = 0;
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
 * The core stops dead when the tab has no more memory to give. Then the page's last save is all there is.
 * @param {() => void} work
 */
function guard(work) {
  try {
    work();
  } catch (error) {
    start();
    hasWorld = false;
    post("crashed", String(error));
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

/** @returns {number | null} How soon a save is due. */
function report() {
  const { value } = core.call("status");
  const { status, notice, identity, revision, edits, floatingMoves } = value;
  if (notice) post("notice", notice);
  if (identity !== null) post("identified", identity);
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
  const { running, tick, goal } = status;
  const world = `${edits} ${running} ${tick} ${revision}`;
  const settled = `${edits} ${running} ${running || goal ? "" : tick}`;
  if (world === sent.world) {
    if (answered > sent.answered) post("unchanged", (sent.answered = answered));
    return null;
  }
  const began = performance.now();
  const due = settled !== sent.settled ? nextSave.change : nextSave.tick;
  if (began < due && !(isHidden && !goal)) return due - began;

  Object.assign(sent, { world, settled, answered });
  try {
    post("changed", { ...change(), status, edited: edits !== editsAtStart, answered });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    post("unsaved", error.message);
  }
  const [now, cost] = [performance.now(), performance.now() - began];
  nextSave.change = cost < QUICK_SAVE_MS ? now : now + 3 * cost;
  nextSave.tick = now + Math.max(SAVE_EVERY_MS, PAUSE_PER_SAVE * cost);
  return null;
}

/** The history, with the parts and the drawings that the page does not have yet. */
function change() {
  const { value, bytes: index } = core.call("keep");
  const parts = new Map();
  for (const id of value.parts)
    parts.set(id, sentParts.has(id) ? null : core.call("part", id).bytes);
  const drawings = [];
  for (let next; (next = core.call("shelve")).value;) {
    const [id, length] = next.value.part;
    const parts = new Map([[id, next.bytes.slice(0, length)]]);
    drawings.push({ ...next.value, parts, index: next.bytes.slice(length) });
  }
  sentParts = new Set(value.parts);
  return { index, parts, drawings, hasWork: value.hasWork };
}

/** @type {Record<string, (body: any) => any>} The requests that take more than one call. */
const COMPOUND = {
  restore: (record) => restore(core, record),
  /** A record's world as a pattern file. */
  peek(record) {
    const other = new Module(compiled);
    other.call("start", { lattice: self.name, seed: 0 });
    restore(other, record);
    return other.call("saveCompactly");
  },
};

/** @param {import("./engine.js").Asked} message */
function answer({ number, request, body, bytes }) {
  // A save that was put off is not skipped for another history.
  if (hasWorld && BEGINNINGS.includes(request)) {
    nextSave.change = nextSave.tick = 0;
    report();
  }
  answered = number;
  // Time that passed while the world was still is not owed to it.
  if (!core.call("isRunning").value) clock = performance.now();
  try {
    const reply = COMPOUND[request]?.(body) ?? core.call(request, body, bytes);
    if (request === "settings") settings = body;
    isPainting = request === "paint";
    if (BEGINNINGS.includes(request)) {
      hasWorld = true;
      sentParts = new Set(request === "restore" ? body.parts.keys() : []);
      editsAtStart = core.call("edits").value;
      Object.assign(sent, { frame: "", description: "", world: "", settled: "" });
    }
    // So that the page knows the new field by the time it hears that there is one.
    if (hasWorld) describe(core.call("edits").value);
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
