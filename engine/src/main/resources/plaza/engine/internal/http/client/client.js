// A plaza client for browsers and Node.js. It follows docs/protocol.md and shares no code with the Java one, so each checks the
// other. Times are microseconds. Codes and digests are BigInts, since they can be wider than a Number.
import { Reader } from "./bytes.js";
import { encodeCommand, findCommand } from "./commands.js";
import { Connection } from "./connection.js";
import { EventQueue } from "./event-queue.js";
import { ECHO, FRAME, PONG, WELCOME, hello, readWelcome } from "./messages.js";
import { Mirror } from "./mirror.js";
import { Prediction } from "./prediction.js";
import { CLOSE_LOST, CLOSE_NORMAL, ReconnectingSocket } from "./reconnecting-socket.js";
import { ReliableCommands } from "./reliable-commands.js";
import { Sender } from "./sender.js";
/** @import { Catalog, Command, Value } from "./catalog.js" */
/** @import { GameEvent } from "./event-queue.js" */
/** @import { Frame, Welcome } from "./messages.js" */
/** @import { Entity } from "./mirror.js" */
/** @import { Displacement, Motion } from "./prediction.js" */
/** @import { Disconnection, WebSocketClass } from "./reconnecting-socket.js" */

export { Mirror };

/**
 * @typedef {object} ClientOptions
 * @property {string} [name] The player's name, for the world.
 * @property {string} [token] The server's access token.
 * @property {string} [login] A credential for the world to check.
 * @property {number} [playoutDelayMillis] How long a frame waits to be played, which hides jitter. By default two ticks.
 * @property {number} [teleportMetres] A sudden step that is longer is drawn as a jump. By default 4.
 * @property {number} [silenceLimitMillis] After this long with no word from the server, it connects again. By default 15 s.
 * @property {WebSocketClass} [WebSocket] The class to connect with, in place of the global one.
 */
/**
 * What a client tells its listeners, by name.
 * @typedef {object} ClientEvents
 * @property {{ isResumed: boolean }} welcome It has joined or resumed, and has a new catalog and a new mirror.
 * @property {null} join That welcome was to a new session: the first, or one in place of a session that was lost.
 * @property {null} resume That welcome was to the session that it had.
 * @property {Entity} enter
 * @property {Entity} leave
 * @property {GameEvent} event
 * @property {number} missed That many events were given up, just before the next one.
 * @property {Frame["cause"]} rebuild
 * @property {Disconnection} close
 */

/** @type {(keyof ClientEvents)[]} */
const CLIENT_EVENTS = ["welcome", "join", "resume", "enter", "leave", "event", "missed", "rebuild", "close"];
/** A longer gap between updates is a pause, after which the browser needs a moment to hand over the backlog. */
const PAUSE_MICROS = 1e6;
const WAKING_MICROS = 100e3;

const nowMicros = () => Math.round(performance.now() * 1000);

/** @param {Record<string, unknown>} options */
function requireAmounts(options) {
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !(typeof value === "number" && value >= 0)) {
      throw new RangeError(`The option ${name} must be a number of 0 or more, not ${JSON.stringify(value)}.`);
    }
  }
}

/**
 * One session. Call `update()` before drawing each picture: frames and events are played and acknowledged there, so a
 * page that is not drawn is parked by the server.
 */
export class Client extends EventTarget {
  /** @type {"connecting" | "filling" | "verified" | "rebuilding" | "reconnecting" | "closed"} */
  state = "connecting";
  /** @type {Catalog | null} */
  catalog = null;
  /** @type {Mirror | null} */
  mirror = null;
  /** @type {number | null} */
  sessionId = null;
  /** The key of the session's own entity, or -1. */
  avatarKey = -1;
  /** The last frame applied. @internal @type {Frame | null} */
  frame = null;
  /** @type {number | null} */
  rttMicros = null;
  /** How the last connection ended. @type {{ code: number, reason: string } | null} */
  lastClose = null;
  /** `commandsLost` are the reliable commands that were still unconfirmed when a new session replaced theirs. */
  counts = {
    bytes: 0,
    frames: 0,
    keyChecks: 0,
    valueChecks: 0,
    divergences: 0,
    restarts: 0,
    rebuilds: 0,
    events: 0,
    eventsMissed: 0,
    commandsLost: 0,
  };

