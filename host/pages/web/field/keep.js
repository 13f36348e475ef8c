/** Brings the world back when the page loads, and saves it from then on. */

import { sentence, toast } from "../shell/notices.js";
import { save, showUnsaved } from "../shell/saver.js";
import { Saves } from "../shell/saves.js";
import { forget, recall } from "../shell/storage.js";
import { name, settings } from "./games.js";
import { linkedFile } from "./link.js";

/** @typedef {import("./engine.js").Snapshot} Snapshot */

/** Where version 0.1.0 kept a tab's field. */
const OLD_KEY = `field.${name}`;

/** The requests that make a field a drawing, and those that put other cells in its place. */
const DRAWING = ["paint", "place"];
const REPLACING = ["clear", "fill", "pattern", "open", "reopen", "placeAlone"];

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {import("./world.js").World} world
 * @returns {Saves<Snapshot>}
 */
export function keep(world) {
  const { engine, stage } = world;
  /** @type {Saves<Snapshot>} */
  const saves = new Saves(name);
  let isMigrating = false;

  // Undo would bring a drawing back, but not after a reload.
  engine.on("done", (request) => {
    if (DRAWING.includes(request)) saves.isDrawing = true;
    else if (REPLACING.includes(request)) saves.startOver();
  });
  engine.on("changed", async ({ snapshot, status, edited }) => {
    const what = world.description?.name || (status.soup ? "Soup" : "Drawing");
    const title = `${what}, ${BigInt(status.population).toLocaleString()} cells`;
    const isBlank = status.soup || (status.population === "0" && !snapshot.start);
    // A drawing that was erased whole is kept, like one that was cleared.
    if (isBlank && !status.soup && saves.isDrawing) saves.startOver();
    const isOwnWork = (edited || isMigrating) && !isBlank;
    if ((await save(saves, snapshot, title, isOwnWork)) && isMigrating) {
      forget(OLD_KEY, "sessionStorage");
    }
  });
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
    const body = { grid, rule, tick: kept.tick, soup: soup !== null, running };
    isMigrating = true;
    await engine.ask("migrate", body, cells).catch((error) => {
      isMigrating = false;
      throw error;
    });
    saves.isDrawing = soup === null;
    // A size that a file had set was fitted to the canvas, whatever the cell size.
    if (!kept.pinned) stage.camera.pose = { ...stage.camera.pose, scale: cellSize, fitting: false };
    if (soup !== null) world.configure({ density: soup });
    return true;
  }

  async function resume() {
    // Without storage there is nothing to bring back, and the first save says so.
    const record = await saves.resume().catch(() => saves.branch());
    if (!record) return false;
    await engine.ask("restore", record.content);
    const { pose, record: posed } = settings.values;
    if (pose && posed === record.id) stage.camera.pose = pose;
    else await world.fit();
    return true;
  }

  /** A link's pattern gets a record of its own, so that following one replaces nothing. */
  async function followLink() {
    try {
      const file = await linkedFile();
      if (!file) return;
      await engine.ask("check", undefined, file);
      saves.branch();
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

  (async () => {
    if (!(await migrate().catch(passOver)) && !(await resume().catch(passOver))) {
      // Nothing moves unasked for someone who has asked for less motion.
      await engine.tell("begin", { grid: world.soupGrid(), running: !reducedMotion.matches });
    }
    await followLink();
    addEventListener("hashchange", followLink);
  })();
  return saves;
}
