/** Mouse, pen and fingers on the canvas: painting, selecting, dragging, pinching and the wheel. */

import { byId, claimDrags } from "../shell/dom.js";
import { blockAround } from "./views.js";

/** A finger acts only once it has moved this far, or lifts: it may be the first of a pinch. */
const SLOP_PX = 6;
/** A second finger takes back what the first did, unless that has gone on this long and this far. */
const [PINCH_MS, PINCH_PX] = [700, 80];
const WHEEL_PX_TO_DOUBLE = 400;
const [MIDDLE, RIGHT] = [1, 2];

/**
 * @typedef {[x: number, y: number]} Place On the canvas.
 *
 * @typedef {object} Action What a drag does.
 * @property {(from: Place, to: Place) => void} move
 * @property {() => void} [end]
 * @property {() => void} [cancel]
 */

/** @type {(a: Place, b: Place) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {import("./world.js").World} world The canvas's `data-tool` says what a drag does.
 * @param {import("./editor.js").Editor} editor
 */
export function listenToPointers({ engine, stage }, editor) {
  const { canvas, camera } = stage;
  /** @type {Map<number, Place>} */
  const down = new Map();
  /**
   * Null while the pointers drag the view.
   * @type {{action: Action, since: number, length: number, begun: boolean} | null}
   */
  let drag = null;

  /** @type {(event: MouseEvent) => Place} */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  /** @type {(event: PointerEvent) => Action | null} */
  const actionFor = (event) => {
    const { tool } = canvas.dataset;
    if (event.button === MIDDLE || event.shiftKey) return null;
    if (editor.isFloating) {
      // A finger hides what it carries, so it only moves it, and the Place button places it.
      const end = () => event.pointerType !== "touch" && byId("place").click();
      return { move: (_, to) => editor.moveFloating(camera.cellAt(...to)), end };
    }
    if (tool === "select") {
      const [start, before] = [placeOf(event), stage.selection];
      const anchor = camera.cellAt(...start);
      /** @type {Action["move"]} */
      const move = (_, to) => {
        const isClick = distance(start, to) < SLOP_PX;
        editor.select(isClick ? null : blockAround([anchor, camera.cellAt(...to)]));
      };
      return { move, cancel: () => editor.select(before) };
    }
    if (tool === "pan" || !editor.mayPaint()) return null;
    const alive = tool === "draw" && event.button !== RIGHT;
    return {
      move: (from, to) => editor.paint(camera.pointAt(...from), camera.pointAt(...to), alive),
      end: () => engine.tell("endStroke"),
      cancel: () => engine.tell("cancelStroke"),
    };
  };

  /** @type {(from: Place, to: Place) => void} */
  const act = (from, to) => {
    if (!drag) return;
    drag.begun = true;
    drag.length += distance(from, to);
    drag.action.move(from, to);
  };

  /** @param {"end" | "cancel"} how */
  const finish = (how) => {
    if (drag?.begun) drag.action[how]?.();
    drag = null;
  };

  claimDrags(canvas);
  canvas.addEventListener("pointerdown", (event) => {
    const place = placeOf(event);
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, place);
    const wasMeant = drag && event.timeStamp - drag.since > PINCH_MS && drag.length > PINCH_PX;
    finish(wasMeant ? "end" : "cancel");
    const action = down.size === 1 && actionFor(event);
    if (action) drag = { action, since: event.timeStamp, length: 0, begun: false };
    if (event.pointerType !== "touch") act(place, place);
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [down.get(event.pointerId), placeOf(event)];
    const hovers = event.pointerType !== "touch";
    const paints = ["draw", "erase"].includes(canvas.dataset.tool ?? "") && !editor.isFloating;
    stage.hover(hovers ? camera.cellAt(...to) : null, paints);
    if (hovers && !from && editor.isFloating) editor.carry(camera.cellAt(...to), event.timeStamp);
    if (!from || (drag && !drag.begun && distance(from, to) < SLOP_PX)) return;
    down.set(event.pointerId, to);
    if (drag) return act(from, to);

    // With two fingers the field follows the point between them.
    const other = [...down.values()].find((place) => place !== to);
    const share = other ? 0.5 : 1;
    camera.pan((to[0] - from[0]) * share, (to[1] - from[1]) * share);
    if (other && distance(from, other) > 0) {
      const factor = distance(to, other) / distance(from, other);
      camera.zoom(factor, (to[0] + other[0]) / 2, (to[1] + other[1]) / 2);
    }
    stage.redraw();
  });

  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(end, ({ pointerId }) => {
      const place = down.get(pointerId);
      if (place && end === "pointerup" && drag?.begun === false) act(place, place);
      down.delete(pointerId);
      finish("end");
    });
  }
  canvas.addEventListener("pointerleave", () => {
    stage.hover(null);
    if (editor.isFloating) editor.putDown();
  });
  // On Linux the middle button would also paste: in Chromium as it comes up, in Firefox just after.
  for (const type of /** @type {const} */ (["mouseup", "auxclick"])) {
    canvas.addEventListener(type, (event) => event.button === MIDDLE && event.preventDefault());
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A stroke would leap across whatever the zoom had moved under it.
      if (drag) return;
      // A touchpad's pinch arrives as small turns of the wheel with Control held.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      camera.zoom(2 ** (-pixels / WHEEL_PX_TO_DOUBLE), ...placeOf(event));
      stage.redraw();
    },
    { passive: false },
  );
}
