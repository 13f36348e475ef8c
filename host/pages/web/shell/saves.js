/**
 * Saved games, in IndexedDB.
 *
 * Each tab writes to a record of its own, so that one tab never saves over another's work. A new
 * tab starts from a copy of the record that was saved last.
 */

import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Entry What a list of saved games needs.
 * @property {string} id
 * @property {string} game
 * @property {number} savedAt
 * @property {boolean} isOwnWork False for a copy or a soup that nobody has changed in its tab.
 * @property {boolean} [isDrawing] Whether it has cells that were put there by hand.
 * @property {string} title
 */

/** The name carries the version of the records' format. */
const DATABASE = "pocketgrid.2";
const STORES = ["entries", "contents"];
/** For each game. */
const RECORDS_KEPT = 30;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  connection ??= connect();
  const transaction = (await connection).transaction(STORES, mode);
  const [entries, contents] = STORES.map((name) => transaction.objectStore(name));
  return { transaction, entries, contents };
}

async function connect() {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  const database = await outcome(request);
  // As when the site's data is cleared. The next save opens it again.
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/**
 * @param {(entries: IDBObjectStore, contents: IDBObjectStore) => void} change
 * @returns {Promise<unknown>} Fails if none of the change was made.
 */
async function write(change) {
  const { transaction, entries, contents } = await begin("readwrite");
  try {
    change(entries, contents);
  } catch (error) {
    transaction.abort();
    throw error;
  }
  // At once, so that it goes through even if the page is closing.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @template Content */
export class Saves {
  /** Whether the present record has cells that were put there by hand. */
  isDrawing = false;
  #game;
  #id = "";
  #isOwnWork = false;
  /** Of the record as this page last saw it. */
  #savedAt = 0;
  /** The record that this tab had before the page loaded. */
  #former;
  #key;
  #isAwake = true;
  #waking = Promise.resolve();

  /** @param {string} game */
  constructor(game) {
    this.#game = game;
    this.#key = `record.${game}`;
    const tab = /** @type {{id?: string, inUse?: boolean} | null} */ (
      recall(this.#key, "sessionStorage")
    );
    this.#former = tab?.id;
    // A duplicated tab inherits the session's storage, with the record still marked as in use.
    this.#id = tab?.id && !tab.inUse ? tab.id : newId();
    addEventListener("pagehide", () => this.#isAwake && this.#mark(false));
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      this.#isAwake = false;
      this.#waking = this.#awake().then(() => void (this.#isAwake = true));
    });
    if (this.#id === this.#former) this.#mark(true);
  }

  /** @param {boolean} inUse */
  #mark(inUse) {
    const isWritten = this.#savedAt > 0 || this.#id === this.#former;
    if (isWritten) remember(this.#key, { id: this.#id, inUse }, "sessionStorage");
  }

  /** The record that is saved to. */
  get id() {
    return this.#id;
  }

  /** @returns {Promise<Entry[]>} The newest first. */
  async #list() {
    /** @type {Entry[]} */
    const all = await outcome((await begin("readonly")).entries.getAll());
    return all.filter(({ game }) => game === this.#game).sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Earlier drawings, and what was made in other tabs, open or closed. */
  async others() {
    return (await this.#list()).filter(({ id, isOwnWork }) => isOwnWork && id !== this.#id);
  }

  /**
   * @param {string} id
   * @returns {Promise<Content | undefined>}
   */
  async read(id) {
    return outcome((await begin("readonly")).contents.get(id));
  }

  /** This tab's record, or else the newest. */
  async resume() {
    const entries = await this.#list();
    const entry = [this.#id, this.#former]
      .map((wanted) => entries.find(({ id }) => id === wanted))
      .concat(entries[0])
      .find(Boolean);
    if (entry?.id === this.#id) {
      [this.#isOwnWork, this.#savedAt] = [entry.isOwnWork, entry.savedAt];
      this.isDrawing = entry.isDrawing ?? false;
    }
    return entry && { id: entry.id, content: await this.read(entry.id) };
  }

  /** Whether a later page in this tab has saved, while this one lay in the back/forward cache. */
  async #isOvertaken() {
    const tab = /** @type {{id?: string} | null} */ (recall(this.#key, "sessionStorage"));
    const entry = (await this.#list()).find(({ id }) => id === tab?.id);
    return entry !== undefined && (entry.id !== this.#id || entry.savedAt > this.#savedAt);
  }

  /** Back from that cache, a page that has been overtaken loads again, and saves nothing first. */
  async #awake() {
    if (await this.#isOvertaken().catch(() => false)) {
      location.reload();
      await new Promise(() => {});
    }
    this.#mark(true);
  }

  /** Leaves the present record as it is, and saves to a new one from now on. */
  branch() {
    [this.#id, this.#savedAt] = [newId(), 0];
    this.#isOwnWork = this.isDrawing = false;
  }

  /** The next save is of something else. It goes beside a drawing, and over anything else. */
  startOver() {
    if (this.isDrawing) this.branch();
    else this.#isOwnWork = false;
  }

  /**
   * @param {Content} content
   * @param {string} title
   * @param {boolean} isOwnWork
   */
  async save(content, title, isOwnWork) {
    if (!this.#isAwake) await this.#waking;
    const isNew = this.#savedAt === 0;
    this.#isOwnWork ||= isOwnWork;
    this.#savedAt = Date.now();
    this.#mark(true);
    /** @type {Entry} */
    const entry = {
      id: this.#id,
      game: this.#game,
      savedAt: this.#savedAt,
      isOwnWork: this.#isOwnWork,
      isDrawing: this.isDrawing,
      title,
    };
    await write((entries, contents) => {
      entries.put(entry, entry.id);
      contents.put(content, entry.id);
    });
    if (isNew) await this.#prune();
  }

  /** Past the limit the oldest go, copies first and drawings last. */
  async #prune() {
    const others = (await this.#list()).filter(({ id }) => id !== this.#id);
    const worth = (/** @type {Entry} */ entry) => (!entry.isOwnWork ? 0 : entry.isDrawing ? 2 : 1);
    others.sort((a, b) => worth(b) - worth(a));
    await this.remove(others.slice(RECORDS_KEPT - 1).map(({ id }) => id));
  }

  /** @param {string[]} ids */
  async remove(ids) {
    await write((...stores) => ids.forEach((id) => stores.forEach((store) => store.delete(id))));
  }
}
