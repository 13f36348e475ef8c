/** The system's clipboard. */

/**
 * Call it in answer to a click or a key.
 * @param {string | Promise<string>} text
 */
export async function copyText(text) {
  if (navigator.clipboard) {
    // Safari needs the write to begin before the text is known.
    const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  }
  // A page on a home network is not a secure context, and has only the old way.
  const ready = await text;
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", ready);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!isCopied) throw new Error("the browser does not allow copying");
}
