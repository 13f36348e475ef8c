/** The Library's lists of saved fields. They may have thousands, so they show a part at a time. */

import { button, byId, create, onPress, setText } from "../shell/dom.js";
import { whenSaved } from "../shell/saves.js";

/** @typedef {import("../shell/saves.js").Entry} Entry */

/** How many rows a list starts with, and how many more each press adds. */
const FIRST_ROWS = 8;
const MORE_ROWS = 100;

export class Shelf {
  #search = byId("saved-search", HTMLInputElement);
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Set<string>} They go when the dialog closes, so a slip can be taken back. */
  #deleted = new Set();
  /** How many rows each list may show. Strokes have their own, or they would bury the drawings. */
  #rows = { drawings: FIRST_ROWS, strokes: FIRST_ROWS };
  #open;

  /** @param {(entry: Entry) => void} open */
  constructor(open) {
    this.#open = open;
    this.#search.addEventListener("input", () => this.#start());
    onPress({
      "more-drawings": () => this.#extend("drawings"),
      "more-strokes": () => this.#extend("strokes"),
      "delete-strokes": () => {
        this.#toggle(this.#found("strokes"));
        this.#list("strokes");
      },
    });
  }

  /** @param {Entry[]} entries */
  show(entries) {
    this.#entries = entries;
    this.#search.value = "";
    this.#search.hidden = entries.length <= FIRST_ROWS;
    byId("saved").hidden = entries.length === 0;
    this.#start();
  }

  /** The ids that are marked as deleted. */
  takeDeleted() {
    const ids = [...this.#deleted];
    this.#deleted.clear();
    return ids;
  }

  #start() {
    this.#rows = { drawings: FIRST_ROWS, strokes: FIRST_ROWS };
    byId("none-found").hidden = this.#list("drawings") + this.#list("strokes") > 0;
  }

  /** @param {"drawings" | "strokes"} kind */
  #found(kind) {
    const wanted = this.#search.value.trim().toLowerCase();
    /** @param {Entry} entry */
    const matches = (entry) => `${entry.title}, ${whenSaved(entry)}`.toLowerCase().includes(wanted);
    const entries = this.#entries.filter(
      ({ shelf }) => (shelf === "slip") === (kind === "strokes"),
    );
    return wanted ? entries.filter(matches) : entries;
  }

  /**
   * @param {"drawings" | "strokes"} kind
   * @returns {number} How many the search finds.
   */
  #list(kind) {
    const found = this.#found(kind);
    const rows = found.slice(0, this.#rows[kind]).map((entry) => this.#row(entry));
    byId(kind).hidden = found.length === 0;
    setText(`${kind}-count`, found.length.toLocaleString());
    byId(`${kind}-list`).replaceChildren(...rows);
    byId(`more-${kind}`).hidden = rows.length === found.length;
    this.#labelAll();
    return found.length;
  }

  /** @param {"drawings" | "strokes"} kind */
  #extend(kind) {
    const shown = this.#rows[kind];
    this.#rows[kind] += MORE_ROWS;
    this.#list(kind);
    byId(`${kind}-list`).children[shown].querySelector("button")?.focus();
  }

  /** @param {Entry[]} entries */
  #areDeleted(entries) {
    return entries.every(({ id }) => this.#deleted.has(id));
  }

  /** @param {Entry[]} entries */
  #toggle(entries) {
    const change = this.#areDeleted(entries) ? "delete" : "add";
    for (const { id } of entries) this.#deleted[change](id);
  }

  #labelAll() {
    const found = this.#found("strokes");
    const verb = this.#areDeleted(found) ? "Restore" : "Delete";
    setText("delete-strokes", `${verb} all ${found.length.toLocaleString()}`);
  }

  /** @param {Entry} entry */
  #row(entry) {
    const { id, title } = entry;
    const when = whenSaved(entry);
    const open = button(title, () => {
      this.#deleted.delete(id);
      this.#open(entry);
    });
    open.append(create("small", "", when));
    const toggle = () => {
      this.#toggle([entry]);
      show();
      this.#labelAll();
    };
    const remove = button("", toggle, "quiet");
    const show = () => {
      open.classList.toggle("deleted", this.#deleted.has(id));
      remove.textContent = this.#deleted.has(id) ? "Restore" : "Delete";
      remove.ariaLabel = `${remove.textContent} ${title}, ${when}`;
    };
    show();
    return create("li", "row", open, remove);
  }
}
