/** The Share dialog: a link, and downloads. */

import { isLoopback } from "../shell/address.js";
import { byId, create, onPress, setText } from "../shell/dom.js";
import { sentence } from "../shell/notices.js";
import { copyText } from "./clipboard.js";
import { name } from "./games.js";
import { linkTo, MAX_LINK_LENGTH } from "./link.js";

/** @param {import("./world.js").World} world */
export function offerExports(world) {
  const dialog = byId("sharer", HTMLDialogElement);
  const link = byId("link", HTMLInputElement);
  const anchor = create("a", "");

  /** @param {Error} error */
  const explain = (error) => setText("sharer-error", sentence(error));

  /**
   * @param {Blob | null} blob
   * @param {string} extension
   */
  function download(blob, extension) {
    if (!blob) throw new Error("the browser could not make the picture");
    const title = world.description?.name.replace(/\.(rle|mc|cells|lif)$/i, "") ?? "";
    const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [name];
    URL.revokeObjectURL(anchor.href);
    anchor.href = URL.createObjectURL(blob);
    anchor.download = `${words.join("-").slice(0, 60)}-tick-${world.status?.tick}.${extension}`;
    anchor.click();
    dialog.close();
  }

  /** @param {string} format */
  async function downloadFile(format) {
    const { bytes } = await world.engine.ask("save", format);
    download(new Blob([bytes], { type: "application/x-life" }), format);
  }

  async function share() {
    link.value = "";
    setText("sharer-error", "");
    setText("copy-link", "Copy");
    dialog.showModal();
    const { value: tick, bytes } = await world.engine.ask("saveCompactly");
    const hint = world.status?.can.reset
      ? " To share the start of the run, press Reset first."
      : "";
    setText("link-tick", `It opens at tick ${BigInt(tick).toLocaleString()}.${hint}`);
    link.value = (await linkTo(bytes)) ?? "";
    byId("copy-link").ariaDisabled = String(!link.value);
    if (link.value) return;
    const limit = MAX_LINK_LENGTH.toLocaleString();
    throw new Error(`a link holds up to ${limit} characters: send this pattern as a file`);
  }

  byId("loopback").hidden = !isLoopback;
  link.addEventListener("focus", () => link.select());
  onPress({
    share: () => share().catch(explain),
    "copy-link": () => copyText(link.value).then(() => setText("copy-link", "Copied"), explain),
    "download-rle": () => downloadFile("rle").catch(explain),
    "download-mc": () => downloadFile("mc").catch(explain),
    "download-png": () =>
      world.stage
        .photograph()
        .then((blob) => download(blob, "png"))
        .catch(explain),
  });
}
