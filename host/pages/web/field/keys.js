/** The keyboard: shortcuts anywhere on the page, and a cursor to steer on the canvas. */

import { byId, controlTakesKey, isShortcut, isTyping } from "../shell/dom.js";
import { announce } from "../shell/notices.js";
import { blockAround } from "./views.js";

/** @typedef {import("./views.js").Cell} Cell */

/** @type {Record<string, string | undefined>} The button that each key presses. */
const KEYS = {
  " ": "run",
  ".": "step",
  ",": "back",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  0: "zoom-fit",
  f: "follow",
  r: "reset",
  delete: "delete",
  backspace: "delete",
  escape: "deselect",
};
/** @type {typeof KEYS} While something is about to be pasted. */
const FLOATING_KEYS = { r: "turn", f: "flip", escape: "discard" };
/** @type {typeof KEYS} With Control or Command. */
const COMMANDS = {
  z: "undo",
  y: "redo",
  a: "select-all",
  c: "copy",
  x: "cut",
  o: "open",
  s: "share",
};
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PX = 48;

/**
 * A key's character. A layout without Latin letters has them where a US keyboard does.
 * @param {KeyboardEvent} event
 */
function characterOf({ key, code }) {
  if (!/^(?!\p{Script=Latin})\p{L}$/u.test(key)) return key.toLowerCase();
  return { Period: ".", Comma: "," }[code] ?? code.replace(/^Key/, "").toLowerCase();
}

/**
 * @param {import("./world.js").World} world
 * @param {import("./editor.js").Editor} editor
 */
export function listenToKeys(world, editor) {
  listenToCursorKeys(world, editor);

  /** @param {KeyboardEvent} event */
  const buttonFor = (event) => {
    const key = characterOf(event);
    if (!isShortcut(event)) return (editor.isFloating && FLOATING_KEYS[key]) || KEYS[key];
    if (event.shiftKey || event.altKey) return key === "z" && !event.altKey ? "redo" : undefined;
    // Words that are selected on the page, such as a comment, are copied as usual.
    return key === "c" && !getSelection()?.isCollapsed ? undefined : COMMANDS[key];
  };

  addEventListener("keydown", (event) => {
    // Filling in a form from the browser's memory sends an event with no key.
    const id = event.key && buttonFor(event);
    if (!id || document.querySelector("dialog[open]")) return;
    const isList = event.target instanceof HTMLSelectElement;
    if (isTyping(event) && !(isList && (id === "run" || isShortcut(event)))) return;
    if (id === "run" && controlTakesKey()) return;
    event.preventDefault();
    byId(id).click();
  });
}

/**
 * @param {import("./world.js").World} world
 * @param {import("./editor.js").Editor} editor
 */
function listenToCursorKeys({ engine, stage }, editor) {
  const { canvas, camera } = stage;
  /** @type {Cell | null} */
  let cursor = null;
  /** @type {Cell | null} The first corner of a selection that is being made. */
  let anchor = null;

  /** @param {Cell} cell */
  const placeOf = (cell) => {
    const [x, y] = camera.view.centre(...cell);
    const at = camera.matrix().transformPoint({ x, y });
    return {
      ...at.toJSON(),
      isSeen: at.x >= 0 && at.y >= 0 && at.x <= camera.width && at.y <= camera.height,
    };
  };

  /** The cursor starts in the middle, and again if the field or the view has left it behind. */
  const aim = () => {
    if (!cursor || !stage.has(cursor) || !placeOf(cursor).isSeen) cursor = camera.cellAt();
    stage.hover(cursor);
    return cursor;
  };

  /** @type {(dx: number, dy: number) => void} */
  const steer = (dx, dy) => {
    const [x, y] = aim();
    // At least a pixel, however far out the view is.
    const stride = Math.ceil(1 / camera.scale);
    const [across, down] = (camera.view.turned ? [dy, dx] : [dx, dy]).map((way) => way * stride);
    /** @type {Cell} */
    const next = [x + across, y + down];
    if (!stage.has(next)) return;
    const at = placeOf(next);
    if (!at.isSeen) camera.pan(camera.width / 2 - at.x, camera.height / 2 - at.y);
    cursor = next;
    aim();
    if (editor.isFloating) editor.moveFloating(next);
    else if (anchor) editor.select(blockAround([anchor, next]));
    announce(`Column ${next[0]}, row ${next[1]}: ${stage.isAlive(next) ? "alive" : "dead"}.`);
  };

  const enter = () => {
    const cell = aim();
    if (editor.isFloating) {
      byId("place").click();
    } else if (canvas.dataset.tool === "select") {
      anchor = anchor ? null : cell;
      if (anchor) editor.select(blockAround([anchor]));
      announce(anchor ? "Move to the other corner, and press Enter." : "Selected.");
    } else if (editor.mayPaint()) {
      const point = camera.view.centre(...cell);
      editor.paint(point, point, canvas.dataset.tool !== "erase" && !stage.isAlive(cell));
      engine.tell("endStroke");
    }
  };

  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!stage.selection) anchor = null;
    if (isShortcut(event) || (!arrow && event.key !== "Enter")) return;
    event.preventDefault();
    if (!arrow) enter();
    else if (event.shiftKey || (canvas.dataset.tool === "pan" && !editor.isFloating)) {
      camera.pan(-arrow[0] * PAN_PX, -arrow[1] * PAN_PX);
    } else steer(...arrow);
    stage.redraw();
  });
  canvas.addEventListener("focus", () => {
    if (editor.isFloating) cursor = null;
    else if (canvas.matches(":focus-visible")) aim();
  });
  canvas.addEventListener("blur", () => stage.hover(null));
}
