// The WebAssembly modules, without a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { fingerprints, MODULES, RECORD, ROOT } from "../../pages/wasm/sources.js";
import { Module } from "../../pages/web/core/module.js";
import { BINARY } from "../harness/host.js";

const bytesOf = (name) => readFileSync(`${ROOT}host/pages/web/core/${name}.wasm`);
const compiled = new WebAssembly.Module(bytesOf("field"));

test("the modules were built from the present sources", () => {
  const recorded = JSON.parse(readFileSync(RECORD, "utf8"));
  assert.deepEqual(fingerprints(), recorded, "the core has changed: run ./x wasm");
});

test("the modules import nothing, and name no folder of the machine that built them", () => {
  for (const name of MODULES) {
    assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(bytesOf(name))), []);
    assert.doesNotMatch(bytesOf(name).toString("latin1"), /\.cargo|\.rustup|\/home\/|\/Users\//);
  }
});

test("all that /life loads is within 370 KiB, gzipped", () => {
  const files = ["shell", "field", "core", "offline"]
    .flatMap((folder) =>
      readdirSync(`${ROOT}host/pages/web/${folder}`).map((it) => `${folder}/${it}`),
    )
    .filter((path) => !/\.json$|handheld|room|socket/.test(path));
  const sizes = files.map((path) => gzipSync(readFileSync(`${ROOT}host/pages/web/${path}`)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total <= 370 * 1024, `${total} bytes`);
});

const SHAPES = [
  [96, 64, "torus"],
  [131, 37, "dead"],
  [640, 512, "torus"],
  [48, 48, null],
];

for (const [rule, shapes = SHAPES] of [
  ["B3/S23"],
  ["B3678/S34678"],
  ["B2n3/S23-q"],
  ["B2/S34H"],
  ["B13/S012V"],
  ["B3/S23L", [...SHAPES, [120, 60, "hexagon"]]],
  ["B456/S34L"],
]) {
  test(`${rule} gives the same cells as the native core, within any edges`, () => {
    for (const [seed, [width, height, edges]] of shapes.entries()) {
      const core = new Module(compiled);
      const save = () => Buffer.from(core.call("save", "rle").bytes).toString();
      core.call("start", { lattice: rule.endsWith("L") ? "triangle" : "square", seed });
      core.call("rule", rule);
      core.call("fill", { width, height, edges: edges ?? "dead" });
      if (!edges) core.call("edges", null);
      const input = save();
      core.call("goTo", "150");
      while (core.call("work", 0).value !== null);
      const args = ["evolve", "-", "--ticks", "150", "--extended"];
      assert.equal(save(), execFileSync(BINARY, args, { input, encoding: "utf8" }), `${edges}`);
    }
  });
}
