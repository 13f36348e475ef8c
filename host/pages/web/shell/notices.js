/** How a page speaks up: to everyone in a toast, or to screen readers alone. */

import { byId } from "./dom.js";

const ANNOUNCE_AFTER_MS = 250;

let toastTimer = 0;
let announceTimer = 0;

/**
 * Shows a message for as long as it takes to read.
 * @param {string} message
 */
export function toast(message) {
  const pill = byId("toast");
  pill.textContent = message;
  pill.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (pill.hidden = true), 3000 + 60 * message.length);
}

/**
 * An error's message, such as the host's refusals carry, written as a sentence.
 * @param {Error} error
 */
export function sentence({ message }) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

/** @param {Error} error */
export const complain = (error) => toast(sentence(error));

/**
 * Tells screen readers. Of messages in quick succession they hear the last.
 * @param {string} message
 */
export function announce(message) {
  clearTimeout(announceTimer);
  announceTimer = setTimeout(() => (byId("announcer").textContent = message), ANNOUNCE_AFTER_MS);
}

/**
 * Says what the page is waiting for, or with null that it waits no longer.
 * @param {string | null} message
 */
export function showWaiting(message) {
  const pill = byId("connection");
  pill.hidden = message === null;
  if (pill.textContent !== (message ?? "")) pill.textContent = message;
  document.body.classList.toggle("waiting", message !== null);
}
