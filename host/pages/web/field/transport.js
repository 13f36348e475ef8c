/** Time and history: run, step, speed, reset, undo, and the counts that they change. */

import { byId, onPress, reveal, setText } from "../shell/dom.js";
import { announce } from "../shell/notices.js";
import { settings } from "./games.js";
import { Slider } from "./slider.js";

/** The core's levels of speed. From the last of these on, each level doubles. */
const SLOW_SPEEDS = [1, 2, 4, 8, 15, 30, 60];
/** A phone's slider is short, so it has only some of the fast ones. */
const LEVELS = matchMedia("(width < 600px), (height < 480px)").matches
  ? [...SLOW_SPEEDS.keys(), 8, 10, 14, 20, 30, 46]
  : Array.from({ length: 47 }, (_, level) => level);

const compact = new Intl.NumberFormat(undefined, { notation: "compact" });
const scientific = new Intl.NumberFormat(undefined, { notation: "scientific" });

/** @param {number} level */
function describeSpeed(level) {
  const rate = SLOW_SPEEDS[level] ?? 60 * 2 ** (level - (SLOW_SPEEDS.length - 1));
  if (rate === 1) return "1 tick/s";
  return `${rate < 100_000 ? rate.toLocaleString() : compact.format(rate)} ticks/s`;
}

/**
 * @param {string} id
 * @param {string} digits
 */
function showCount(id, digits) {
  const exact = BigInt(digits).toLocaleString();
  setText(id, digits.length > 12 ? scientific.format(BigInt(digits)) : exact);
  byId(id).title = exact;
}

/** @param {import("./world.js").World} world */
export function runTransport(world) {
  const { engine } = world;
  let heard = "";

  const { value: speed } = new Slider(
    "speed",
    LEVELS,
    settings.values.speed,
    describeSpeed,
    (speed) => world.configure({ speed }),
  );
  if (speed !== settings.values.speed) world.configure({ speed });
  onPress({
    run: () => engine.tell("toggle"),
    step: () => engine.tell("step"),
    back: () => engine.tell("stepBack"),
    reset: () => engine.tell("reset"),
    undo: () => engine.tell("undo"),
    redo: () => engine.tell("redo"),
  });
  byId("go-to").addEventListener("submit", async (event) => {
    event.preventDefault();
    const input = byId("goal", HTMLInputElement);
    if (await engine.tell("goTo", input.value)) reveal(world.stage.canvas);
  });

  engine.on("frame", ({ status: { tick, population, running, goal, can } }) => {
    showCount("tick", tick);
    showCount("population", population);
    const label = goal ? "Stop" : running ? "Pause" : "Run";
    if (label !== byId("run-label").textContent) {
      setText("run-label", label);
      byId("run-icon", SVGUseElement).setAttribute("href", label === "Run" ? "#i-run" : "#i-pause");
    }
    // Not `disabled`, which would take the focus from someone who steps back to the start.
    for (const [id, isPossible] of Object.entries(can)) byId(id).ariaDisabled = String(!isPossible);

    const news = label === "Run" ? `Tick ${tick}, population ${population}.` : "Running.";
    if (news !== heard) announce(news);
    heard = news;
  });
}