  #motionOptions;
  #silenceLimitMillis;
  #socket;
  #prediction;
  #resumeToken = "";
  /** That of the last welcome, open or not. @type {Connection | null} */
  #connection = null;
  #events = new EventQueue();
  #reliable = new ReliableCommands();
  #lastUpdate = nowMicros();
  /** @type {number | null} */
  #wokeAt = null;

  /** Starts to connect to a `ws://` or `wss://` URL. @param {string | URL} url @param {ClientOptions} [options] */
  constructor(url, options = {}) {
    super();
    const { name = "", token = "", login = "", WebSocket = globalThis.WebSocket } = options;
    const { playoutDelayMillis, teleportMetres = 4, silenceLimitMillis = 15_000 } = options;
    requireAmounts({ playoutDelayMillis, teleportMetres, silenceLimitMillis });
    this.#motionOptions = { playoutDelayMillis, teleportMetres };
    this.#silenceLimitMillis = silenceLimitMillis;
    this.#prediction = new Prediction(teleportMetres);
    this.#socket = new ReconnectingSocket(url, WebSocket, {
      onOpen: () => this.#socket.send(hello(nowMicros(), [name, token, login, this.#resumeToken])),
      onMessage: (bytes) => this.#guarded(() => this.#receive(bytes)),
      onClose: (close) => this.#disconnected(close),
    });
  }

  /** The session's own entity, if it has one and that is in view. */
  get avatar() {
    return this.mirror?.get(this.avatarKey);
  }

  /** What the server's `/activity` knows this session by. It cannot resume the session, and changes at each welcome. @internal */
  get sessionKey() {
    return this.#resumeToken.slice(0, this.#resumeToken.length / 2);
  }

  /** For how long the server has said nothing, though it was asked. At `silenceLimitMillis` the client connects again. */
  get silentMillis() {
    return this.#socket.silentMillisAt(this.#lastUpdate / 1000);
  }

  /**
   * Calls a listener with the `detail` of each event of that name, and gives a function that stops it.
   * @template {keyof ClientEvents} Name @param {Name} name @param {(detail: ClientEvents[Name]) => void} listener
   */
  on(name, listener) {
    if (!CLIENT_EVENTS.includes(name)) {
      throw new TypeError(
        `A client has no event "${name}", only ${CLIENT_EVENTS.join(", ")}. A world's own all come as "event".`,
      );
    }
    const relay = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener(name, relay);
    return () => this.removeEventListener(name, relay);
  }

  /** Plays the frames and events that are due, and moves each entity's `drawX` and `drawY` to this instant. */
  update() {
    const now = nowMicros();
    if (now - this.#lastUpdate > PAUSE_MICROS) {
      this.#wokeAt = now;
      // A paused client sends no pings, so the server has owed it no word.
      this.#socket.resetSilence();
    }
    this.#lastUpdate = now;
    if (this.silentMillis > this.#silenceLimitMillis) this.#socket.abandon("nothing was heard from the server");
    if (this.#wokeAt !== null && now - this.#wokeAt < WAKING_MICROS) return;
    const hasJustWoken = this.#wokeAt !== null;
    this.#wokeAt = null;
    if (this.#connection?.isOpen) this.#connection.advance(now, hasJustWoken);
  }

  /**
   * Sends a command: `send("shoot", { angle })`, or one from the catalog followed by a value for each argument. False if
   * there is no connection, but a reliable command waits for a resume, unless 256 wait already. Throws for a mistake.
   * @param {string | Command} command @param {[Record<string, Value>] | Value[]} values
   */
  send(command, ...values) {
    if (!this.catalog || this.state === "closed") return false;
    const sent = encodeCommand(this.catalog, command, values);
    const sender = this.#connection?.isOpen ? this.#connection.sender : null;
    const now = nowMicros();
    const id = sent.isReliable ? this.#reliable.add(sent.bytes) : sender?.sendCommand(sent.bytes);
    if (!id) return false;
    if (sent.isReliable) sender?.sendReliable(now);
    this.#prediction.onSent(sent, id, now);
    return true;
  }

  /**
   * Predicts a command that stays in force until the next held one, such as "run this way" and "stop". The avatar's
   * `drawX` and `drawY` then answer it at once, and are corrected smoothly where the server disagrees.
   * @param {string} command @param {Motion} motion
   */
  predictHeld(command, motion) {
    if (this.catalog) findCommand(this.catalog, command);
    this.#prediction.heldByName.set(command, motion);
  }

  /** Predicts a command that moves the avatar once, such as a step. @param {string} command @param {Displacement} rule */
  predictOnce(command, rule) {
    if (this.catalog) findCommand(this.catalog, command);
    this.#prediction.onceByName.set(command, rule);
  }

  /** Ends the session for good. */
  close(reason = "") {
    if (this.state === "closed") return;
    this.#socket.close();
    this.#events.discardWaiting();
    this.#disconnected({ code: CLOSE_NORMAL, reason, willReconnect: false });
  }

  /** @param {Disconnection} close */
  #disconnected({ code, reason, willReconnect }) {
    this.#connection?.end();
    if (this.state === "closed") return;
    // A try that fails says less than the close that led to it.
    if (code === CLOSE_LOST && this.state === "reconnecting") return;
    this.lastClose = { code, reason };
    this.state = willReconnect ? "reconnecting" : "closed";
    this.#tell("close", { code, reason, willReconnect });
  }

  /** A listener may call `send` and `close`. @template {keyof ClientEvents} Name @param {Name} name @param {ClientEvents[Name]} detail */
  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** Ends the session if what the server sent is malformed. @param {() => void} decode */
  #guarded(decode) {
    try {
      decode();
    } catch (error) {
      this.close(`the server cannot be understood: ${/** @type {Error} */ (error).message}`);
    }
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    const arrival = nowMicros();
    const input = new Reader(bytes);
    const type = input.u8();
    const flags = input.u8();
    this.counts.bytes += bytes.length;
    if (![WELCOME, FRAME, PONG].includes(type)) throw new RangeError(`a message is of type ${type}`);
    if (flags & ECHO) {
      const [held, sent] = [input.number(32), input.varint(), input.varint()];
      this.rttMicros = Math.max(0, arrival - sent - held);
    }
    if (type === WELCOME) this.#welcome(readWelcome(flags, input));
    if (type !== FRAME) return;
    if (!this.#connection?.isOpen) throw new RangeError("a frame came before the welcome");
    const { status } = this.#connection.takeFrame(flags, input, arrival);
    if (status) this.#reliable.confirm(status.lastReliableCommand, arrival);
  }

  /** @param {Welcome} welcome */
  #welcome({ isResumed, sessionId, resumeToken, avatarKey, catalog }) {
    this.#connection?.emptyMirror();
    if (this.state === "closed") return;
    if (!isResumed) {
      this.counts.commandsLost += this.#reliable.size;
      this.#events = new EventQueue();
      this.#reliable = new ReliableCommands();
    }
    const sender = new Sender((message) => this.#socket.send(message), catalog, this.#events, this.#reliable);
    const session = {
      status: this,
      events: this.#events,
      prediction: this.#prediction,
      tell: this.#tell.bind(this),
      guarded: this.#guarded.bind(this),
    };
    this.#connection = new Connection(catalog, sender, session, this.#motionOptions);
    this.#resumeToken = resumeToken;
    this.#socket.resetBackoff();
    this.#prediction.onWelcome(isResumed);
    Object.assign(this, { state: "filling", catalog, mirror: this.#connection.mirror, sessionId, avatarKey });
    sender.resendReliable(nowMicros());
    this.#tell("welcome", { isResumed });
    this.#tell(isResumed ? "resume" : "join", null);
  }
}
