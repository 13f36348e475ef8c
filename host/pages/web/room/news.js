/** Changes that a player must be told of: on a phone, the settings and the roster are out of sight. */

import { byId } from "../shell/dom.js";
import { toast } from "../shell/notices.js";
import { isUnderWay } from "./saves.js";

/** @typedef {import("./protocol.js").State} State */

const NOW_OWNER = "You are now the room’s owner.";

/** @type {Record<string, {name: string, rule: string} | undefined>} */
export const MODES = {
  "first-come": { name: "First come", rule: "every key press plays" },
  democracy: { name: "Democracy", rule: "the most votes win" },
  "random-extreme": { name: "Random Extreme", rule: "a coin picks the most votes or the fewest" },
};

/**
 * What has changed that the player may not have meant or seen, or else the empty string.
 * @param {State} before
 * @param {State} state
 * @param {number} me
 */
function describeNews(before, state, me) {
  const isRestarted = state.restarts > before.restarts;
  if (before.owner === me && state.owner === me) {
    return isRestarted && isUnderWay(before) ? "New game. Undo brings the last one back." : "";
  }
  const news = [];
  const mode = MODES[state.mode];
  if (mode && state.mode !== before.mode) news.push(`The owner chose ${mode.name}: ${mode.rule}.`);
  if (isRestarted) {
    const isAlike = state.size === before.size && state.merge === before.merge;
    const rules = isAlike ? "" : `: ${state.size}×${state.size}, with ${state.merge} merges`;
    news.push(`The owner started a new game${rules}.`);
    if (isUnderWay(before)) news.push("The last one is kept.");
  }
  if (state.restarts < before.restarts) news.push("The owner brought the last game back.");
  if (state.owner === me) news.push(NOW_OWNER);
  return news.join(" ");
}

/**
 * Tells the news, and takes back what is no longer so.
 * @param {State} before
 * @param {State} state
 * @param {number} me
 */
export function tellNews(before, state, me) {
  const notice = byId("toast");
  if (state.owner !== me && notice.textContent?.includes(NOW_OWNER)) notice.hidden = true;
  const news = describeNews(before, state, me);
  if (news) toast(news);
}
