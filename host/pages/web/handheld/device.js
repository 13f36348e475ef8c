/**
 * Runs the boards' app, as a board's main loop does: buttons in, update, draw, sleep.
 *
 * It runs in the page and not in a worker, so that a page that is closing can still ask for a save.
 * The app works in slices that suit a far slower processor.
 */

import { Alarm } from "../core/alarm.js";
import { Module, randomSeed, Refusal } from "../core/module.js";

/**
 * @typedef {{width: number, height: number, colours: string}} Display
 *
 * @typedef {object} Saved
 * @property {Record<string, Uint8Array>} saves The app's own, for each size of display that was
 *   used: a small display has no room for a large one's fields.
 * @property {string} size The size that was used last.
 * @property {string} screen What the app had open.
 *
 * @typedef {object} News What the page is told.
 * @property {(picture: ImageData) => void} picture
 * @property {(screen: string, hints: [keys: string, action: string][]) => void} state
 * @property {(isBusy: boolean) => void} busy Whether there is more to draw.
 * @property {(saved: Saved, isPlayed: boolean) => void} changed
 * @property {(cause: string) => void} unreadable
 * @property {(cause: string) => void} failed
 */

/** A field that runs by itself is saved this often. */
const SAVE_EVERY_MS = 1000;

const now = () => Math.floor(performance.now());

export class Device {
  #compiled;
  #news;
  /** @type {Module | undefined} None before the start, or after a failure. */
  #core;
  /** @type {Display} */
  #display = { width: 0, height: 0, colours: "" };
  /** @type {Saved["saves"]} */
  #saves = {};
  #isPlayed = false;
  #isRunning = false;
  #willDraw = false;
  /** What the page was last told of. */
  #sent = { state: "", save: "", savedAt: 0 };
  #alarm = new Alarm(() => this.turn());

  /**
   * @param {WebAssembly.Module} compiled
   * @param {News} news
   */
  constructor(compiled, news) {
    this.#compiled = compiled;
    this.#news = news;
  }

  /**
   * Starts with saved games, or with new ones.
   * @param {Display} display
   * @param {Saved} [saved]
   */
  start(display, saved) {
    [this.#isPlayed, this.#sent.save] = [false, ""];
    this.#boot(display, saved);
  }

  /** @param {Display} display */
  changeDisplay(display) {
    this.#guard((core) => this.#boot(display, this.#snapshot(core)));
  }

  /** @type {(kind: "press" | "point", detail: unknown) => void} */
  input(kind, detail) {
    this.#isPlayed = true;
    this.#guard((core) => core.call(kind, [detail, now()]));
    this.turn();
  }

  /** @param {boolean} [isLeaving] Whether a running field must be saved now. */
  turn(isLeaving = document.hidden) {
    this.#guard((core) => {
      const { wake, revision, screen, hints } = core.call("update", now()).value;
      const [sent, state, save] = [this.#sent, JSON.stringify([screen, hints]), revision + screen];
      if (state !== sent.state) this.#news.state(screen, hints);
      sent.state = state;

      this.#isRunning = wake !== null;
      const isDue = this.#isRunning && (isLeaving || now() > sent.savedAt + SAVE_EVERY_MS);
      if (isDue || save !== sent.save) {
        Object.assign(sent, { save, savedAt: now() });
        this.#news.changed(this.#snapshot(core), this.#isPlayed);
      }
      this.#news.busy(true);
      if (!this.#willDraw) requestAnimationFrame(() => this.#draw());
      this.#willDraw = true;
      this.#alarm.set(wake === null || isLeaving ? null : wake - now());
    });
  }

  #draw() {
    this.#willDraw = false;
    this.#guard((core) => {
      const pixels = new Uint8ClampedArray(core.call("draw").bytes.buffer);
      if (pixels.length > 0) this.#news.picture(new ImageData(pixels, this.#display.width));
      this.#news.busy(this.#isRunning);
    });
  }

  /** @type {(display: Display, saved?: Saved) => void} */
  #boot(display, saved) {
    // A new instance, since the app's storage is sized for its display and is never given back.
    [this.#core, this.#display, this.#saves] = [new Module(this.#compiled), display, {}];
    this.#guard((core) => {
      core.call("start", { ...display, seed: randomSeed() });
      if (saved) this.#resume(core, saved);
    });
    this.turn();
  }

  /** @type {(core: Module, saved: Saved) => void} */
  #resume(core, { saves, screen, size }) {
    try {
      core.call("resume", screen, saves[this.#size] ?? saves[size]);
      core.call("resume2048", undefined, saves[size]);
      this.#saves = saves;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#news.unreadable(error.message);
    }
  }

  get #size() {
    return `${this.#display.width}x${this.#display.height}`;
  }

  /** @type {(core: Module) => Saved} */
  #snapshot(core) {
    const { bytes, value } = core.call("save");
    return { saves: { ...this.#saves, [this.#size]: bytes }, size: this.#size, screen: value };
  }

  /** @param {(core: Module) => unknown} work */
  #guard(work) {
    try {
      if (this.#core) work(this.#core);
    } catch (error) {
      this.#core = undefined;
      this.#news.failed(String(error));
    }
  }
}
