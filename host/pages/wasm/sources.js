// What the committed WebAssembly modules are built from.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const MODULES = ["field", "handheld", "room"];
/** `./x wasm` writes the `fingerprints` here, and a test compares them. */
export const RECORD = `${ROOT}host/pages/web/core/built-from.json`;

const FOLDERS = ["core/src", "host/io/src", "host/pages/wasm/src"];
const FILES = ["core/Cargo.toml", "host/pages/wasm/Cargo.toml", "host/pages/wasm/build.js"];
const UNUSED = /tests(\.rs|\/)|^host\/io\/src\/link\//;

/** @param {string | Buffer} content */
const hash = (content) => createHash("sha256").update(content).digest("hex");

/**
 * Hashes of the sources and of each module. A clone has no file times to go by.
 * @returns {Record<string, string>}
 */
export function fingerprints() {
  const sources = FOLDERS.flatMap((folder) =>
    readdirSync(ROOT + folder, { recursive: true }).map((name) => `${folder}/${name}`),
  )
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".rs") && !UNUSED.test(path));
  const texts = [...FILES, ...sources]
    .sort()
    .map((path) => [path, readFileSync(ROOT + path, "utf8").replaceAll("\r", "")]);
  const modules = MODULES.map((name) => [
    `${name}.wasm`,
    hash(readFileSync(`${ROOT}host/pages/web/core/${name}.wasm`)),
  ]);
  return { sources: hash(JSON.stringify(texts)), ...Object.fromEntries(modules) };
}
