/**
 * What the player has asked for, and no save has yet.
 *
 * A save waits for the worker and then for IndexedDB, and a page that closes waits for neither. So
 * as it goes, it leaves these requests in Web Storage, and the next page makes them again.
 */

import { newId } from "../shell/saves.js";
import { changeTable, recall, toBytes, toText } from "../shell/storage.js";
import { name } from "./games.js";
import { BEGINNINGS } from "./records.js";

/**
 * @typedef {Omit<import("./engine.js").Asked, "bytes"> & {text?: string}} Request Its bytes as text.
 * @typedef {Record<string, {visit: string, requests: Request[]}>} Left By the id of their record.
 */

const KEY = `pending.${name}`;
/** A larger file is left out, for want of room. The player still has it. */
const MOST_BYTES = 1 << 19;
/** Only where storage keeps failing are there more. */
const MOST_REQUESTS = 10_000;
/** These change only a paste that has yet to be placed. */
const FLOATING = ["float", "moveFloating", "turn", "flip"];

/** @param {(left: Left) => void} change */
const changeLeft = (change) => changeTable(KEY, change);

/** The ids of the records that a page left requests for. */
export const recordsWithRequests = () => Object.keys(Object(recall(KEY)));

/** @param {string[]} ids Of records that are deleted. */
export const dropRequests = (ids) => changeLeft((left) => ids.forEach((id) => delete left[id]));

export class Pending {
  visit = newId();
  /** @type {import("./engine.js").Asked[]} */
  #requests = [];
  /** @type {import("./engine.js").Asked[]} Those that made what floats, which is in no save. */
  #floating = [];
  /** The record that requests were left for, if any. */
  #leftFor = "";
  #engine;
  #saves;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {import("../shell/saves.js").Saves<import("./records.js").Content>} saves
   */
  constructor(engine, saves) {
    this.#engine = engine;
    this.#saves = saves;
    engine.on("asked", (asked) => this.#note(asked));
    addEventListener("pagehide", () => this.#leave());
    document.addEventListener("visibilitychange", () => document.hidden && this.#leave());
  }

  /** @param {import("./engine.js").Asked} asked */
  #note(asked) {
    const { number, request, bytes } = asked;
    if (BEGINNINGS.includes(request)) this.#requests = [];
    if (request === "float") this.#floating = [];
    const isSkipped = request === "peek" || BEGINNINGS.includes(request);
    if (isSkipped || (bytes?.length ?? 0) > MOST_BYTES) return;
    if (FLOATING.includes(request)) {
      const isEarlierMove = (/** @type {typeof asked} */ it) => it.request === "moveFloating";
      if (isEarlierMove(asked)) this.#floating = this.#floating.filter((it) => !isEarlierMove(it));
      this.#floating.push(asked);
    } else if (this.#requests.length < MOST_REQUESTS) {
      const before = request.startsWith("place") ? this.#floating : [];
      this.#requests.push(...before.map((it) => ({ ...it, number })), asked);
    }
  }

  /** @param {number} answered Storage has the effects of this many requests. */
  settle(answered) {
    this.#requests = this.#requests.filter(({ number }) => number > answered);
    if (this.#leftFor) this.#leave();
  }

  #leave() {
    const requests = this.#requests.map(({ bytes, ...asked }) => ({
      ...asked,
      text: bytes && toText(bytes),
    }));
    changeLeft((left) => {
      delete left[this.#leftFor];
      this.#leftFor = requests.length > 0 ? this.#saves.id : "";
      if (this.#leftFor) left[this.#leftFor] = { visit: this.visit, requests };
    });
  }

  /**
   * Makes again what was left for the record that has been opened, or for one that was never written.
   * @param {import("./records.js").SavedField | undefined} record
   */
  async replay(record) {
    const ids = recordsWithRequests();
    const written = ids.length > 0 ? await this.#saves.ids().catch(() => ids) : [];
    const saved = record?.content.version ? record.content : undefined;
    changeLeft((left) => {
      for (const [id, { visit, requests }] of Object.entries(left)) {
        if (id !== record?.id && written.includes(id)) continue;
        delete left[id];
        for (const { number, request, body, text } of requests) {
          if (visit === saved?.visit && number <= (saved.answered ?? 0)) continue;
          const bytes = text ? toBytes(text) : undefined;
          // One that was refused then is refused again.
          this.#engine.ask(request, body, bytes).catch(() => {});
        }
        this.#engine.tell("endStroke");
        this.#engine.tell("discard");
      }
    });
  }
}
