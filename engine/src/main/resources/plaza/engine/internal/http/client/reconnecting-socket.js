// The way to a server: one WebSocket after another, until a close that is final.

/** @typedef {new (url: string | URL) => object} WebSocketClass The standard class, or one that works as it does. */
/** @typedef {{ code: number, reason: string, willReconnect: boolean }} Disconnection */
/** @typedef {{ onOpen(): void, onMessage(bytes: Uint8Array): void, onClose(close: Disconnection): void }} SocketListener */

export const CLOSE_NORMAL = 1000;
/** A close that gave no code, as a proxy's may, counts as a lost connection. */
const CLOSE_NO_CODE = 1005;
export const CLOSE_LOST = 1006;
const CLOSE_SILENT = 4001;
const RECONNECT_CODES = [1001, CLOSE_LOST, 1011, 1013, CLOSE_SILENT, 4002];
const SOCKET_OPEN = 1;

export class ReconnectingSocket {
  /** When the server was last heard, or the wait for it began. */
  #heardMillis = 0;
  /** Null while it waits to connect again, and once it is closed. @type {WebSocket | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #failures = 0;
  #url;
  #WebSocket;
  #listener;

  /** @param {string | URL} url @param {WebSocketClass | undefined} WebSocket @param {SocketListener} listener */
  constructor(url, WebSocket, listener) {
    if (/^(tcp|udp):/i.test(String(url))) {
      throw new TypeError(`This client speaks only WebSocket. Begin ${url} with ws:// instead, and keep the port.`);
    }
    if (!WebSocket) {
      throw new TypeError(
        "There is no global WebSocket here. Use Node.js 22 or later, or install the package ws and give its class: new Client(url, { WebSocket }).",
      );
    }
    this.#url = url;
    this.#WebSocket = WebSocket;
    this.#listener = listener;
    this.#connect();
  }

  /** @param {number} nowMillis */
  silentMillisAt(nowMillis) {
    return this.#socket ? Math.max(0, nowMillis - this.#heardMillis) : 0;
  }

  resetSilence() {
    this.#heardMillis = performance.now();
  }

  resetBackoff() {
    this.#failures = 0;
  }

  /** Does nothing unless it is connected. @param {number[]} message */
  send(message) {
    if (this.#socket?.readyState === SOCKET_OPEN) this.#socket.send(Uint8Array.from(message));
  }

  /** Treats the connection as lost. The server, if it hears of it, keeps the session for a resume. @param {string} reason */
  abandon(reason) {
    this.#detach()?.close(CLOSE_SILENT);
    this.#ended(CLOSE_LOST, reason);
  }

  /** The listener hears no more. */
  close() {
    clearTimeout(this.#retry);
    this.#detach()?.close(CLOSE_NORMAL);
  }

  #connect() {
    const socket = /** @type {WebSocket} */ (new this.#WebSocket(this.#url));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#listener.onOpen();
    socket.onmessage = ({ data }) => {
      this.resetSilence();
      this.#listener.onMessage(new Uint8Array(data));
    };
    socket.onclose = ({ code, reason }) => this.#ended(code === CLOSE_NO_CODE ? CLOSE_LOST : code, reason);
    // Some releases of Node.js follow a failure to connect with no close. Only outside a browser is there a message.
    socket.onerror = (error) => this.abandon(/** @type {ErrorEvent} */ (error).message ?? "");
    this.#socket = socket;
    this.resetSilence();
  }

  /** A browser takes a minute to close a socket on a dead link, so nothing waits for that. */
  #detach() {
    const socket = this.#socket;
    this.#socket = null;
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      // The package ws throws an error that nobody listens for.
      socket.onerror = () => {};
    }
    return socket;
  }

  /** @param {number} code @param {string} reason */
  #ended(code, reason) {
    this.#detach();
    const willReconnect = RECONNECT_CODES.includes(code);
    if (willReconnect) {
      const backoffMillis = Math.min(10_000, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
      this.#retry = setTimeout(() => this.#connect(), backoffMillis);
    }
    this.#listener.onClose({ code, reason, willReconnect });
  }
}
