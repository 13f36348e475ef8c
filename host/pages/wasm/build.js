// Builds the pages' WebAssembly modules into host/pages/web/core. Run it as ./x wasm.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { fingerprints, MODULES, RECORD, ROOT } from "./sources.js";

const TARGET = "wasm32-unknown-unknown";

const env = { ...process.env };

/** @param {...string} args */
function cargo(...args) {
  const options = { cwd: ROOT, env, maxBuffer: Infinity };
  const { status, stdout } = spawnSync("cargo", args, { ...options, stdio: [0, "pipe", 2] });
  if (status !== 0) process.exit(status ?? 1);
  return String(stdout);
}

const metadata = JSON.parse(
  cargo("metadata", "--locked", "--format-version=1", `--filter-platform=${TARGET}`),
);
// Panic messages name source files. Without the folders that hold them, any machine builds the same bytes.
const serde = metadata.packages.find(({ name }) => name === "serde").manifest_path;
const registry = serde.replace(/serde-[^/\\]+[/\\]Cargo\.toml$/, "");
const flags = [
  "-Ctarget-feature=+simd128",
  `--remap-path-prefix=${ROOT}=`,
  `--remap-path-prefix=${registry}=`,
];
env.CARGO_ENCODED_RUSTFLAGS = flags.join("\x1f");

for (const name of MODULES) {
  const features = ["--no-default-features", `--features=${name === "handheld" ? "" : name}`];
  const options = ["--locked", "--profile=wasm", `--target=${TARGET}`, "--crate-type=cdylib"];
  cargo("rustc", "--package=pocketgrid-wasm", ...options, ...features);
  const module = readFileSync(`${metadata.target_directory}/${TARGET}/wasm/pocketgrid_wasm.wasm`);
  writeFileSync(`${ROOT}host/pages/web/core/${name}.wasm`, module);
  const [plain, gzipped] = [module, gzipSync(module)].map(({ length }) => Math.ceil(length / 1024));
  console.log(`${name}.wasm: ${plain} KiB, ${gzipped} KiB gzipped`);
}
writeFileSync(RECORD, `${JSON.stringify(fingerprints(), null, 2)}\n`);
