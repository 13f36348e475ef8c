// Odd exchanges, replayed against a plain Node socket.io server and against ours. Both must say the same.

import assert from "node:assert/strict";
import { on, once } from "node:events";
import { connect } from "node:net";
import { after, before, test } from "node:test";

import WebSocket from "ws";

import { NODE_SERVER, next, startHost, within } from "../harness/host.js";
import { BLINKER } from "../harness/life.js";
import { packet } from "../harness/raw.js";

const SEED = packet("seed", { seed: BLINKER, delay: 20 });
const TICK = /^42\["evolve",.*"tick":1\}\]$/;

let ours, node;
before(async () => ([ours, node] = await Promise.all([startHost(), startHost(NODE_SERVER)])));
after(() => Promise.all([ours.stop(), node.stop()]));

/**
 * Tests that `exchange` has one outcome with both servers, and that it matches `expected`.
 * @param {string} name
 * @param {RegExp} expected
 * @param {(host: any) => Promise<unknown>} exchange
 */
function alike(name, expected, exchange) {
  test(name, async () => {
    const [actual, nodes] = await within(Promise.all([ours, node].map(exchange)), name);
    assert.deepEqual(actual, nodes);
    assert.match(String(actual), expected);
  });
}

/** Sends messages on a WebSocket. Gives the first tick after any pongs, or the close code. */
async function converse(host, path, messages, { protocols, ...options } = {}) {
  const socket = new WebSocket(host.url + path, protocols, options);
  const heard = on(socket, "message", { close: ["close"] });
  const closed = once(socket, "close");
  await once(socket, "open");
  const pongs = [];
  for (const message of messages) {
    if (typeof message === "function") message(socket);
    // Node's server connects a socket only after the packets that came with its request.
    else if (message instanceof RegExp) await hear(message);
    else socket.send(message, { binary: false });
  }
  const tick = await hear(TICK);
  socket.terminate();
  return tick ? [socket.protocol, ...pongs, tick].join(" ") : `closed ${(await closed)[0]}`;

  async function hear(wanted) {
    for (let message; !(message = await heard.next()).done;) {
      const text = String(message.value[0]);
      if (text.startsWith("3")) pongs.push(text);
      if (wanted.test(text)) return text;
    }
  }
}

const GREETING = /^42\["id"/;
/** What a client of each protocol sends and awaits, to be in the namespace `/`. */
const JOIN = { 3: [GREETING], 4: ["40", GREETING] };
const direct = (version) => `/socket.io/?EIO=${version}&transport=websocket`;

async function handshake(host, path) {
  return (await (await fetch(host.url + path)).text()).match(/"sid":"(.+?)"/)[1];
}

for (const version of [3, 4]) {
  for (const steps of [["5"], ["2probe", "5"], ["2probe", "2probe", "5"], ["5", "5"]]) {
    alike(`protocol ${version} upgrades by ${steps}`, /evolve/, async (host) => {
      const sid = await handshake(host, `/socket.io/?EIO=${version}&transport=polling`);
      const path = `${direct(version)}&sid=${sid}`;
      const messages = [...steps, ...JOIN[version], SEED];
      return converse(host, path, messages, { protocols: "arduino", origin: "file://" });
    });
  }
  for (const odd of [
    "5",
    "6",
    "0",
    "42[7]",
    '42[-1.5,{"a":1}]',
    '42["a\\"\\n\\u00e9"]',
    '42["\\ud83d"]',
    '42/,["x"]',
    '42 [ "x" , 1e999 ] ',
    "439[]",
    `42["x",${"[".repeat(500)}${"]".repeat(500)}]`,
  ]) {
    alike(`protocol ${version} goes on after ${odd.slice(0, 24)}`, /evolve/, (host) =>
      converse(host, direct(version), [...JOIN[version], odd, SEED]),
    );
  }
}

alike("a probe on a WebSocket that needs none is a ping", /3 42/, (host) =>
  converse(host, direct(3), [GREETING, "2probe", "5", SEED]),
);

for (const [what, seed] of [
  ["an escape in its event's name", SEED.replace("seed", "s\\u0065ed")],
  ["unreadable values under other keys", SEED.replace("{", '{"a":"\\ud83d","b":1e999,')],
  ["more arguments", SEED.replace(/\]$/, ',"more"]')],
]) {
  alike(`a request may have ${what}`, /evolve/, (host) =>
    converse(host, direct(4), [...JOIN[4], seed]),
  );
}

for (const [path, version] of [
  ["/socket.io/?transport=websocket", 3],
  ["/socket.io/?EIO=2&transport=websocket", 3],
  ["/socket.io/?EIO=3&EIO=4&transport=polling&transport=websocket", 4],
  ["/socket.io/?EIO=4&transport=websocket&sid=", 4],
  ["/socket.io/?%45IO=%34&&flag&bad=%ff%&transport=websocket", 4],
  ["/socket.io/1/websocket/?EIO=4&transport=websocket", 4],
]) {
  alike(`${path} speaks protocol ${version}`, /evolve/, (host) =>
    converse(host, path, [...JOIN[version], SEED]),
  );
}

