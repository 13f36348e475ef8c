// The manual's nginx set-up, as it stands there, in front of two hosts on one Redis.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { Agent, get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import WebSocket from "ws";

import {
  ask,
  clients,
  connected,
  freePort,
  hostFor,
  next,
  until,
  within,
} from "../harness/host.js";
import { soup } from "../harness/life.js";
import { assertStreams } from "../harness/stream.js";
import { scratchFolder, startRedis } from "../rooms/stores.js";

// Debian keeps nginx off an ordinary user's path.
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
const skip =
  (process.platform !== "linux" && "it needs Linux's many loopback addresses") ||
  (spawnSync("nginx", ["-v"], { env }).error && "nginx is not installed");

/** Runs the manual's configuration, with only its ports changed, and returns the site's address. */
async function startNginx(t, hosts) {
  const manual = readFileSync(new URL("../../../docs/operating.md", import.meta.url), "utf8");
  const address = `127.0.0.1:${await freePort()}`;
  const site = manual
    .match(/```nginx\n([^`]*)```/)[1]
    .replace("listen 80;", `listen ${address};`)
    .replace(/:800([12]);/g, (_, number) => `:${hosts[number - 1].port};`);
  assert.ok(site.includes(address));
  const folder = scratchFolder();
  const buffers = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const paths = buffers.map((name) => `${name}_temp_path ${name};`).join(" ");
  const process = "daemon off; master_process off; pid pid; events {}";
  writeFileSync(join(folder, "conf"), `${process} http { access_log off; ${paths} ${site} }`);

  const args = ["-p", folder, "-c", "conf", "-e", "stderr"];
  const nginx = spawn("nginx", args, { env, stdio: "ignore" });
  const exited = once(nginx, "close");
  t.after(() => nginx.kill("SIGKILL") && exited);
  await until(() =>
    fetch(`http://${address}/games/healthz`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
  return `http://${address}`;
}

test("behind nginx, two hosts serve one site under a sub-path", { skip }, async (t) => {
  const { url: store } = await startRedis(t);
  const options = { store, args: ["--allow-origin", "https://elsewhere.example"] };
  const hosts = await Promise.all([hostFor(t, options), hostFor(t, options)]);
  const site = await startNginx(t, hosts);

  /** Connects as the site's own page would, from the loopback address with this number. */
  const visit = (number, namespace, { version = 4, ...options } = {}) => {
    const socket = clients[version](site + namespace, {
      path: "/games/socket.io",
      agent: new Agent({ localAddress: `127.0.0.${number}` }),
      extraHeaders: { origin: site },
      forceNew: true,
      reconnectionDelay: 50,
      ...options,
    });
    t.after(() => socket.close());
    return connected(socket);
  };

  /** Each step opens its own, since a room that no one joins lasts only a minute. */
  const openRoom = async () => {
    const page = await fetch(`${site}/games`);
    return { page, room: new URL(page.url).searchParams.get("game") };
  };

  await t.test("the pages and all that they name stay under the sub-path", async () => {
    const { page, room } = await openRoom();
    assert.equal(page.url, `${site}/games/?game=${room}`);
    const names = [...(await page.text()).matchAll(/(?:src|href)="([^"#:]+)"/g)];
    assert.ok(names.length > 0);
    for (const [, name] of names) {
      const { status, url } = await fetch(new URL(name, page.url));
      assert.ok(status === 200 && url.startsWith(`${site}/games/`), `${name}: ${status} ${url}`);
    }
    assert.equal((await fetch(`${site}/games/metrics`)).status, 403);
  });

  await t.test("every client streams by polling, and upgrades", async () => {
    for (const version of [2, 3, 4]) {
      const polling = await visit(version, "/", { version, transports: ["polling"] });
      await assertStreams(polling, { ticks: 30 });
      polling.close();
      const upgrading = await visit(version, "/", { version });
      await until(() => upgrading.io.engine.transport.name === "websocket");
      await assertStreams(upgrading);
      upgrading.close();
    }
  });

  await t.test("a seed past nginx's default limit of 1 MB gets through", async () => {
    const socket = await visit(1, "/", { transports: ["polling"] });
    assert.deepEqual(await ask(socket, "seed", { seed: soup(512, 512), delay: 1e9 }), {});
    socket.close();
  });

  await t.test("one address can make only so many rooms, and still gets its files", async () => {
    const agent = new Agent({ localAddress: "127.0.0.200", keepAlive: true });
    t.after(() => agent.destroy());
    const status = async (path) => {
      const [response] = await once(get(`${site}/games/${path}`, { agent }), "response");
      return response.resume().statusCode;
    };
    const burst = (path) => Promise.all(Array.from({ length: 20 }, () => status(path)));
    let rooms = 0;
    await until(async () => {
      const statuses = await burst("?sid=any");
      rooms += statuses.filter((status) => status === 303).length;
      return statuses.includes(429);
    });
    assert.ok(rooms >= 100);
    await until(async () => (await burst("socket.io/?EIO=4&transport=polling")).includes(429));
    for (const path of ["assets/room/main.js", "socket.io/?EIO=4&transport=polling&sid=any"]) {
      assert.ok(!(await burst(path)).includes(429), path);
    }
    assert.equal((await openRoom()).page.status, 200);
  });

  await t.test("a board's link gets its WebSocket", async () => {
    const { room } = await openRoom();
    const link = new WebSocket(`${site}/games/link?game=${room}`);
    await within(once(link, "open"), "the link");
    link.terminate();
  });

  await t.test(
    "players on both hosts share a board, and one host's end moves its own",
    async () => {
      const { room } = await openRoom();
      const players = [];
      const seated = () => Promise.all(hosts.map((host) => host.metric("pocketgrid_players")));
      while ((await seated()).includes(0)) {
        const socket = await visit(players.length + 1, "/2048", { transports: ["polling"] });
        const player = { socket, ...(await ask(socket, "join", { room })), heard: [] };
        socket.on("chat", ({ text }) => player.heard.push(text));
        players.push(player);
        await until(async () => (await seated()).reduce((a, b) => a + b) === players.length);
      }
      const [first, last] = [players[0], players.at(-1)];
      const move = async ({ socket }) => {
        for (const direction of ["left", "right", "up"]) {
          const { state } = await ask(socket, "move", { direction });
          if (state) return state.moves;
        }
      };
      assert.deepEqual([await move(first), await move(last)], [1, 2]);
      await ask(last.socket, "chat", { text: "hello" });
      await until(() => players.every(({ heard }) => heard.includes("hello")));

      const back = Promise.any(
        [first, last].map((player) => next(player.socket, "connect").then(() => player)),
      );
      await hosts[0].stop();
      const moved = await back;
      const { player, state } = await ask(moved.socket, "join", { room, token: moved.token });
      assert.deepEqual([player, state.moves], [moved.player, 2]);
      assert.equal(await move(moved), 3);
    },
  );
});
