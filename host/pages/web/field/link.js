/**
 * A link that holds a pattern file: gzipped, in base64url, after `#v1=`. A browser never sends that
 * part of an address to the server.
 */

import { gzip, unpack } from "./gzip.js";

const PREFIX = "#v1=";
export const MAX_LINK_LENGTH = 32_000;

/**
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<string | null>} Null if it would be too long.
 */
export async function linkTo(file) {
  const gzipped = await gzip(file);
  if (gzipped.length > MAX_LINK_LENGTH) return null;
  const base64 = btoa(String.fromCharCode(...gzipped));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = location.origin + location.pathname + PREFIX + text;
  return link.length > MAX_LINK_LENGTH ? null : link;
}

/** The file in the page's address, if there is one. */
export async function linkedFile() {
  if (!/^#v\d+=/.test(location.hash)) return null;
  if (!location.hash.startsWith(PREFIX)) throw new Error("it is from a newer release");
  // Chat programs take the punctuation after a link for part of it.
  const [text] = location.hash.slice(PREFIX.length).split(/[^\w-]/);
  if (text.length % 4 === 1) throw new Error("it has been cut short");
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return unpack(new Blob([Uint8Array.from(bytes, (letter) => letter.charCodeAt(0))]));
}
