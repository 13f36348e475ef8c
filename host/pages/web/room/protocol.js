/** What a room tells its players; docs/rooms.md describes each field. */

/**
 * @typedef {"up" | "down" | "left" | "right"} Direction
 * @typedef {{player: number, name: string, text: string}} Line
 *
 * @typedef {object} State
 * @property {string} room
 * @property {number} version
 * @property {number} restarts
 * @property {number} size
 * @property {"cascade" | "classic"} merge
 * @property {string} mode
 * @property {number} windowMs
 * @property {number[][]} board
 * @property {number} score
 * @property {number} moves
 * @property {boolean} won
 * @property {boolean} over
 * @property {boolean} autoplay
 * @property {boolean} canUndo
 * @property {number} players
 * @property {{player: number, name: string}[]} roster
 * @property {number | null} owner
 * @property {{direction: Direction, player: number | null} | null} last
 * @property {"player" | "vote" | "autoplay" | null} movedBy
 * @property {string | null} moverName
 * @property {Record<Direction, number> | null} votes
 * @property {number | null} closesInMs
 * @property {Record<Direction, number>} [lastVotes]
 * @property {boolean} [autoplayInterrupted]
 */

export {};
