// The exported site, on a file server that knows nothing of it.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";

import { BINARY } from "../harness/host.js";

const PREFIX = "/some/where/";
/** As on many hosts, a `.wasm` file gets no type of its own. */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function temporaryFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), "pocketgrid-site-"));
  t.after(() => rm(folder, { recursive: true }));
  return folder;
}

export const exportSite = (folder) =>
  execFileSync(BINARY, ["site", folder], { encoding: "utf8", stdio: "pipe" });

/** Exports the site and serves it under a sub-path. While `down`, every connection is dropped. */
export async function startSite(t) {
  const folder = await temporaryFolder(t);
  exportSite(folder);
  const server = createServer(async ({ url, socket }, response) => {
    if (site.down) return socket.destroy();
    const path = new URL(url, site.url).pathname.replace(/\/$/, "/index.html");
    const file = path.startsWith(PREFIX) && join(folder, path.slice(PREFIX.length));
    const body = file && (await readFile(file).catch(() => null));
    if (!body) return response.writeHead(404).end();
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "cache-control": "max-age=600" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const site = { folder, url: `http://127.0.0.1:${server.address().port}${PREFIX}`, down: false };
  return site;
}

/** Waits until a page's service worker has kept everything. */
export const isKeptOffline = (page) =>
  page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
