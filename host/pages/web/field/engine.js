/** The page's end of the worker that runs the world. `host/pages/wasm/src/field` lists the requests. */

import { complain } from "../shell/notices.js";
import { startWorker } from "../shell/workers.js";

/**
 * @typedef {{width: number, height: number, edges: string}} Grid
 *
 * @typedef {object} Description What seldom changes.
 * @property {string} rule
 * @property {string} sentence What the rule does.
 * @property {boolean} hexagonal
 * @property {Grid | null} grid Null on the plane.
 * @property {number[][] | null} spans
 * @property {string} name
 * @property {string} author
 * @property {string[]} comments
 *
 * @typedef {object} Status Counts are in digits, since they may be too large for a number.
 * @property {string} tick
 * @property {string} population
 * @property {string | null} goal The tick that it is on its way to.
 * @property {boolean} running
 * @property {boolean} soup
 * @property {boolean} identifying
 * @property {boolean} floating Whether something is about to be pasted.
 * @property {Record<"undo" | "redo" | "reset" | "back", boolean>} can
 *
 * @typedef {object} Frame
 * @property {Status} status
 * @property {import("./cells.js").Window} window
 * @property {Uint8Array<ArrayBuffer>} cells
 * @property {import("./views.js").Block | null} live On the plane, the box around the live cells.
 * @property {{block: import("./views.js").Block, cells: Uint8Array<ArrayBuffer>} | null} floating
 *
 * @typedef {object} Drawing Work that has left the history, as a history of its own.
 * @property {string} name
 * @property {string} population
 * @property {boolean} isSlip
 * @property {Uint8Array} index
 * @property {Map<number, Uint8Array>} parts
 *
 * @typedef {object} Change What there is to save.
 * @property {Uint8Array} index The core's, of the world and its history.
 * @property {Map<number, Uint8Array | null>} parts All that it names; null if sent before.
 * @property {Drawing[]} drawings
 * @property {Status} status
 * @property {boolean} hasWork
 * @property {boolean} edited Whether anything was done since the world was brought back.
 * @property {number} answered How many requests it has the effects of.
 *
 * @typedef {{number: number, request: string, body: any, bytes?: Uint8Array}} Asked
 *
 * @typedef {object} News What the worker says unasked.
 * @property {Description} described Comes before the first frame that it is true of.
 * @property {Frame} frame
 * @property {Change} changed Time to save.
 * @property {number} unchanged The last change has the effects of this many requests too.
 * @property {string} unsaved Why the world could not be saved.
 * @property {Asked} asked A request that is on its way. The page says this one itself.
 * @property {string} notice
 * @property {import("./findings.js").Answer} identified
 * @property {string} crashed The worker has started again, with no world.
 * @property {string} failed The worker could not start.
 */

export class Engine {
  #worker;
  #events = new EventTarget();
  /** @type {{resolve: (reply: any) => void, reject: (error: Error) => void}[]} In order. */
  #waiting = [];
  #asked = 0;

  /** @param {string} lattice */
  constructor(lattice) {
    this.#worker = startWorker("field", lattice);
    this.#worker.addEventListener("message", ({ data: [kind, detail] }) => {
      if (kind === "reply") this.#waiting.shift()?.resolve(detail);
      else if (kind === "refusal") this.#waiting.shift()?.reject(new Error(detail));
      else this.#events.dispatchEvent(new CustomEvent(kind, { detail }));
    });
    this.#worker.addEventListener("error", ({ message }) => {
      const detail = message ?? "its script did not load";
      this.#events.dispatchEvent(new CustomEvent("failed", { detail }));
    });
    const rest = () => this.#worker.postMessage({ hidden: document.hidden });
    document.addEventListener("visibilitychange", rest);
    rest();
  }

  /**
   * @template {keyof News} Kind
   * @param {Kind} kind
   * @param {(detail: News[Kind]) => void} listener
   */
  on(kind, listener) {
    this.#events.addEventListener(kind, (event) => {
      listener(/** @type {CustomEvent} */ (event).detail);
    });
  }

  /**
   * A request that is refused leaves the world as it was.
   * @param {string} request
   * @param {unknown} [body]
   * @param {Uint8Array} [bytes]
   * @returns {Promise<{value: any, bytes: Uint8Array<ArrayBuffer>}>}
   */
  ask(request, body, bytes) {
    const detail = { number: ++this.#asked, request, body, bytes };
    this.#worker.postMessage(detail);
    this.#events.dispatchEvent(new CustomEvent("asked", { detail }));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /**
   * As `ask`, but shows a refusal to the player.
   * @param {string} request
   * @param {unknown} [body]
   * @returns {Promise<boolean>} Whether it was done.
   */
  tell(request, body) {
    return this.ask(request, body).then(
      () => true,
      (error) => (complain(error), false),
    );
  }

  /**
   * Says that the last frame has been drawn, and which cells the next should have.
   * @param {import("./cells.js").Window} window
   * @param {boolean} follows Whether to move the window to wherever the live cells have gone.
   */
  watch(window, follows) {
    this.#worker.postMessage({ window, follows });
  }
}
