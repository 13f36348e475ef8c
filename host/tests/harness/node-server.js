// What tests and benchmarks compare with: Life streams as a plain Node socket.io server would do
// them, with arrays of booleans, a timer for each client and no logging. It does not check requests.

import { createServer } from "node:http";

import { Server } from "socket.io";

import { step } from "./life.js";

const http = createServer().listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (http.address());
  console.log(`Listening on http://127.0.0.1:${port}`);
});

new Server(http, { allowEIO3: true }).on("connection", (socket) => {
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  socket.emit("init", socket.id);
  socket.emit("id", socket.id);
  socket.on("seed", ({ seed, delay }) => {
    let grid = seed;
    let tick = 0;
    clearInterval(timer);
    timer = setInterval(() => {
      grid = step(grid);
      socket.emit("evolve", { grid, tick: ++tick });
    }, delay);
  });
  socket.on("disconnect", () => clearInterval(timer));
});
