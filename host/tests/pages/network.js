// What stands between a page and its host: a reverse proxy whose WebSockets a test can delay or spoil.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

import { WebSocket, WebSocketServer } from "ws";

const PREFIX = "/games/pocket";

/**
 * Gives a function that runs each action after a delay, and in the order given.
 * @param {() => number} delayMs
 */
function delayLine(delayMs) {
  let last = Promise.resolve();
  return (/** @type {() => void} */ action) => {
    const ms = delayMs();
    last = Promise.all([last, ms > 0 && sleep(ms)]).then(action);
  };
}

/** Serves `host` under a sub-path, and nothing outside it. */
export async function startProxy(t, host) {
  const inner = (path) => (path.startsWith(`${PREFIX}/`) ? path.slice(PREFIX.length) : null);
  const server = createServer((incoming, outgoing) => {
    if (!inner(incoming.url)) return outgoing.writeHead(404).end();
    const onward = request(host.url + inner(incoming.url), (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  const sockets = new WebSocketServer({
    server,
    verifyClient: ({ req }) => !proxy.down && inner(req.url) !== null,
  });
  sockets.on("connection", (page, incoming) => {
    const upstream = new WebSocket(host.url + inner(incoming.url));
    const [up, down] = [delayLine(() => proxy.delayMs()), delayLine(() => proxy.delayMs())];
    page.on("message", (data, binary) => {
      if (proxy.passUp(String(data), page)) up(() => upstream.send(data, { binary }));
    });
    upstream.on("message", (data, binary) => {
      if (proxy.passDown(String(data))) down(() => page.send(data, { binary }));
    });
    page.on("close", () => up(() => upstream.close())).on("error", () => {});
    upstream.on("close", () => page.terminate()).on("error", () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const proxy = {
    url: `http://127.0.0.1:${server.address().port}${PREFIX}`,
    down: false,
    /** How long the next packet takes, either way. */
    delayMs: () => 0,
    /** Whether a packet goes on to the host, or on to the page. */
    passUp: () => true,
    passDown: () => true,
    /** Breaks every WebSocket, and refuses new ones until `mend`. */
    cut() {
      proxy.down = true;
      for (const socket of sockets.clients) socket.terminate();
    },
    mend: () => Object.assign(proxy, { down: false, passUp: () => true, passDown: () => true }),
  };
  t.after(() => {
    proxy.cut();
    server.close();
    server.closeAllConnections();
  });
  return proxy;
}
