/** A population over a run, as a small chart. */

import { create, createSvg } from "../shell/dom.js";

/** @param {string[][]} samples Ticks at even steps, each with its population, in digits. */
export function plot(samples) {
  const populations = samples.map(([, cells]) => Number(cells));
  const [most, steps] = [Math.max(...populations), samples.length - 1];
  const [first, peak, last] = [0, populations.indexOf(most), steps].map((step) => {
    const [tick, cells] = samples[step].map((digits) => BigInt(digits).toLocaleString());
    return { tick, cells, words: `${cells} at tick ${tick}` };
  });

  const line = populations.map((cells, step) => [step, 1 - cells / most]).join(" ");
  const curve = createSvg(
    "svg",
    { viewBox: `0 0 ${steps} 1`, preserveAspectRatio: "none" },
    createSvg("polygon", { points: `0,1 ${line} ${steps},1` }),
    createSvg("polyline", { points: line }),
  );
  /** @type {(axis: string, ...ends: string[]) => HTMLElement} */
  const labels = (axis, ...ends) =>
    create("div", axis, ...ends.map((it) => create("span", "", it)));
  const chart = create(
    "div",
    "chart",
    labels("cells", peak.cells, "0"),
    curve,
    labels("ticks", `Tick ${first.tick}`, last.tick),
  );
  chart.role = "img";
  chart.ariaLabel = `The population goes from ${first.words} to ${last.words}. The highest shown is ${peak.words}.`;
  return chart;
}
