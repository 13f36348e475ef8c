/** Calls a loop again, with a turn between for the events that have come meanwhile. */
export class Alarm {
  #ring;
  #timer = 0;
  #isDue = false;
  /** A timer of 0 ms would wait 4 ms, and leave a third of the processor unused. */
  #channel = new MessageChannel();

  /** @param {() => void} ring */
  constructor(ring) {
    this.#ring = ring;
    this.#channel.port1.onmessage = () => {
      this.#isDue = false;
      ring();
    };
  }

  /** @param {number | null} milliseconds Null for never. */
  set(milliseconds) {
    clearTimeout(this.#timer);
    if (milliseconds === null || this.#isDue) return;
    this.#isDue = milliseconds <= 0;
    if (this.#isDue) this.#channel.port2.postMessage(null);
    else this.#timer = setTimeout(this.#ring, milliseconds);
  }
}
