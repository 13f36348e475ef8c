/** The Life and Trilife pages. */

import { byId, Choice, onPress } from "../shell/dom.js";
import { toast } from "../shell/notices.js";
import { keepOffline } from "../shell/workers.js";
import { Editor } from "./editor.js";
import { offerExports } from "./exports.js";
import { offerIdentify } from "./findings.js";
import { offerFollowing } from "./following.js";
import { settings } from "./games.js";
import { keep } from "./keep.js";
import { listenToKeys } from "./keys.js";
import { offerLibrary } from "./library.js";
import { offerPatterns } from "./opener.js";
import { runPanel } from "./panel.js";
import { listenToPointers } from "./pointers.js";
import { Slider } from "./slider.js";
import { runTransport } from "./transport.js";
import { World } from "./world.js";

const BRUSHES = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16];
const TOOLS = ["draw", "erase", "select", "pan"];
const ZOOM_STEP = 1.5;

const world = new World();
const { engine, stage } = world;
const editor = new Editor(world);
const tools = new Choice("tool", chooseTool);

/** @param {string} tool */
function chooseTool(tool) {
  settings.change({ tool });
  tools.show(tool);
  stage.canvas.dataset.tool = tool;
  if (tool !== "select" && tool !== "pan") editor.select(null);
}

/** @param {number} factor */
function zoom(factor) {
  stage.camera.zoom(factor);
  stage.redraw();
}

chooseTool(TOOLS.find((tool) => tool === settings.values.tool) ?? "draw");
stage.brushSize = new Slider("brush", BRUSHES, settings.values.brush, String, (brush) => {
  stage.brushSize = brush;
  settings.change({ brush });
}).value;
onPress({
  "zoom-in": () => zoom(ZOOM_STEP),
  "zoom-out": () => zoom(1 / ZOOM_STEP),
  "zoom-fit": () => world.fit(),
});

engine.on("notice", toast);
engine.on("crashed", () => {
  toast(
    "The game stopped, probably because this tab ran out of memory. The field is back as it was last saved.",
  );
});
engine.on("failed", (cause) => {
  byId("failure").textContent = `The game could not start: ${cause}. Try reloading the page.`;
  byId("failure").hidden = false;
});

listenToPointers(world, editor);
listenToKeys(world, editor);
runTransport(world);
runPanel(world);
offerIdentify(world, editor);
offerExports(world);
offerPatterns(world, editor);
offerLibrary(world, editor, keep(world));
offerFollowing(world);
keepOffline();
