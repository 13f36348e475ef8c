/**
 * Saved games, in IndexedDB.
 *
 * Each tab writes to a record of its own, so that one tab never saves over another's work. A new
 * tab starts from a copy of the record that was saved last.
 *
 * A record is an entry and a content under one id, and any parts under `[id, name]`. A part never
 * changes, so it is written once.
 */

import { changeTable, recall, remember, toBytes, toText } from "./storage.js";

/**
 * @typedef {object} Entry What a list of saved games needs.
 * @property {string} id
 * @property {string} game
 * @property {number} savedAt
 * @property {boolean} isOwnWork False for a copy or a soup that nobody has changed in its tab.
 * @property {boolean} [isDrawing] Whether it or its history has cells that were put there by hand.
 * @property {"drawing" | "slip"} [shelf] For a drawing that left a history, and is no tab's.
 * @property {string} title
 * @property {string} [writer] The page that may write to it.
 *
 * @typedef {Pick<Entry, "title" | "isOwnWork" | "isDrawing">} Label
 * @typedef {Map<number, Uint8Array>} Parts
 */

/** The name carries the version of this layout. A content that has changed has its own. */
const DATABASE = "pocketgrid.2";
const STORES = ["entries", "contents"];
/** How many records with nobody's work in them a game keeps. Only the player deletes the others. */
const UNTOUCHED_KEPT = 10;
const DATES = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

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
  connection ??= connect()
    .catch(connect)
    .catch((error) => {
      // The next save tries again.
      connection = undefined;
      throw error;
    });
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
  return commit(transaction);
}

