/** The Library dialog: the built-in patterns, and the fields that this browser has saved. */

import { button, byId, create, onPress } from "../shell/dom.js";
import { complain, toast } from "../shell/notices.js";
import { whenSaved } from "../shell/saves.js";
import { game } from "./games.js";
import { dropRequests, recordsWithRequests } from "./pending.js";
import { thumbnail } from "./thumbnail.js";
import { cubes, squares } from "./views.js";

/** @typedef {{name: string, cells: import("./views.js").Cell[], file: string}} Builtin */

/**
 * @param {import("./world.js").World} world
 * @param {import("./editor.js").Editor} editor
 * @param {import("./keep.js").Keeper} keeper
 */
export function offerLibrary(world, editor, { saves, continueFrom }) {
  const dialog = byId("library", HTMLDialogElement);
  const adds = byId("adds", HTMLInputElement);
  /** @type {Set<string>} Saved fields go when the dialog closes, so a slip can be taken back. */
  const deleted = new Set();

  /** @param {Builtin} pattern */
  function builtin({ name, cells, file }) {
    const card = button(name, () => {
      dialog.close();
      if (adds.checked) editor.float(new TextEncoder().encode(file)).catch(complain);
      else world.replace("pattern", name);
    });
    card.prepend(thumbnail(cells, game.lattice === "triangle" ? cubes : squares));
    return card;
  }

  /** @param {import("../shell/saves.js").Entry} entry */
  async function reopen({ id, shelf }) {
    deleted.delete(id);
    dialog.close();
    const record = await saves.read(id);
    if (!record) throw new Error("that field has been deleted in another tab");
    const hasHistory = !shelf && (record.content.version || record.content.start);
    if (hasHistory && !adds.checked) {
      await continueFrom(record);
      return toast("This field has its own undo history. What you made before is in the Library.");
    }
    const { bytes } = await world.engine.ask("peek", record);
    return adds.checked ? editor.float(bytes) : world.open(bytes);
  }

  /** @param {import("../shell/saves.js").Entry} entry */
  function savedField(entry) {
    const { id, title } = entry;
    const when = whenSaved(entry);
    const open = button(title, () => reopen(entry).catch(complain));
    open.append(create("small", "", when));
    const toggle = () => {
      if (!deleted.delete(id)) deleted.add(id);
      show();
    };
    const remove = button("", toggle, "quiet");
    const show = () => {
      open.classList.toggle("deleted", deleted.has(id));
      remove.textContent = deleted.has(id) ? "Restore" : "Delete";
      remove.ariaLabel = `${remove.textContent} ${title}, ${when}`;
    };
    show();
    return create("li", "row", open, remove);
  }

  async function browse() {
    /** @type {{value: Builtin[]}} */
    const { value: patterns } = await world.engine.ask("patterns");
    const entries = await saves.others(recordsWithRequests()).catch(() => []);
    byId("patterns").replaceChildren(...patterns.map(builtin));
    byId("saved").hidden = entries.length === 0;
    byId("saved-list").replaceChildren(...entries.map(savedField));
    dialog.showModal();
  }

  onPress({ browse: () => browse().catch(complain) });
  dialog.addEventListener("close", () => {
    if (deleted.size > 0) saves.remove([...deleted]).catch(complain);
    deleted.forEach(dropRequests);
    deleted.clear();
  });
}
