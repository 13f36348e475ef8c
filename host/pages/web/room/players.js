/** Who is here, and what they are called. */

import { byId, create } from "../shell/dom.js";

const HUES = 6;
const letters = new Intl.Segmenter();

/**
 * Gives an element the colour that stands for a player.
 * @param {HTMLElement} element
 * @param {number} player
 */
export function tint(element, player) {
  element.dataset.hue = String(player % HUES);
  return element;
}

/**
 * @param {import("./protocol.js").State} state
 * @param {number} me
 */
export function showPlayers({ roster, players, owner }, me) {
  const rows = roster.map(({ player, name }) => {
    const initial =
      /^Player (\d+)$/.exec(name)?.[1] ?? letters.segment(name).containing(0)?.segment;
    const avatar = tint(create("span", "avatar", initial?.toUpperCase() ?? ""), player);
    avatar.ariaHidden = "true";
    const roles = [player === me && "you", player === owner && "owner"].filter(Boolean);
    if (player === me) byId("name", HTMLInputElement).placeholder = name;
    return create(
      "li",
      "",
      avatar,
      create("bdi", "", name),
      create("span", "note", roles.join(", ")),
    );
  });
  if (players > roster.length) {
    rows.push(create("li", "note", `and ${(players - roster.length).toLocaleString()} more`));
  }
  byId("roster").replaceChildren(...rows);
  byId("players").textContent = players.toLocaleString();
}

/**
 * @param {string} name The one in use, or empty for the one that the host gives.
 * @param {(name: string) => void} rename
 */
export function listenForName(name, rename) {
  const field = byId("name", HTMLInputElement);
  field.value = name;
  field.addEventListener("change", () => {
    field.value = field.value.trim();
    rename(field.value);
  });
  byId("name-form").addEventListener("submit", (event) => {
    event.preventDefault();
    field.blur();
  });
}
