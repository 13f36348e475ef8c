/**
 * The core, compiled to WebAssembly by `./x wasm`. `host/pages/wasm/src/message.rs` is the other end.
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => number} call
 * @property {() => number} reply
 */

const NO_BYTES = new Uint8Array();

/** The core said no, and is as it was. Any other error from a call leaves the module unusable. */
export class Refusal extends Error {}

export class Module {
  #exports;

  /** @param {WebAssembly.Module} compiled */
  constructor(compiled) {
    const { exports } = new WebAssembly.Instance(compiled);
    this.#exports = /** @type {Exports} */ (/** @type {unknown} */ (exports));
  }

  /**
   * Not by streaming, which needs a media type that many file servers do not send.
   * @param {string} name
   */
  static async compile(name) {
    const response = await fetch(new URL(`${name}.wasm`, import.meta.url));
    if (!response.ok) throw new Error(`${name}.wasm did not load (HTTP ${response.status})`);
    return WebAssembly.compile(await response.arrayBuffer());
  }

  /**
   * @param {string} request
   * @param {unknown} [body]
   * @param {Uint8Array} [bytes]
   * @returns {{value: any, bytes: Uint8Array<ArrayBuffer>}}
   */
  call(request, body, bytes = NO_BYTES) {
    const { memory, reserve, call, reply } = this.#exports;
    const json = JSON.stringify(body === undefined ? request : { [request]: body });
    const head = new TextEncoder().encode(`${json}\n`);
    // Addresses past 2 GiB arrive as negative numbers.
    const address = reserve(head.length + bytes.length) >>> 0;
    if (address === 0) throw new Refusal("this tab does not have the memory for it");
    new Uint8Array(memory.buffer).set(head, address);
    new Uint8Array(memory.buffer).set(bytes, address + head.length);

    const length = call() >>> 0;
    const message = new Uint8Array(memory.buffer, reply() >>> 0, length);
    const end = message.indexOf(0x0a);
    const { Ok, Err } = JSON.parse(new TextDecoder().decode(message.subarray(0, end)));
    if (Err !== undefined) throw new Refusal(Err);
    return { value: Ok, bytes: message.slice(end + 1) };
  }
}

/** A seed for the core's generator. */
export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
