// The pages over plain HTTP.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { startHost } from "../harness/host.js";
import { joinCode } from "../rooms/players.js";

const host = await startHost();
after(() => host.stop());

const get = (path, headers) => fetch(host.url + path, { redirect: "manual", headers });

test("/ makes a new room each time, and redirects to it by a relative address", async () => {
  const rooms = new Set();
  for (const path of ["/", "/?game=", "/?from=friend"]) {
    const { status, headers } = await get(path);
    assert.equal(status, 303);
    assert.equal(headers.get("cache-control"), "no-store");
    const [, room] = /^\.\/\?game=(\w+)$/.exec(headers.get("location"));
    assert.equal(await joinCode(host, room), undefined);
    rooms.add(room);
  }
  assert.equal(rooms.size, 3);
});

test("every page is whole, and under a strict policy", async () => {
  for (const path of ["/?game=any", "/life", "/trilife", "/handheld"]) {
    const response = await get(path);
    const policy = response.headers.get("content-security-policy");
    assert.match(policy, /^default-src 'none';/);
    // The 2048 page and the handheld alone run WebAssembly outside a worker.
    assert.equal(policy.includes("'wasm-unsafe-eval'"), /^\/(\?|handheld)/.test(path));
    assert.doesNotMatch(policy, /'unsafe|\*|:/);
    assert.doesNotMatch(await response.text(), /\{\{|(src|href)="(\/|http)/);
  }
});

test("every script, style and picture is in the binary, and nothing else is served", async () => {
  const web = new URL("../../pages/web/", import.meta.url);
  const files = (await readdir(web, { recursive: true })).filter(
    (file) => /\.(js|css|svg|wasm)$/.test(file) && !/^(index|offline)/.test(file),
  );
  assert.ok(files.length > 20);
  for (const file of files) {
    const response = await get(`/assets/${file}`);
    const bytes = Buffer.from(await response.arrayBuffer());
    assert.ok(bytes.equals(await readFile(new URL(file, web))), file);
    assert.equal(response.headers.get("content-encoding"), "gzip");
    const again = await get(`/assets/${file}`, { "if-none-match": response.headers.get("etag") });
    assert.equal(again.status, 304);
  }
  for (const path of ["tsconfig.json", "..%2FCargo.toml", "room/"]) {
    assert.equal((await get(`/assets/${path}`)).status, 404, path);
  }
});

test("a client that does not ask for gzip gets plain text", async () => {
  const response = await get("/life", { "accept-encoding": "identity" });
  assert.equal(response.headers.get("content-encoding"), null);
  assert.match(await response.text(), /^<!doctype html>/);
});

test("a QR code needs a link of at most 512 bytes", async () => {
  assert.equal((await get(`/qr.svg?link=${"x".repeat(512)}`)).status, 200);
  assert.equal((await get(`/qr.svg?link=${"x".repeat(513)}`)).status, 414);
  assert.equal((await get("/qr.svg")).status, 400);
});
