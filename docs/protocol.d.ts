// The types of Pocketgrid's two socket.io namespaces. streams.md and rooms.md describe each field.
// Copy this file into a program that uses socket.io-client 4:
//
//     import type { RoomSocket, StreamSocket } from "./protocol.js";
//
//     const life: StreamSocket = io("http://localhost:8000");
//     const room: RoomSocket = io("http://localhost:8000/2048");

import type { Socket } from "socket.io-client";

// Both namespaces

export interface Refusal {
  code:
    | "ended"
    | "not_joined"
    | "no_move"
    | "not_owner"
    | "invalid"
    | "too_large"
    | "rate_limited"
    | "out_of_order"
    | "full"
    | "unavailable";
  message: string;
}

/** An acknowledgement. Check `error` first. */
export type Answer<Result> = (Result & { error?: undefined }) | { error: Refusal };

/** Each call as an event that is sent with an acknowledgement. */
type Asked<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (request: infer Request) => infer Result
    ? (request: Request, ack: (answer: Answer<Result>) => void) => void
    : never;
};

/** A socket on which a call may be emitted with an acknowledgement, or without one. */
type SocketOf<Events extends object, Calls extends object> = Socket<Events, Asked<Calls>> &
  Pick<Socket<Events, Calls>, "emit">;

// Life streams, on `/`

export interface StreamRequest {
  /** Rows of cells, or the text of a pattern file. */
  seed: (boolean | number)[][] | string;
  /** Milliseconds between ticks. */
  delay: number | string;
  /** The field's size, for a pattern file. */
  width?: number;
  height?: number;
  rule?: string;
  edges?: "torus" | "dead" | "hexagon";
  format?: "json" | "bits";
}

/** A tick in the format `json`. */
export interface GridTick {
  grid: boolean[][];
  tick: number;
}

/** A tick in the format `bits`. */
export interface BitsTick {
  tick: number;
  width: number;
  height: number;
  /** Base64 of the rows from the top, each padded to whole bytes, leftmost cell in the highest bit. */
  bits: string;
}

export interface StreamCalls {
  /** Starts a stream or, with only `delay`, changes the pace of the one that is running. */
  seed(request: StreamRequest | Pick<StreamRequest, "delay">): { warnings?: string[] };
  stop(request?: object): object;
}

export interface StreamEvents<Tick = GridTick> {
  init(id: string): void;
  id(id: string): void;
  evolve(tick: Tick): void;
  rejected(refusal: Refusal): void;
}

/** For `format: "bits"`, use `StreamSocket<BitsTick>`. */
export type StreamSocket<Tick = GridTick> = SocketOf<StreamEvents<Tick>, StreamCalls>;

// 2048 rooms, on `/2048`

export type Direction = "up" | "down" | "left" | "right";
export type Merge = "cascade" | "classic";
export type Mode = "first-come" | "democracy" | "random-extreme";

export interface Setup {
  size?: number;
  merge?: Merge;
  mode?: Mode;
  windowMs?: number;
  seed?: number;
  board?: number[][];
  score?: number;
  continues?: string;
}

export interface State {
  room: string;
  version: number;
  restarts: number;
  size: number;
  merge: Merge;
  mode: Mode;
  windowMs: number;
  board: number[][];
  score: number;
  moves: number;
  won: boolean;
  over: boolean;
  autoplay: boolean;
  canUndo: boolean;
  players: number;
  roster: { player: number; name: string }[];
  owner: number | null;
  last: { direction: Direction; player: number | null } | null;
  movedBy: "player" | "vote" | "autoplay" | null;
  moverName: string | null;
  votes: Record<Direction, number> | null;
  closesInMs: number | null;
  lastVotes?: Record<Direction, number>;
  autoplayInterrupted?: boolean;
}

/** A line of chat. */
export interface Line {
  player: number;
  name: string;
  text: string;
}

/** How a room that continues a game began. */
export interface Origin {
  version: number;
  board: number[][];
  score: number;
}

export interface Joined {
  player: number;
  token: string;
  seq: number;
  state: State;
  chat: Line[];
  origin?: Origin;
}

/** An event that needs a seat may have a number, which makes it safe to send again. */
export interface Numbered {
  seq?: number;
}

export interface RoomCalls {
  create(request?: Setup): { room: string };
  find(request: { room: string }): { room: string };
  join(request: { room: string; name?: string; token?: string }): Joined;
  move(request: Numbered & { direction: Direction }): { state: State };
  chat(request: Numbered & { text: string }): object;
  autoplay(request: Numbered & { on: boolean }): { state: State };
  mode(request: Numbered & { mode: Mode; windowMs?: number }): { state: State };
  undo(request?: Numbered): { state: State };
  restart(request?: Numbered & Pick<Setup, "size" | "merge">): { state: State };
  background(request: Numbered & { on: boolean }): object;
  leave(request?: Numbered): object;
  sync(request?: object): object;
}

export interface RoomEvents {
  state(state: State): void;
  chat(line: Line): void;
  /** So many lines of chat were skipped before the next. */
  missed(gap: { lines: number }): void;
  unseated(cause: Refusal): void;
}

export type RoomSocket = SocketOf<RoomEvents, RoomCalls>;
