/** Patterns on their way in: files, text, pastes and drops. */

import { byId, isTyping, onPress, setText } from "../shell/dom.js";
import { sentence, toast } from "../shell/notices.js";
import { unpack } from "./gzip.js";

/** @param {DataTransfer | null} data */
const blobOf = (data) => data?.files[0] ?? new Blob([data?.getData("text/plain") ?? ""]);

/**
 * @param {import("./world.js").World} world
 * @param {import("./editor.js").Editor} editor
 */
export function offerPatterns(world, editor) {
  const dialog = byId("opener", HTMLDialogElement);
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
      else await world.open(file, blob instanceof File ? blob.name : null);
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

  /** The last copy that was made here before the player went elsewhere, and may have copied there. */
  let overtaken = "";
  addEventListener("blur", () => (overtaken = editor.copied));

  async function paste() {
    const shared = await navigator.clipboard?.readText?.().catch(() => "");
    const pasted = shared || (editor.copied !== overtaken && editor.copied);
    if (pasted) return take(new Blob([pasted]), true);
    // The browser does not give the clipboard away, so the player pastes into the dialog.
    text.value = editor.copied;
    return showDialog();
  }

  onPress({
    open: showDialog,
    paste,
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
