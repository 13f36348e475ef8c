/** Brings the world back when the page loads, and saves it with its history from then on. */

import { sentence, toast } from "../shell/notices.js";
import { ensureSaved, save, showUnsaved } from "../shell/saver.js";
import { Saves } from "../shell/saves.js";
import { forget, recall } from "../shell/storage.js";
import { name, settings } from "./games.js";
import { linkedFile } from "./link.js";
import { Pending, recordsWithRequests } from "./pending.js";
import { VERSION } from "./records.js";

/**
 * @typedef {import("./records.js").SavedField} SavedField
 *
 * @typedef {object} Keeper
 * @property {Saves<import("./records.js").Content>} saves
 * @property {(record: SavedField) => Promise<void>} continueFrom Takes up a copy of another record.
 */

/** Where version 0.1.0 kept a tab's field. */
const OLD_KEY = `field.${name}`;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(what: string, population: string) => string} */
const titleOf = (what, population) => `${what}, ${BigInt(population).toLocaleString()} cells`;

/**
 * @param {import("./world.js").World} world
 * @returns {Keeper}
 */
export function keep(world) {
  const { engine, stage } = world;
  /** @type {Keeper["saves"]} */
  const saves = new Saves(name, recordsWithRequests);
  const pending = new Pending(engine, saves);
  let isMigrating = false;
  /** @type {SavedField | undefined} What was last opened or sent to storage. */
  let latest;
  /** Whether that is in storage. */
  let saving = Promise.resolve(true);

  engine.on("changed", ({ index, status, hasWork, edited, answered, ...change }) => {
    for (const { name, population, isSlip, index, parts } of change.drawings) {
      const title = titleOf(isSlip ? "Undone stroke" : name || "Drawing", population);
      saves.shelve({ version: VERSION, index }, parts, title, isSlip ? "slip" : "drawing");
    }
    const parts = new Map();
    for (const [id, bytes] of change.parts) parts.set(id, bytes ?? latest?.parts.get(id));
    const { running, soup, population } = status;
    /** @type {import("./records.js").History} */
    const content = { version: VERSION, index, running, visit: pending.visit, answered };
    latest = { id: saves.id, content, parts };

    const isBlank = soup || population === "0";
    const what = world.description?.name || (soup ? "Soup" : isBlank ? "Empty field" : "Drawing");
    const title = titleOf(what, population) + (isBlank && hasWork ? ", after a drawing" : "");
    const isOwnWork = (edited || isMigrating) && (hasWork || !isBlank);
    saving = save(saves, content, { title, isOwnWork, isDrawing: hasWork }, parts);
    settle(answered);
  });
  engine.on("unchanged", settle);

  /** @param {number} answered */
  async function settle(answered) {
    if (!(await saving)) return;
    pending.settle(answered);
    if (isMigrating) forget(OLD_KEY, "sessionStorage");
  }

  engine.on("unsaved", (message) => showUnsaved(sentence(new Error(message)), true));

  const keepPose = () => {
    if (world.status) settings.change({ pose: stage.camera.pose, record: saves.id });
  };
  addEventListener("pagehide", keepPose);
  document.addEventListener("visibilitychange", () => document.hidden && keepPose());

  async function migrate() {
    const old = /** @type {any} */ (recall(OLD_KEY, "sessionStorage"));
    if (!old) return false;
    const { kept, rule, edges, soup, running, cellSize } = old;
    const cells = Uint8Array.from(atob(old.cells), (letter) => letter.charCodeAt(0));
    const grid = { width: kept.width, height: kept.height, edges };
    const body = { grid, rule, tick: kept.tick, soup: soup !== null };
    isMigrating = true;
    await engine.ask("migrate", body, cells).catch((error) => {
      isMigrating = false;
      throw error;
    });
    if (running) engine.tell("run");
    // A size that a file had set was fitted to the canvas, whatever the cell size.
    if (!kept.pinned) stage.camera.pose = { ...stage.camera.pose, scale: cellSize, fitting: false };
    if (soup !== null) world.configure({ density: soup });
    return true;
  }

  /**
   * @param {SavedField} record
   * @param {() => void} [onRestored] Comes before the first save of it.
   */
  async function restore(record, onRestored) {
    const { version = 2 } = record.content;
    if (version > VERSION) throw new Error("it is from a newer release");
    await engine.ask("restore", record);
    latest = record;
    onRestored?.();
  }

  /** @type {typeof restore} */
  async function takeUp(record, onRestored) {
    await restore(record, onRestored);
    if (record.content.running) engine.tell("run");
    await pending.replay(record);
  }

  async function resume() {
    // Without storage there is nothing to bring back, and the first save says so.
    const record = await saves.resume().catch(() => saves.branch());
    if (!record) return false;
    await takeUp(record);
    const { pose, record: posed } = settings.values;
    if (pose && posed === record.id) stage.camera.pose = pose;
    else await world.fit();
    return true;
  }

  async function followLink() {
    try {
      const file = await linkedFile();
      if (!file) return;
      await world.open(file);
    } catch (error) {
      toast(`Cannot open this link. ${sentence(/** @type {Error} */ (error))}`);
    }
    // Or a reload would open it again, over whatever has been done to it since.
    history.replaceState(null, "", location.pathname + location.search);
  }

  /** @param {Error} error */
  const passOver = (error) => {
    saves.branch();
    toast(`The saved field could not be opened. ${sentence(error)}`);
  };

  async function begin() {
    await engine.tell("begin", world.soupGrid());
    // Nothing moves unasked for someone who has asked for less motion.
    if (!reducedMotion.matches) engine.tell("run");
  }

  engine.on("crashed", () => {
    const record = latest;
    // If that is what takes too much memory, it is not tried twice.
    latest = undefined;
    if (record) restore(record).catch((error) => (passOver(error), begin()));
  });

  (async () => {
    if (!(await migrate().catch(passOver)) && !(await resume().catch(passOver))) {
      await begin();
      await pending.replay(undefined);
    }
    await followLink();
    addEventListener("hashchange", followLink);
  })();

  /** @param {SavedField} record */
  async function continueFrom(record) {
    ensureSaved();
    await takeUp(record, () => saves.branch());
    await world.fit();
  }
  return { saves, continueFrom };
}
