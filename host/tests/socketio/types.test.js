// docs/protocol.d.ts against a real host: what was said is written down as TypeScript, and compiled.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import ts from "typescript";

import { ask, hostFor, until } from "../harness/host.js";
import { BLINKER } from "../harness/life.js";

const PROGRAM = fileURLToPath(new URL("../../../docs/client.mts", import.meta.url));

const USAGE = `
import { io } from "socket.io-client";
import type * as P from "./protocol.js";

const life: P.StreamSocket<P.GridTick | P.BitsTick> = io();
const room: P.RoomSocket = io();
life.emit("stop");
room.emit("move", { direction: "left" });
// @ts-expect-error
room.emit("move", { direction: "sideways" });
// @ts-expect-error
life.emit("seed", { seed: "3o!" });
// @ts-expect-error
life.on("evolve", (tick) => tick.cells);
const joined = await room.emitWithAck("join", { room: "" });
// @ts-expect-error
joined.state;
if (!joined.error) joined.state.board[0][0].toFixed();
`;

/** The errors in a program that lies beside the types. */
function compile(source) {
  const { ESNext } = ts.ScriptTarget;
  const options = { strict: true, module: ts.ModuleKind.NodeNext, target: ESNext, types: [] };
  const files = ts.createCompilerHost(options);
  const { readFile } = files;
  files.readFile = (path) => (path === PROGRAM ? source : readFile(path));
  const program = ts.createProgram([PROGRAM], options, files);
  const errors = program.getSemanticDiagnostics(program.getSourceFile(PROGRAM));
  return errors.map((error) => ts.formatDiagnostic(error, files));
}

test("the types fit what a host takes and says, and refuse mistakes", async (t) => {
  const host = await hostFor(t);
  const [lines, heard] = [[], new Set()];

  function record(variable, namespace, calls, events) {
    const socket = host.dial(namespace);
    socket.onAny((name, body) => {
      heard.add(name);
      lines.push(`(${JSON.stringify(body)}) satisfies Parameters<P.${events}["${name}"]>[0];`);
    });
    return async (name, body = {}) => {
      const answer = await ask(socket, name, body);
      lines.push(
        `${variable}.emit("${name}", ${JSON.stringify(body)}, () => {});`,
        `(${JSON.stringify(answer)}) satisfies P.Answer<ReturnType<P.${calls}["${name}"]>>;`,
      );
      return answer;
    };
  }

  const life = record("life", "/", "StreamCalls", "StreamEvents<P.GridTick | P.BitsTick>");
  await life("seed", { delay: 50 });
  for (const request of [
    { seed: BLINKER },
    { seed: "x = 3, y = 2\n3o$", width: 5, height: 5, edges: "dead", format: "bits" },
  ]) {
    await life("seed", { ...request, delay: 50 });
    heard.delete("evolve");
    await until(() => heard.has("evolve"));
    await life("stop");
  }

  const [ann, bob, annAgain] = [0, 1, 2].map(() =>
    record("room", "/2048", "RoomCalls", "RoomEvents"),
  );
  const board = [[0, 2, 0, 0], ...Array(3).fill([0, 0, 0, 0])];
  const { room } = await ann("create", { board, score: 4, merge: "classic", seed: 1 });
  const { token } = await ann("join", { room, name: "Ann" });
  await ann("move", { direction: "up" });
  await ann("move", { direction: "down", seq: 1 });
  await ann("chat", { text: "Hello" });
  await bob("join", { room });
  await ann("undo");
  await ann("mode", { mode: "democracy", windowMs: 60_000 });
  await ann("move", { direction: "left" });
  await bob("move", { direction: "left" });
  await ann("restart", { size: 5 });
  for (const name of ["autoplay", "background"]) await ann(name, { on: false });
  await annAgain("join", { room, token });
  for (const name of ["sync", "leave"]) await bob(name);
  await annAgain("leave");
  await until(async () => (await bob("find", { room })).error);
  const continued = await bob("create", { continues: room, board, score: 4 });
  await bob("find", { room });
  assert.ok((await bob("join", continued)).origin);
  await until(() => ["init", "rejected", "state", "chat", "unseated"].every((it) => heard.has(it)));

  assert.deepEqual(compile(USAGE + lines.join("\n")), []);
});
