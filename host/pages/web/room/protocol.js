/** What a room tells its players, in the types that other clients use too. */

/**
 * @typedef {import("../../../../docs/protocol.js").Direction} Direction
 * @typedef {import("../../../../docs/protocol.js").Line} Line
 * @typedef {import("../../../../docs/protocol.js").Origin} Origin
 * @typedef {import("../../../../docs/protocol.js").State} State
 */

export {};
