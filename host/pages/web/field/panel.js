/** The cards beside the field: what the pattern is, its rule, its edges and size, and soups. */

import { byId, Choice, create, onPress, setText } from "../shell/dom.js";
import { sentence } from "../shell/notices.js";
import { settings } from "./games.js";
import { Slider } from "./slider.js";

/** @typedef {import("./world.js").World} World */

const DENSITIES = Array.from({ length: 20 }, (_, index) => 5 * (index + 1));

/** @type {Record<string, string>} */
const EDGES = {
  plane: "The plane has no edges: a pattern can grow or travel for ever.",
  torus: "On a torus, what leaves one side comes back on the opposite side.",
  dead: "Nothing lives past the edges, so what reaches them breaks up.",
  hexagon: "Nothing lives outside the hexagon, so what reaches its rim breaks up.",
};

/** @param {World} world */
export function runPanel(world) {
  const introduction = byId("introduction", HTMLDetailsElement);
  introduction.open = settings.values.showsIntroduction;
  introduction.addEventListener("toggle", () => {
    settings.change({ showsIntroduction: introduction.open });
  });
  runPatternCard(world);
  runRuleCard(world);
  runFieldCard(world);
  runSoupCard(world);
}

/** @param {World} world */
function runPatternCard({ engine }) {
  engine.on("described", ({ name, author, comments }) => {
    setText("pattern-name", name);
    setText("pattern-author", author && `by ${author}`);
    byId("comments").hidden = comments.length === 0;
    setText("comments-text", comments.join("\n"));
  });
}

/** @param {World} world */
async function runRuleCard(world) {
  const { engine } = world;
  const presets = byId("presets", HTMLSelectElement);
  const input = byId("rule", HTMLInputElement);
  const other = Object.assign(create("option", "", "Your own"), { value: "", disabled: true });

  const show = () => {
    const { rule = "", sentence = "" } = world.description ?? {};
    const isPreset = [...presets.options].some(({ value }) => value === rule);
    presets.value = isPreset ? rule : "";
    input.value = rule;
    input.ariaInvalid = "false";
    setText("rule-error", "");
    setText("rule-sentence", sentence);
  };
  /** @param {string} rule */
  const choose = (rule) =>
    engine.ask("rule", rule).then(show, (error) => {
      input.ariaInvalid = "true";
      setText("rule-error", sentence(error));
    });

  engine.on("described", show);
  presets.addEventListener("change", () => choose(presets.value));
  input.addEventListener("change", () => choose(input.value));

  /** @type {{value: {name: string, rule: string}[]}} */
  const { value: named } = await engine.ask("presets");
  presets.replaceChildren(...named.map(({ name, rule }) => new Option(name, rule)), other);
  show();
}

/** @param {World} world */
function runFieldCard(world) {
  const { engine } = world;
  const [width, height] = ["width", "height"].map((id) => byId(id, HTMLInputElement));
  const edges = new Choice("edges", (kind) => engine.tell("edges", kind === "plane" ? null : kind));
  const view = new Choice("view", (kind) => {
    view.show(kind);
    world.setView(kind);
  });
  view.show(settings.values.view === "flat" ? "flat" : "cubes");

  engine.on("described", ({ grid }) => {
    edges.show(grid?.edges ?? "plane");
    setText("edges-note", EDGES[grid?.edges ?? "plane"]);
    setText("dimensions", grid ? `${grid.width} × ${grid.height}` : "unbounded");
    byId("size").hidden = !grid;
    if (grid) [width.valueAsNumber, height.valueAsNumber] = [grid.width, grid.height];
  });
  byId("size").addEventListener("submit", (event) => {
    event.preventDefault();
    const size = { width: width.valueAsNumber, height: height.valueAsNumber };
    world.replace("grid", { ...world.description?.grid, ...size });
  });
}

/** @param {World} world */
function runSoupCard(world) {
  const refill = byId("refill", HTMLInputElement);
  const density = new Slider(
    "density",
    DENSITIES,
    settings.values.density,
    (percent) => `${percent}%`,
    (percent) => world.configure({ density: percent }),
  );
  // A field from version 0.1.0 brings its density with it.
  world.engine.on("frame", () => density.show(settings.values.density));
  refill.checked = settings.values.refill;
  refill.addEventListener("change", () => world.configure({ refill: refill.checked }));
  onPress({
    fill: () => world.replace("fill", world.soupGrid()),
    clear: () => world.replace("clear"),
  });
}
