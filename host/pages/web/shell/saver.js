/** Saves a game, and tells the player when that fails. */

import { byId, setText } from "./dom.js";
import { isFull } from "./storage.js";

const RETRY_MS = 2000;
/** Counts the saves, since only the latest is tried again. */
let saved = 0;
let hasAskedToPersist = false;

/** @param {BeforeUnloadEvent} event */
const askBeforeLeaving = (event) => event.preventDefault();

/**
 * While a save has failed, the page's `#unsaved` notice shows, leaving the page needs a yes, and the
 * save is tried again.
 * @template Content
 * @param {import("./saves.js").Saves<Content>} saves
 * @param {Content} content
 * @param {import("./saves.js").Label} label
 * @param {import("./saves.js").Parts} [parts]
 * @returns {Promise<boolean>} True once it is saved; false if it failed, and a later one is under way.
 */
export async function save(saves, content, label, parts) {
  const number = ++saved;
  if (label.isOwnWork && label.isDrawing && !hasAskedToPersist) {
    hasAskedToPersist = true;
    // Otherwise a browser that is short of room may clear the site's storage unasked.
    navigator.storage?.persist?.().catch(() => {});
  }
  while (number === saved) {
    try {
      await saves.save(content, label, parts);
      byId("unsaved").hidden = true;
      removeEventListener("beforeunload", askBeforeLeaving);
      return true;
    } catch (error) {
      showUnsaved(
        `The browser’s storage is ${isFull(error) ? "full" : "not available"}.`,
        label.isOwnWork,
      );
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  return false;
}

/**
 * @param {string} cause A sentence.
 * @param {boolean} isOwnWork
 */
export function showUnsaved(cause, isOwnWork) {
  setText("unsaved-cause", cause);
  byId("unsaved").hidden = false;
  if (isOwnWork) addEventListener("beforeunload", askBeforeLeaving);
}

/** Fails unless this tab's record is in storage, so that the tab can leave it for another. */
export function ensureSaved() {
  if (!byId("unsaved").hidden) throw new Error("what is here is not saved, and would be lost");
}
