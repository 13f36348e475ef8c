/** The room's chat. */

import { byId, create, isShortcut } from "../shell/dom.js";
import { complain, toast } from "../shell/notices.js";
import { forget, recallText, remember } from "../shell/storage.js";
import { tint } from "./players.js";

const MAX_CHARACTERS = 500;
const COUNT_FROM = 450;
const LINES_KEPT = 200;
const GLIMPSE_MS = 5000;
/** A glimpse outlasts a tap by this, so that a second tap does not fall on the link beneath. */
const DOUBLE_TAP_MS = 500;
/** The `keyCode` of a key that an input method has taken. Safari sets no `isComposing` on the last. */
const IME_KEY = 229;

/** @typedef {import("./protocol.js").Line} Line */

/** @param {Line} line */
const paragraph = ({ player, name, text }) =>
  create("p", "", tint(create("bdi", "", name), player), " ", create("bdi", "", text));

/**
 * Keeps messages that were not delivered, and any that is half typed, for this tab's next room.
 * @param {string[]} texts
 */
export function keepDraft(texts) {
  const draft = [...texts, byId("message", HTMLInputElement).value].join(" ").trim();
  if (draft) remember("draft", draft, "sessionStorage");
}

export class Chat {
  #log = byId("lines");
  #field = byId("message", HTMLInputElement);
  #unread = byId("unread");
  #glimpseTimer = 0;
  /** Whether the log keeps to its newest line. Only scrolling up ends that. */
  #isFollowing = true;
  #scrollTop = 0;

  /** @param {(text: string) => Promise<void>} say */
  constructor(say) {
    this.#setDraft(recallText("draft", "sessionStorage") ?? "");
    forget("draft", "sessionStorage");
    this.#field.addEventListener("input", () => this.#count());
    byId("chat").addEventListener("keydown", (event) => this.#keepKey(event));
    // The focus stays in the field, and so a phone's keyboard stays up.
    byId("send").addEventListener("mousedown", (event) => event.preventDefault());
    byId("chat").addEventListener("click", ({ target }) => {
      // The log keeps the focus, to be scrolled or copied from.
      if (target instanceof Element && !target.closest("#lines, #unread")) this.#field.focus();
    });
    this.#unread.addEventListener("click", () => {
      this.#log.focus();
      this.#follow();
    });
    byId("glimpse").addEventListener("click", () => {
      byId("chat").scrollIntoView({ block: "end" });
      this.#follow();
      this.#endGlimpse(DOUBLE_TAP_MS);
    });
    this.#log.addEventListener("scroll", () => this.#noteScroll());
    // The log shrinks when the roster above it grows, or a keyboard opens.
    new ResizeObserver(() => this.#isFollowing && this.#follow()).observe(this.#log);
    byId("chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#field.focus();
      const text = this.#field.value;
      if (text.trim() === "") return;
      if (this.#count() > MAX_CHARACTERS) {
        toast(`A message can have up to ${MAX_CHARACTERS} characters.`);
        return;
      }
      this.#setDraft("");
      this.#follow();
      say(text).catch((refusal) => {
        complain(refusal);
        this.#setDraft([text, this.#field.value].join(" ").trim());
      });
    });
  }

  /** @param {Line[]} history */
  replace(history) {
    const lines = history.map(paragraph);
    const shown = [...this.#log.children].slice(-lines.length);
    // Rejoining mostly brings the same lines, which a screen reader should not read out again.
    if (lines.every((line, index) => line.isEqualNode(shown[index] ?? null))) return;
    this.#log.replaceChildren(...lines);
    this.#follow();
  }

  /** @param {Line} line */
  add(line) {
    const log = this.#log;
    this.#noteScroll();
    log.append(paragraph(line));
    while (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
    if (this.#isFollowing) this.#follow();
    else this.#unread.hidden = false;
    if (log.getBoundingClientRect().bottom > innerHeight) this.#glimpse(line);
  }

  /** @param {number} lines How many the host could not pass on. */
  addGap(lines) {
    const count = lines === 1 ? "1 message was" : `${lines.toLocaleString()} messages were`;
    this.#log.append(create("p", "note", `${count} missed here.`));
  }

  #follow() {
    this.#log.scrollTop = this.#log.scrollHeight;
    this.#scrollTop = this.#log.scrollTop;
    this.#isFollowing = this.#unread.hidden = true;
  }

  #noteScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.#log;
    if (scrollHeight - scrollTop - clientHeight < 4) this.#isFollowing = this.#unread.hidden = true;
    else if (scrollTop < this.#scrollTop) this.#isFollowing = false;
    this.#scrollTop = scrollTop;
  }

  /**
   * Letters go to the field from anywhere in the chat, until Escape hands them back to the game.
   * @param {KeyboardEvent} event
   */
  #keepKey(event) {
    if (event.isComposing || event.keyCode === IME_KEY || isShortcut(event)) return;
    if (event.key === "Escape") /** @type {HTMLElement} */ (event.target).blur();
    else if (/^\S$/u.test(event.key)) this.#field.focus();
  }

  /**
   * Shows a line for a moment to someone whose chat is below the screen, as it is on a phone.
   * @param {Line} line
   */
  #glimpse(line) {
    const glimpse = byId("glimpse");
    glimpse.replaceChildren(paragraph(line));
    glimpse.hidden = false;
    this.#endGlimpse(GLIMPSE_MS);
  }

  /** @param {number} afterMs */
  #endGlimpse(afterMs) {
    clearTimeout(this.#glimpseTimer);
    this.#glimpseTimer = setTimeout(() => (byId("glimpse").hidden = true), afterMs);
  }

  /** @param {string} text */
  #setDraft(text) {
    this.#field.value = text;
    this.#count();
  }

  /** Counts code points, as the host does; `maxlength` would count an emoji twice. */
  #count() {
    const { length } = [...this.#field.value];
    const counter = byId("chat-length");
    counter.hidden = length < COUNT_FROM;
    counter.textContent = `${length}/${MAX_CHARACTERS}`;
    counter.classList.toggle("over", length > MAX_CHARACTERS);
    return length;
  }
}
