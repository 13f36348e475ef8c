/** Keeps a pattern in view as it travels or grows, and leads back to one that has left the view. */

import { byId, onPress } from "../shell/dom.js";
import { settings } from "./games.js";

/** @param {import("./world.js").World} world */
export function offerFollowing(world) {
  const { engine, stage } = world;
  const toggle = byId("follow", HTMLInputElement);

  /** @param {boolean} follows */
  const show = (follows) => {
    toggle.checked = stage.follows = follows;
    if (follows !== settings.values.follows) settings.change({ follows });
  };
  /** @param {boolean} follows */
  const choose = async (follows) => {
    toggle.checked = follows;
    if (follows) await world.fit();
    show(toggle.checked);
  };

  show(settings.values.follows);
  toggle.addEventListener("change", () => choose(toggle.checked));
  onPress({ find: () => choose(true) });
  stage.camera.onSteer = () => show(false);
  engine.on("described", ({ grid }) => (byId("following").hidden = grid !== null));
}
