/**
 * A socket.io client (protocol 5 over Engine.IO 4) for one namespace, by WebSocket only.
 * It reconnects by itself and buffers nothing: what to send again is its owner's business.
 */

/** A packet starts with Engine.IO's type, and a message (4) goes on with socket.io's. */
const OPEN = "0";
const CLOSE = "1";
const PING = "2";
const PONG = "3";
const CONNECT = "40";
const DISCONNECT = "41";
const EVENT = "42";
const ACK = "43";
const CONNECT_ERROR = "44";

/** Type, namespace, acknowledgement id, JSON. */
const PACKET = /^(4\d|\d)(?:\/[^,]*,?)?(\d*)(.*)$/s;

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** How long the host may be silent when it owes an answer, before the connection counts as dead. */
const ANSWER_MS = 15_000;
/** How long it may owe one before it counts as slow. */
const SLOW_MS = 1500;
/** How long it may be silent, owing nothing, before the connection counts as idle. */
const IDLE_MS = 3000;

/** The host's answer to an event that it did not carry out. */
export class Refusal extends Error {
  /**
   * @param {string} code One of the protocol's, or `disconnected` when no answer came.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const disconnected = () => new Refusal("disconnected", "the host cannot be reached");

/**
 * Whether the host answers over HTTP. Firefox delays a WebSocket by up to a minute once others to
 * the same host have failed, which is longer than a seat is kept. So none is tried in vain.
 */
async function hostAnswers() {
  try {
    const signal = AbortSignal.timeout(ANSWER_MS);
    const response = await fetch("healthz", { cache: "no-store", signal });
    // A host whose store is down takes sockets all the same. Any other 5xx is a proxy's, or a stop.
    return response.status < 500 || (await response.text()).startsWith("the store");
  } catch {
    return false;
  }
}

/**
 * @typedef {object} Listener
 * @property {() => void} connected
 * @property {() => void} disconnected Also called for each attempt that fails.
 * @property {(isSlow: boolean) => void} [slow] An answer is overdue, or is so no longer.
 * @property {() => void} [idle] Nothing has come for a while. To ask something is to learn why.
 * @property {Record<string, (body: any) => void>} events
 */

export class Socket {
  #namespace;
  #listener;
  /** @type {WebSocket | null} */
  #webSocket = null;
  #connected = false;
  #closed = false;
  #isSlow = false;
  #retryMs = FIRST_RETRY_MS;
  #heartbeatMs = ANSWER_MS;
  /** Runs out when the host has been silent too long or, with no WebSocket, when it is time to retry. */
  #timer = 0;
  /** Runs out when the connection turns slow or idle. */
  #watch = 0;
  #nextId = 0;
  /** @type {Map<number, {resolve: (answer: any) => void, reject: (refusal: Refusal) => void}>} */
  #asked = new Map();

  /**
   * @param {string} namespace
   * @param {Listener} listener
   */
  constructor(namespace, listener) {
    this.#namespace = namespace;
    this.#listener = listener;
    addEventListener("offline", () => this.#drop());
    addEventListener("online", () => this.#reconnect());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      if (this.#connected) listener.idle?.();
      else this.#reconnect();
    });
    this.open();
  }

  /**
   * Sends an event and gives its acknowledgement, or fails with a `Refusal`.
   * @param {string} event
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  ask(event, body = {}) {
    if (!this.#connected) return Promise.reject(disconnected());
    const id = this.#nextId++;
    this.#webSocket?.send(`${EVENT}${this.#namespace},${id}${JSON.stringify([event, body])}`);
    return new Promise((resolve, reject) => {
      this.#asked.set(id, { resolve, reject });
      if (this.#asked.size === 1) this.#startWaiting();
    });
  }

  /** Connects, and keeps reconnecting until `close`. */
  open() {
    this.#closed = false;
    if (this.#webSocket) return;
    // Relative to the page, so that a proxy's sub-path is kept.
    const url = new URL("socket.io/?EIO=4&transport=websocket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#webSocket = new WebSocket(url);
    this.#webSocket.onmessage = ({ data }) => this.#receive(data);
    this.#webSocket.onclose = () => this.#drop();
    this.#startWaiting();
  }

  /** Disconnects, after what has been sent. */
  close() {
    this.#closed = true;
    this.#drop();
  }

  async #reconnect() {
    const isWanted = () => !this.#webSocket && !this.#closed;
    if (!isWanted()) return;
    const answers = await hostAnswers();
    if (!isWanted()) return;
    if (answers) this.open();
    else this.#retryLater();
  }

  #drop() {
    if (!this.#webSocket) return;
    this.#webSocket.onmessage = this.#webSocket.onclose = null;
    this.#webSocket.close();
    this.#webSocket = null;
    this.#connected = false;
    for (const { reject } of this.#asked.values()) reject(disconnected());
    this.#asked.clear();
    clearTimeout(this.#timer);
    clearTimeout(this.#watch);
    if (!this.#closed) this.#retryLater();
    this.#setSlow(false);
  }

  #retryLater() {
    clearTimeout(this.#timer);
    // The jitter keeps a crowd from returning to a restarted host all at once.
    this.#timer = setTimeout(() => this.#reconnect(), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    this.#listener.disconnected();
  }

  /** Times the silence that begins now. */
  #startWaiting() {
    const isOwed = !this.#connected || this.#asked.size > 0;
    clearTimeout(this.#timer);
    clearTimeout(this.#watch);
    this.#timer = setTimeout(() => this.#drop(), isOwed ? ANSWER_MS : this.#heartbeatMs);
    this.#watch = isOwed
      ? setTimeout(() => this.#setSlow(true), SLOW_MS)
      : setTimeout(() => this.#listener.idle?.(), IDLE_MS);
  }

  /** @param {boolean} isSlow */
  #setSlow(isSlow) {
    if (isSlow !== this.#isSlow) this.#listener.slow?.((this.#isSlow = isSlow));
  }

  /** @param {string} data */
  #receive(data) {
    const [, type, id, json] = PACKET.exec(data) ?? [];
    this.#handle(type, Number(id), json ? JSON.parse(json) : undefined);
    if (!this.#webSocket) return;
    if (type === ACK || type === CONNECT) this.#setSlow(false);
    this.#startWaiting();
  }

  /**
   * @param {string} type
   * @param {number} id
   * @param {any} payload
   */
  #handle(type, id, payload) {
    switch (type) {
      case OPEN:
        this.#heartbeatMs = payload.pingInterval + payload.pingTimeout;
        this.#webSocket?.send(`${CONNECT}${this.#namespace},`);
        break;
      case PING:
        this.#webSocket?.send(PONG);
        break;
      case CONNECT:
        this.#connected = true;
        this.#retryMs = FIRST_RETRY_MS;
        this.#listener.connected();
        break;
      case EVENT:
        this.#listener.events[payload[0]]?.(payload[1]);
        break;
      case ACK: {
        const [answer] = payload;
        const asker = this.#asked.get(id);
        this.#asked.delete(id);
        if (answer?.error) asker?.reject(new Refusal(answer.error.code, answer.error.message));
        else asker?.resolve(answer);
        break;
      }
      case CLOSE:
      case DISCONNECT:
      case CONNECT_ERROR:
        this.#drop();
    }
  }
}
