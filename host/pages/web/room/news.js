/** Changes that a player must be told of: on a phone, the settings and the roster are out of sight. */

/** @typedef {import("./protocol.js").State} State */

/** @type {Record<string, {name: string, rule: string} | undefined>} */
export const MODES = {
  "first-come": { name: "First come", rule: "every key press plays" },
  democracy: { name: "Democracy", rule: "the most votes win" },
  "random-extreme": { name: "Random Extreme", rule: "a coin picks the most votes or the fewest" },
};

/**
 * What someone else has changed, or else the empty string.
 * @param {State} before
 * @param {State} state
 * @param {number} me
 */
export function describeNews(before, state, me) {
  if (before.owner === me && state.owner === me) return "";
  const news = [];
  const mode = MODES[state.mode];
  if (mode && state.mode !== before.mode) news.push(`The owner chose ${mode.name}: ${mode.rule}.`);
  if (state.restarts > before.restarts) {
    const isAlike = state.size === before.size && state.merge === before.merge;
    const rules = isAlike ? "" : `: ${state.size}×${state.size}, with ${state.merge} merges`;
    news.push(`The owner started a new game${rules}.`);
  }
  if (state.owner === me) news.push("You are now the room’s owner.");
  return news.join(" ");
}