/** @param {IDBTransaction} transaction */
function commit(transaction) {
  // At once, so that it goes through even if the page is closing.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {string} id */
const partsOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @type {(entries: IDBObjectStore, contents: IDBObjectStore, id: string) => void} */
function erase(entries, contents, id) {
  entries.delete(id);
  contents.delete(id);
  contents.delete(partsOf(id));
}

/** @param {Entry} entry */
export const whenSaved = ({ savedAt }) => DATES.format(savedAt);

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @type {(key: string, value: any) => unknown} For JSON, which has no bytes. */
const packBytes = (_, value) => (value instanceof Uint8Array ? { $bytes: toText(value) } : value);
/** @type {typeof packBytes} */
const unpackBytes = (_, value) => (value?.$bytes === undefined ? value : toBytes(value.$bytes));

/** @template Content */
export class Saves {
  #game;
  #changed;
  #id = "";
  #isOwnWork = false;
  /** Of the record as this page last saw it. */
  #savedAt = 0;
  /** The record that this tab had before the page loaded. */
  #former;
  #key;
  #writer = newId();
  /** The page that had it then. */
  #formerWriter;
  /** @type {Set<number> | null} The parts that this record has in storage, if that is known. */
  #parts = null;
  /** @type {Set<{entry: Entry, content: unknown, parts: Parts}>} Drawings that are not in storage yet. */
  #unshelved = new Set();
  /** @type {{entry: Entry, content: Content} | undefined} The latest save, until storage has it. */
  #unwritten;
  #isAwake = true;
  #waking = Promise.resolve();

  /**
   * @param {string} game
   * @param {() => string[]} [changed] The records that have work waiting for them elsewhere.
   */
  constructor(game, changed = () => []) {
    this.#game = game;
    this.#changed = changed;
    this.#key = `record.${game}`;
    const tab = /** @type {{id?: string, inUse?: boolean, writer?: string} | null} */ (
      recall(this.#key, "sessionStorage")
    );
    this.#former = tab?.id;
    this.#formerWriter = tab?.writer;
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
    const writer = this.#savedAt > 0 ? this.#writer : this.#formerWriter;
    if (isWritten) remember(this.#key, { id: this.#id, inUse, writer }, "sessionStorage");
  }

  /** The record that is saved to. */
  get id() {
    return this.#id;
  }

  /**
   * @param {IDBObjectStore} [entries] Those of a transaction that is under way.
   * @returns {Promise<Entry[]>} The newest first.
   */
  async #list(entries) {
    /** @type {Entry[]} */
    const all = await outcome((entries ?? (await begin("readonly")).entries).getAll());
    return all.filter(({ game }) => game === this.#game).sort((a, b) => b.savedAt - a.savedAt);
  }

  /**
   * All records but this tab's, by whether they have work in them.
   * @param {IDBObjectStore} [entries]
   */
  async #othersByWork(entries) {
    const others = (await this.#list(entries)).filter(({ id }) => id !== this.#id);
    const changed = this.#changed();
    /** @param {Entry} entry */
    const hasWork = ({ id, isOwnWork }) => isOwnWork || changed.includes(id);
    return { worked: others.filter(hasWork), untouched: others.filter((it) => !hasWork(it)) };
  }

  /** The drawings on the shelf, and what was made in other tabs, open or closed. */
  async others() {
    return (await this.#othersByWork()).worked;
  }

  /**
   * @param {string} id
   * @returns {Promise<{id: string, content: Content, parts: Parts} | undefined>}
   */
  async read(id) {
    const { contents } = await begin("readonly");
    const [content, keys, values] = await Promise.all([
      outcome(contents.get(id)),
      outcome(contents.getAllKeys(partsOf(id))),
      outcome(contents.getAll(partsOf(id))),
    ]);
    const names = /** @type {[string, number][]} */ (keys).map(([, name]) => name);
    return content && { id, content, parts: new Map(names.map((name, at) => [name, values[at]])) };
  }

  /** The ids of the records that have been written. */
  async ids() {
    return (await this.#list()).map(({ id }) => id);
  }

  /** This tab's record, or else the newest. */
  async resume() {
    await this.#collect().catch(() => {});
    const entries = (await this.#list()).filter(({ shelf }) => !shelf);
    const entry = [this.#id, this.#former]
      .map((wanted) => entries.find(({ id }) => id === wanted))
      .concat(entries[0])
      .find(Boolean);
    const record = entry && (await this.read(entry.id));
    if (!record || entry.id !== this.#id) return record;
    if (await this.#claim().catch(() => false)) {
      [this.#isOwnWork, this.#savedAt] = [entry.isOwnWork, entry.savedAt];
      this.#parts = new Set(record.parts.keys());
      this.#mark(true);
    } else this.branch();
    return record;
  }

  /**
   * A page that closes does not wait for IndexedDB. So this leaves a save that is under way in Web
   * Storage, for the next page to write. It suits only small contents, with no parts.
   */
  leave() {
    if (!this.#unwritten) return;
    const [{ id }, text] = [this.#unwritten.entry, JSON.stringify(this.#unwritten, packBytes)];
    changeTable(this.#leftKey, (left) => void (left[id] = text));
  }

  get #leftKey() {
    return `unwritten.${this.#game}`;
  }

  /** Writes what pages have left, unless their own saves got through. */
  async #collect() {
    for (const [id, text] of Object.entries(Object(recall(this.#leftKey)))) {
      const { entry, content } = JSON.parse(text, unpackBytes);
      const { transaction, entries, contents } = await begin("readwrite");
      /** @type {Entry | undefined} */
      const stored = await outcome(entries.get(id));
      if (entry.savedAt > (stored?.savedAt ?? 0)) {
        entries.put(entry, id);
        contents.put(content, id);
      }
      await commit(transaction);
      changeTable(this.#leftKey, (left) => left[id] === text && delete left[id]);
    }
  }

  /** A tab that was duplicated on another page has this record too. The first to come back gets it. */
  async #claim() {
    const { entries } = await begin("readwrite");
    /** @type {Entry} */
    const entry = await outcome(entries.get(this.#id));
    if (entry.writer !== this.#formerWriter) return false;
    await outcome(entries.put({ ...entry, writer: this.#writer }, entry.id));
    return true;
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
    [this.#id, this.#savedAt, this.#isOwnWork, this.#parts] = [newId(), 0, false, null];
  }

  /**
   * Keeps a drawing as a record of its own. It is written with the next save, or not at all.
   * @param {Content} content
   * @param {Parts} parts
   * @param {string} title
   * @param {"drawing" | "slip"} shelf
   */
  shelve(content, parts, title, shelf) {
    const entry = { id: newId(), game: this.#game, savedAt: Date.now(), isOwnWork: true };
    this.#unshelved.add({ entry: { ...entry, title, shelf }, content, parts });
  }

  /**
   * @param {Content} content
   * @param {Label} label
   * @param {Parts} [parts] All that `content` names.
   */
  async save(content, label, parts = new Map()) {
    if (!this.#isAwake) await this.#waking;
    const [id, isNew, drawings] = [this.#id, this.#savedAt === 0, [...this.#unshelved]];
    const isOwnWork = (this.#isOwnWork ||= label.isOwnWork);
    const savedAt = (this.#savedAt = Math.max(Date.now(), this.#savedAt + 1));
    this.#mark(true);
    const entry = { ...label, id, game: this.#game, savedAt, isOwnWork, writer: this.#writer };
    this.#unwritten = { entry, content };
    const stored = this.#parts;
    this.#parts = new Set(parts.keys());
    /** @type {IDBRequest<any[]> | undefined} */
    let keys;
    try {
      await write((entries, contents) => {
        for (const record of [...drawings, { entry, content }]) {
          entries.put(record.entry, record.entry.id);
          contents.put(record.content, record.entry.id);
        }
        for (const { entry, parts } of drawings) {
          for (const [name, bytes] of parts) contents.put(bytes, [entry.id, name]);
        }
        if (!stored) contents.delete(partsOf(id));
        for (const name of stored ?? []) if (!parts.has(name)) contents.delete([id, name]);
        for (const [name, bytes] of parts) if (!stored?.has(name)) contents.put(bytes, [id, name]);
        keys = contents.getAllKeys(partsOf(id));
      });
      // An earlier write has failed meanwhile, or another tab has deleted this record.
      const found = keys?.result.filter(([, name]) => parts.has(name));
      if (found?.length !== parts.size) throw new Error("parts are missing");
    } catch (error) {
      this.#parts = null;
      throw error;
    }
    if (this.#unwritten?.entry === entry) this.#unwritten = undefined;
    drawings.forEach((drawing) => this.#unshelved.delete(drawing));
    if (isNew) await this.#prune();
  }

  /** Drops the oldest untouched records, in one transaction so that no tab draws in one meanwhile. */
  async #prune() {
    const { transaction, entries, contents } = await begin("readwrite");
    const { untouched } = await this.#othersByWork(entries);
    for (const { id } of untouched.slice(UNTOUCHED_KEPT)) erase(entries, contents, id);
    await commit(transaction);
  }

  /**
   * Deletes records for the player. A drawing in this tab may be a copy of one, and now the only
   * one, so it counts as work from here on.
   * @param {string[]} ids
   */
  async remove(ids) {
    await write((entries, contents) => ids.forEach((id) => erase(entries, contents, id)));
    // Apart, because a full storage allows only a transaction that adds nothing.
    const { transaction, entries } = await begin("readwrite");
    /** @type {Entry | undefined} */
    const own = await outcome(entries.get(this.#id));
    if (own?.isDrawing && !own.isOwnWork) {
      this.#isOwnWork = true;
      entries.put({ ...own, isOwnWork: true }, own.id);
    }
    await commit(transaction);
  }
}
