/** The bar above every page. It runs before the first paint, so that a chosen theme never flashes. */

import { byId } from "./dom.js";
import { recallText, remember } from "./storage.js";

const root = document.documentElement;
const toggle = byId("theme");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {string | undefined} */
let chosen;

const systemTheme = () => (systemIsDark.matches ? "dark" : "light");

function applyTheme() {
  root.dataset.theme = chosen ?? systemTheme();
  toggle.setAttribute("aria-pressed", String(root.dataset.theme === "dark"));
}

toggle.addEventListener("click", () => {
  const other = root.dataset.theme === "dark" ? "light" : "dark";
  // To choose the system's theme is to follow the system again.
  chosen = other === systemTheme() ? undefined : other;
  remember("theme", chosen ?? null);
  applyTheme();
});
systemIsDark.addEventListener("change", applyTheme);

/** Makes the link to 2048 lead back to this tab's room, if it has had one. */
export function linkToRoom() {
  const game = recallText("room", "sessionStorage");
  const link = document.getElementById("to-2048");
  if (game) link?.setAttribute("href", `./?${new URLSearchParams({ game })}`);
}

function catchUp() {
  chosen = recallText("theme");
  applyTheme();
  linkToRoom();
}
catchUp();
// Other pages may have changed both while this one lay in the back/forward cache.
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());

document
  .querySelector(`nav [data-page="${root.dataset.page}"]`)
  ?.setAttribute("aria-current", "page");
