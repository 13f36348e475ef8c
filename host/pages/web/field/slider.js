import { byId } from "../shell/dom.js";

/** A range input over a list of values, which shows and speaks the one that it is on. */
export class Slider {
  #input;
  #values;
  #describe;

  /**
   * @param {string} id
   * @param {number[]} values
   * @param {number} initial
   * @param {(value: number) => string} describe
   * @param {(value: number) => void} [onChange]
   */
  constructor(id, values, initial, describe, onChange) {
    this.#input = byId(id, HTMLInputElement);
    this.#values = values;
    this.#describe = describe;
    this.#input.max = String(values.length - 1);
    this.#input.addEventListener("input", () => {
      this.#label();
      onChange?.(this.value);
    });
    this.show(initial);
  }

  /** @param {number} wanted The slider moves to the first value that is as large. */
  show(wanted) {
    if (this.#input.ariaValueText && wanted === this.value) return;
    this.#input.valueAsNumber = this.#values.findIndex((value) => value >= wanted);
    this.#label();
  }

  get value() {
    return this.#values[this.#input.valueAsNumber];
  }

  #label() {
    const input = this.#input;
    input.ariaValueText = this.#describe(this.value);
    input.previousElementSibling?.replaceChildren(input.ariaValueText);
    input.style.setProperty("--filled", `${(100 * input.valueAsNumber) / Number(input.max)}%`);
  }
}
