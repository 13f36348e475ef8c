/** The system's clipboard. */

import { create } from "../shell/dom.js";

/**
 * Call it in answer to a click or a key.
 * @param {string | Promise<string>} text
 */
export async function copyText(text) {
  if (!navigator.clipboard) return copyByHand(typeof text === "string" ? text : await text);
  if (!window.ClipboardItem) return navigator.clipboard.writeText(await text);
  // Safari needs the write to begin before the text is known.
  const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/**
 * A page on a home network is not a secure context, and has only the old way. Safari before 18.4
 * allows that only while some text is selected.
 * @param {string} text
 */
function copyByHand(text) {
  const focus = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = Object.assign(create("textarea", "unseen"), { value: text, readOnly: true });
  // All outside an open dialog is inert.
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  field.remove();
  focus?.focus({ preventScroll: true });
  if (!isCopied) throw new Error("the browser does not allow copying");
}
