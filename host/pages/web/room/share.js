/** The invitation: the room's link, to copy or to scan. */

import { isLoopback } from "../shell/address.js";
import { byId } from "../shell/dom.js";

/**
 * @param {HTMLInputElement} field
 * @returns {Promise<boolean>}
 */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A page served by plain HTTP on a local network has no clipboard API.
    field.select();
    return document.execCommand("copy");
  }
}

/** @param {string} room */
export function offerInvitation(room) {
  const link = byId("link", HTMLInputElement);
  const button = byId("copy");
  link.value = new URL(`?${new URLSearchParams({ game: room })}`, location.href).href;
  link.addEventListener("focus", () => link.select());
  button.addEventListener("click", async () => {
    button.textContent = (await copy(link)) ? "Copied" : "Not copied";
  });

  byId("loopback").hidden = !isLoopback;
  byId("lan-example").textContent = `http://192.168.1.20${location.port && ":"}${location.port}`;

  byId("invite").addEventListener("click", () => {
    byId("qr", HTMLImageElement).src = `qr.svg?${new URLSearchParams({ link: link.value })}`;
    button.textContent = "Copy link";
    byId("share", HTMLDialogElement).showModal();
  });
}
