/** Patterns on their way in: built-in ones, files, text, drops, and fields saved by other tabs. */

import { button, byId, create, isTyping, onPress, setText } from "../shell/dom.js";
import { complain, sentence, toast } from "../shell/notices.js";
import { game } from "./games.js";
import { unpack } from "./gzip.js";
import { thumbnail } from "./thumbnail.js";

/** @param {DataTransfer | null} data */
const blobOf = (data) => data?.files[0] ?? new Blob([data?.getData("text/plain") ?? ""]);

/**
 * @param {import("./world.js").World} world
 * @param {import("./editor.js").Editor} editor
 * @param {import("../shell/shelf.js").Shelf<import("./engine.js").Snapshot>} shelf
 */
export function offerPatterns(world, editor, shelf) {
  const dialog = byId("opener", HTMLDialogElement);
  const library = byId("library", HTMLDialogElement);
  const text = byId("pattern-text", HTMLTextAreaElement);
  const picker = byId("file", HTMLInputElement);
  const hint = byId("drop-hint");

  /**
   * @param {Blob} blob
   * @param {boolean} [floats] Whether it is added to the field, instead of replacing it.
   */
  async function take(blob, floats = false) {
    try {
      const file = await unpack(blob);
      if (floats) await editor.float(file);
      else await world.open(file, blob instanceof File ? blob.name : "");
      dialog.close();
      if (floats) world.stage.canvas.focus({ preventScroll: true });
    } catch (cause) {
      const message = `Cannot open that. ${sentence(/** @type {Error} */ (cause))}`;
      if (dialog.open) setText("opener-error", message);
      else toast(message);
    }
  }

  function showDialog() {
    setText("opener-error", "");
    dialog.showModal();
    text.select();
  }

  /** @param {import("../shell/shelf.js").Entry} entry */
  function savedField({ id, title, savedAt }) {
    const when = new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const open = button(title, () => {
      library.close();
      shelf.read(id).then((kept) => kept && take(new Blob([kept.world.slice()])), complain);
    });
    open.append(create("small", "", when));
    const remove = button("Delete", () => shelf.remove([id]).then(listSaved, complain), "quiet");
    remove.ariaLabel = `Delete ${title}, ${when}`;
    return create("li", "row", open, remove);
  }

  async function listSaved() {
    const entries = await shelf.others().catch(() => []);
    byId("saved").hidden = entries.length === 0;
    byId("saved-list").replaceChildren(...entries.map(savedField));
  }

  async function showLibrary() {
    /** @type {{value: {name: string, cells: import("./views.js").Cell[]}[]}} */
    const { value: patterns } = await world.engine.ask("patterns");
    const cards = patterns.map(({ name, cells }) => {
      const card = button(name, () => {
        library.close();
        world.replace("pattern", name);
      });
      card.prepend(thumbnail(cells, game.lattice));
      return card;
    });
    byId("patterns").replaceChildren(...cards);
    await listSaved();
    library.showModal();
  }

  onPress({
    browse: showLibrary,
    open: showDialog,
    paste: () => (editor.copied ? take(new Blob([editor.copied]), true) : showDialog()),
    "open-text": () => take(new Blob([text.value])),
    "add-text": () => take(new Blob([text.value]), true),
    "choose-file": () => picker.click(),
  });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) take(picker.files[0]);
    // Or choosing the same file again would be no change.
    picker.value = "";
  });

  document.addEventListener("paste", (event) => {
    if (isTyping(event) && !(event.target instanceof HTMLSelectElement)) return;
    // With nothing of the player's on the field, a pattern from elsewhere simply opens.
    const isBlank = world.status?.soup || world.status?.population === "0";
    const pasted = event.clipboardData?.getData("text/plain").replaceAll("\r", "");
    take(blobOf(event.clipboardData), !isBlank || pasted === editor.copied);
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hint.hidden = false;
  });
  addEventListener("dragleave", () => (hint.hidden = true));
  addEventListener("drop", (event) => {
    event.preventDefault();
    hint.hidden = true;
    take(blobOf(event.dataTransfer));
  });
}
