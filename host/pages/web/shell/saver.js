/** Saves a game, and tells the player when that fails. */

import { byId, setText } from "./dom.js";

/** @param {BeforeUnloadEvent} event */
const askBeforeLeaving = (event) => event.preventDefault();

/**
 * While a save has failed, the page's `#unsaved` notice shows and leaving the page needs a yes.
 * @template Content
 * @param {import("./saves.js").Saves<Content>} saves
 * @param {Content} content
 * @param {string} title
 * @param {boolean} isOwnWork
 * @returns {Promise<boolean>} Whether it was saved.
 */
export async function save(saves, content, title, isOwnWork) {
  try {
    await saves.save(content, title, isOwnWork);
    byId("unsaved").hidden = true;
    removeEventListener("beforeunload", askBeforeLeaving);
    return true;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    showUnsaved(`The browser’s storage is ${isFull ? "full" : "not available"}.`, isOwnWork);
    return false;
  }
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
