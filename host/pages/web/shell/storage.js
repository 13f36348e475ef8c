/** What the pages remember. A browser that refuses storage still plays. */

/** Every key carries the version of its value's format. */
const PREFIX = "pocketgrid.1.";

/** Bytes as text that JSON can hold. @param {Uint8Array} bytes */
export const toText = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

/** @param {string} text */
export const toBytes = (text) => Uint8Array.from(text, (it) => it.charCodeAt(0));

/** @param {unknown} error */
export const isFull = (error) =>
  error instanceof DOMException && error.name === "QuotaExceededError";

/** @typedef {"localStorage" | "sessionStorage"} Area The first is the browser's, the second one tab's. */

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {unknown} Null if nothing readable is there.
 */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {Area} [area]
 */
export function recallText(key, area) {
  const value = recall(key, area);
  return typeof value === "string" ? value : undefined;
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Area} [area]
 * @returns {"kept" | "full" | "off"} What was there stays, unless this is kept.
 */
export function remember(key, value, area = "localStorage") {
  try {
    window[area].setItem(PREFIX + key, JSON.stringify(value));
    return "kept";
  } catch (error) {
    return isFull(error) ? "full" : "off";
  }
}

/**
 * @param {string} key
 * @param {Area} [area]
 */
export function forget(key, area = "localStorage") {
  try {
    window[area].removeItem(PREFIX + key);
  } catch {
    // Storage is switched off.
  }
}

/**
 * Changes a table that all tabs share. An empty one is not kept.
 * @param {string} key
 * @param {(table: Record<string, any>) => void} change
 */
export function changeTable(key, change) {
  const table = Object(recall(key));
  change(table);
  if (Object.keys(table).length > 0) remember(key, table);
  else forget(key);
}

/**
 * A page's settings. A tab keeps its own, and a new tab starts with those that were changed last.
 * @template {object} Values
 */
export class Settings {
  #key;

  /**
   * @param {string} page
   * @param {Values} defaults A stored value of another type than its default is passed over.
   */
  constructor(page, defaults) {
    this.#key = `settings.${page}`;
    const stored = Object(recall(this.#key, "sessionStorage") ?? recall(this.#key));
    const entries = Object.entries(defaults).map(([name, value]) => [
      name,
      typeof stored[name] === typeof value ? stored[name] : value,
    ]);
    /** @type {Readonly<Values>} */
    this.values = Object.fromEntries(entries);
  }

  /** @param {Partial<Values>} changes */
  change(changes) {
    this.values = { ...this.values, ...changes };
    remember(this.#key, this.values, "sessionStorage");
    remember(this.#key, this.values);
  }
}
