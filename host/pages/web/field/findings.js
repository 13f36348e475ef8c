/** Identify, and its answer: a sentence, the objects as pictures, and a plot of the population. */

import { button, byId, create, onPress, setText } from "../shell/dom.js";
import { announce, complain, toast } from "../shell/notices.js";
import { copyText } from "./clipboard.js";
import { plot } from "./plot.js";
import { thumbnail } from "./thumbnail.js";
import { squares } from "./views.js";

/**
 * @typedef {object} Kind One kind of object.
 * @property {string} code
 * @property {string} title Its name, or else its code, shortened.
 * @property {string} count
 * @property {import("./views.js").Cell[]} cells
 * @property {boolean} squares Whether they are drawn as squares on any lattice.
 *
 * @typedef {object} Answer A part that does not apply is empty.
 * @property {string} sentence Empty once the last answer would be about other cells.
 * @property {string} note
 * @property {string[][]} measures Each is a label and a value.
 * @property {string | null} code Of the whole, unless that is just the one object.
 * @property {string} heading What the objects are to the pattern.
 * @property {Kind[]} objects
 * @property {string} more How many objects are left out.
 * @property {string[][]} plot
 */

/** In a picture of more squares to a side, gaps between them would only make it pale. */
const GAPS_WITHIN = 20;

/**
 * @param {import("./world.js").World} world
 * @param {import("./editor.js").Editor} editor
 */
export function offerIdentify(world, editor) {
  const { engine, stage } = world;
  /** @type {Answer | undefined} */
  let shown;
  const forget = () => engine.tell("forgetIdentity");
  const showObjects = () => {
    const cards = (shown?.objects ?? []).map((kind) => card(kind, stage.camera.view));
    byId("objects").replaceChildren(...cards);
  };

  onPress({
    identify: () => engine.tell("identify", stage.selection),
    dismiss: forget,
    "copy-code": () => copyCode(shown?.code ?? "", "the whole"),
  });
  editor.onSelect = forget;
  world.onView = showObjects;
  engine.on("frame", ({ status }) => {
    setText("identify-label", status.identifying ? "Stop" : "Identify");
  });
  engine.on("identified", (answer) => {
    const findings = byId("findings");
    if (findings.contains(document.activeElement)) byId("identify").focus({ preventScroll: true });
    shown = answer;
    findings.hidden = !answer.sentence;
    show(answer);
    showObjects();
    if (answer.sentence) announce(answer.sentence);
  });
}

/** @param {Answer} answer */
function show({ sentence, note, measures, code, heading, more, plot: samples }) {
  setText("identity", sentence);
  setText("identity-note", note);
  setText("objects-title", heading);
  setText("more-objects", more);
  byId("copy-code").hidden = !code;
  const pairs = measures.map(([label, value]) =>
    create("div", "", create("dt", "", label), create("dd", "", value)),
  );
  byId("measures").replaceChildren(...pairs);
  const chart = samples.length > 0 ? [create("h3", "", "Population"), plot(samples)] : [];
  byId("plot").replaceChildren(...chart);
}

/**
 * @param {Kind} kind
 * @param {import("./views.js").View} view
 */
function card(kind, view) {
  const { code, title, cells } = kind;
  const count = `${BigInt(kind.count).toLocaleString()} ×`;
  const hasGaps = kind.squares && cells.flat().every((place) => place < GAPS_WITHIN);
  const face = button("", () => copyCode(code, title), hasGaps ? "gaps" : "");
  face.append(
    thumbnail(cells, kind.squares ? squares : view, view.inks.length > 1 ? 4 : 6),
    create("b", "", count),
    " ",
    create("span", "", title),
  );
  face.title = "Copy its code";
  return create("li", "", face);
}

/**
 * @param {string} code
 * @param {string} owner
 */
function copyCode(code, owner) {
  copyText(code).then(() => toast(`Copied the code of ${owner}.`), complain);
}