alike("the first of several subprotocols is picked", /^one 42/, (host) =>
  converse(host, direct(4), [...JOIN[4], SEED], { protocols: ["one", "two"] }),
);

alike("the WebSocket protocol's version 8 is served", /evolve/, (host) =>
  converse(host, direct(4), [...JOIN[4], SEED], { protocolVersion: 8 }),
);

/** Sends a close frame with any body. Its mask is zeros. */
const closeFrame =
  (...body) =>
  (socket) =>
    socket._socket.write(Buffer.from([0x88, 0x80 + body.length, 0, 0, 0, 0, ...body]));

for (const [what, message, code] of [
  ["text that is not UTF-8", Buffer.from([0x34, 0xff]), 1007],
  ["a reason to close that is not UTF-8", closeFrame(3, 232, 0xff), 1007],
  ["a close code that is reserved", closeFrame(3, 237), 1002],
  ["half a close code", closeFrame(3), 1002],
  ["a client's own close code", closeFrame(15, 160), 4000],
]) {
  alike(`${what} is answered with ${code}`, new RegExp(`closed ${code}`), (host) =>
    converse(host, direct(4), [...JOIN[4], message]),
  );
}

for (const [what, expected, lines] of [
  ["two Connection headers", /101/, ["Connection: keep-alive", "Connection: Upgrade"]],
  ["a list in Connection", /101/, ["Connection: keep-alive,\tUPGRADE"]],
  [
    "two subprotocol headers",
    /protocol: a/,
    ["Connection: Upgrade", "Sec-WebSocket-Protocol: a", "Sec-WebSocket-Protocol: b"],
  ],
  ["an extension", /101/, ["Connection: Upgrade", "Sec-WebSocket-Extensions: permessage-deflate"]],
  ["a wrong version", /400.*version: 13, 8/, ["Connection: Upgrade", "Sec-WebSocket-Version: 12"]],
  ["no Connection header", /400/, []],
  ["100 KiB of headers", /431/, ["Connection: Upgrade", `Cookie: ${"x".repeat(100 << 10)}`]],
]) {
  alike(`a WebSocket's handshake with ${what}`, expected, async (host) => {
    const head = [`GET ${direct(4)} HTTP/1.1`, "Host: a", "Upgrade: WebSocket", ...lines];
    head.push(`Sec-WebSocket-Key: ${"A".repeat(22)}==`);
    if (!head.join().includes("-Version")) head.push("Sec-WebSocket-Version: 13");
    const socket = connect(host.port, "127.0.0.1").on("error", () => {});
    socket.write(`${head.join("\r\n")}\r\n\r\n`);
    const [answer] = await once(socket.setEncoding("latin1"), "data");
    socket.destroy();
    return answer
      .toLowerCase()
      .match(/^http\S+ \d+|^sec-websocket.*/gm)
      .sort();
  });
}

const ATTACHING = '451-["x",{"_placeholder":true,"num":0}]';
const counted = (text) => `${text.length}:${text}`;
for (const [what, query, body] of [
  ["no protocol", "transport=websocket&transport=polling&b64=1", counted(SEED)],
  ["an empty packet", "EIO=3&transport=polling", `0:${counted(SEED)}`],
  ["bad UTF-8", "EIO=4&transport=polling", Buffer.from(`42["\xff"]\x1e${SEED}`, "latin1")],
  ["unpadded base64", "EIO=4&transport=polling", [ATTACHING, "bAQ", SEED].join("\x1e")],
  [
    "unpadded base64 in protocol 3",
    "EIO=3&transport=polling&b64=1",
    [ATTACHING, "b4AQI", SEED].map(counted).join(""),
  ],
]) {
  alike(`polling with ${what}`, /evolve/, async (host) => {
    const path = `/socket.io/?${query}`;
    const url = `${host.url}${path}&sid=${await handshake(host, path)}`;
    const pollFor = async (wanted) => {
      for (;;) {
        const response = await fetch(url);
        const found = (await response.text()).match(wanted);
        if (found || !response.ok) return found?.[0];
      }
    };
    if (query.includes("EIO=4")) await fetch(url, { method: "POST", body: "40" });
    await pollFor(/"id"/);
    await fetch(url, { method: "POST", body });
    return pollFor(/\["evolve".*?\}\]/);
  });
}

for (const version of [2, 3, 4]) {
  alike(`client ${version}'s id is its session's only if it must be`, /^true/, async (host) => {
    const socket = host.dial("/", { version, protocols: ["chat"] });
    const id = await next(socket, "id");
    const isSecret = id === socket.io.engine.id;
    return [id === socket.id && isSecret === (version === 2), isSecret];
  });
}

alike("a socket's id opens no session", /400/, async (host) => {
  const { id } = await host.connect("/", { transports: ["polling"] });
  const url = `${host.url}/socket.io/?EIO=4&transport=polling&sid=${id}`;
  return (await fetch(url, { method: "POST", body: "41" })).status;
});
