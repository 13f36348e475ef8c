/** The Library dialog: the built-in patterns, and the fields that this browser has saved. */

import { button, byId, onPress } from "../shell/dom.js";
import { complain, toast } from "../shell/notices.js";
import { game } from "./games.js";
import { dropRequests } from "./pending.js";
import { Shelf } from "./shelf.js";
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
  const shelf = new Shelf((entry) => reopen(entry).catch(complain));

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
  async function reopen({ id, shelf: kind }) {
    dialog.close();
    const record = await saves.read(id);
    if (!record) throw new Error("that field has been deleted in another tab");
    const hasHistory = !kind && (record.content.version || record.content.start);
    if (hasHistory && !adds.checked) {
      await continueFrom(record);
      return toast("This field has its own undo history. What you made before is in the Library.");
    }
    const { bytes } = await world.engine.ask("peek", record);
    return adds.checked ? editor.float(bytes) : world.open(bytes);
  }

  async function browse() {
    /** @type {{value: Builtin[]}} */
    const { value: patterns } = await world.engine.ask("patterns");
    shelf.show(await saves.others().catch(() => []));
    byId("patterns").replaceChildren(...patterns.map(builtin));
    dialog.showModal();
  }

  onPress({ browse: () => browse().catch(complain) });
  dialog.addEventListener("close", () => {
    const deleted = shelf.takeDeleted();
    if (deleted.length === 0) return;
    saves.remove(deleted).catch(complain);
    dropRequests(deleted);
  });
}
