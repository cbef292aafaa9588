// A plaza client for browsers. It follows docs/protocol.md and shares no code with the Java one, so each checks the
// other. Times are microseconds. Codes and digests are BigInts, since they can be wider than a Number.
import { Reader } from "./bytes.js";
import { encodeCommand } from "./commands.js";
import { EMPTY_DIGEST } from "./digest.js";
import { EventQueue } from "./event-queue.js";
import { ECHO, FRAME, FULL, PARKED, PONG, WELCOME, hello, readFrame, readWelcome } from "./messages.js";
import { Mirror } from "./mirror.js";
import { Playout } from "./playout.js";
import { ReliableCommands } from "./reliable-commands.js";
import { Sender } from "./sender.js";
/** @import { Catalog, Command, Value } from "./catalog.js" */
/** @import { GameEvent } from "./event-queue.js" */
/** @import { Frame, Welcome } from "./messages.js" */
/** @import { Entity } from "./mirror.js" */

export { Mirror };

/**
 * What a client tells its listeners, by name.
 * @typedef {object} ClientEvents
 * @property {{ isResumed: boolean }} welcome It has joined or resumed, and has a new catalog and a new mirror.
 * @property {null} resume That welcome was to the session that it had.
 * @property {Entity} enter
 * @property {Entity} leave
 * @property {GameEvent} event
 * @property {number} missed That many events were given up, just before the next one.
 * @property {Frame["cause"]} rebuild
 * @property {{ code: number, reason: string, willReconnect: boolean }} close
 */
/** @typedef {{ catalog: Catalog, mirror: Mirror, playout: Playout, sender: Sender, lastArrived?: Frame, epoch: number, isDropped: boolean }} Connection */

/** @type {(keyof ClientEvents)[]} */
const CLIENT_EVENTS = ["welcome", "resume", "enter", "leave", "event", "missed", "rebuild", "close"];
const NORMAL = 1000;
const LOST = 1006;
const SILENT = 4001;
const RECONNECT_CODES = [1001, LOST, 1011, 1013, SILENT, 4002];
/** A longer gap between updates is a pause, after which the browser needs a moment to hand over the backlog. */
const PAUSE_MICROS = 1e6;
const WAKING_MICROS = 100e3;

const nowMicros = () => Math.round(performance.now() * 1000);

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
  /** The last frame applied. @type {Frame | null} */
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

  #url;
  #credentials;
  #silenceLimitMillis;
  /** Null while it waits to connect again, and once it is closed. @type {WebSocket | null} */
  #socket = null;
  /** When the server was last heard, or the wait for it began. */
  #heardAt = nowMicros();
  #resumeToken = "";
  #failures = 0;
  /** From a welcome until its socket closes. @type {Connection | null} */
  #connection = null;
  #events = new EventQueue();
  #reliable = new ReliableCommands();
  #lastUpdate = nowMicros();
  /** @type {number | null} */
  #wokeAt = null;

  /** @param {string | URL} url @param {{ name?: string, token?: string, login?: string, silenceLimitMillis?: number }} [options] */
  constructor(url, { name = "", token = "", login = "", silenceLimitMillis = 15_000 } = {}) {
    super();
    this.#url = url;
    this.#credentials = [name, token, login];
    this.#silenceLimitMillis = silenceLimitMillis;
    this.#connect();
  }

  /** For how long the server has said nothing, though it was asked. At `silenceLimitMillis` the client connects again. */
  get silentMillis() {
    return this.#socket ? Math.max(0, this.#lastUpdate - this.#heardAt) / 1000 : 0;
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

  update() {
    const now = nowMicros();
    // A paused client sends no pings, so the server owes it no word.
    if (now - this.#lastUpdate > PAUSE_MICROS) this.#wokeAt = this.#heardAt = now;
    this.#lastUpdate = now;
    if (this.silentMillis >= this.#silenceLimitMillis) {
      this.#hangUp(SILENT);
      this.#disconnected(LOST, "nothing was heard from the server");
    }
    const connection = this.#connection;
    if (this.#wokeAt !== null && now - this.#wokeAt < WAKING_MICROS) return;
    const hasJustWoken = this.#wokeAt !== null;
    this.#wokeAt = null;
    if (connection) this.#guarded(() => this.#advance(connection, now, hasJustWoken));
  }

  /**
   * Sends a command: `send("shoot", { angle })`, or one from the catalog followed by a value for each argument. False if
   * there is no connection, but a reliable command waits for a resume, unless 256 wait already. Throws for a mistake.
   * @param {string | Command} command @param {[Record<string, Value>] | Value[]} values
   */
  send(command, ...values) {
    if (!this.catalog || this.state === "closed") return false;
    const { isReliable, bytes } = encodeCommand(this.catalog, command, values);
    const sender = this.#connection?.sender;
    if (!isReliable) {
      sender?.sendCommand(bytes);
      return sender !== undefined;
    }
    if (!this.#reliable.add(bytes)) return false;
    sender?.sendReliable(nowMicros());
    return true;
  }

  /** Ends the session for good. */
  close(reason = "") {
    if (this.state === "closed") return;
    this.#hangUp(NORMAL);
    this.#events = new EventQueue();
    this.lastClose = { code: NORMAL, reason };
    this.state = "closed";
    this.#tell("close", { ...this.lastClose, willReconnect: false });
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#write(hello(nowMicros(), [...this.#credentials, this.#resumeToken]));
    socket.onmessage = ({ data }) => this.#guarded(() => this.#receive(new Uint8Array(data)));
    socket.onclose = ({ code, reason }) => this.#disconnected(code, reason);
    this.#socket = socket;
    this.#heardAt = nowMicros();
  }

  /** Does not wait for the server's answer, which on a dead link takes a browser a minute to give up on. @param {number} code */
  #hangUp(code) {
    const socket = this.#socket;
    this.#socket = this.#connection = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close(code);
  }

  /** @param {number} code @param {string} reason */
  #disconnected(code, reason) {
    this.#socket = this.#connection = null;
    while (this.#events.nextStamp < Infinity) this.#playEvent();
    if (this.state === "closed") return;
    const willReconnect = RECONNECT_CODES.includes(code);
    if (willReconnect) {
      const backoffMillis = Math.min(10_000, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
      setTimeout(() => {
        if (this.state !== "closed") this.#connect();
      }, backoffMillis);
    }
    // A try that fails says less than the close that led to it.
    if (code === LOST && this.state === "reconnecting") return;
    this.lastClose = { code, reason };
    this.state = willReconnect ? "reconnecting" : "closed";
    this.#tell("close", { code, reason, willReconnect });
  }

  /** @param {number[]} message */
  #write(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(Uint8Array.from(message));
  }

  /** A listener may call `send` and `close`. @template {keyof ClientEvents} Name @param {Name} name @param {ClientEvents[Name]} detail */
  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @param {() => void} decode */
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
    this.#heardAt = arrival;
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
    if (type === FRAME) this.#queue(readFrame(flags, input, this.#connection?.lastArrived ?? null), arrival);
  }

  /** @param {Welcome} welcome */
  #welcome({ isResumed, sessionId, resumeToken, avatarKey, catalog }) {
    if (this.mirror) this.#empty(this.mirror);
    if (this.state === "closed") return;
    if (!isResumed) {
      this.counts.commandsLost += this.#reliable.size;
      this.#events = new EventQueue();
      this.#reliable = new ReliableCommands();
    }
    const mirror = new Mirror(catalog);
    const playout = new Playout(catalog.tickRateHz);
    const sender = new Sender((message) => this.#write(message), catalog, this.#events, this.#reliable);
    this.#connection = { catalog, mirror, playout, sender, epoch: 0, isDropped: false };
    this.#resumeToken = resumeToken;
    this.#failures = 0;
    Object.assign(this, { state: "filling", catalog, mirror, sessionId, avatarKey });
    sender.resendReliable(nowMicros());
    this.#tell("welcome", { isResumed });
    if (isResumed) this.#tell("resume", null);
  }

  /** @param {Frame} frame @param {number} arrival */
  #queue(frame, arrival) {
    if (!this.#connection) throw new RangeError("a frame came before the welcome");
    this.#connection.lastArrived = frame;
    if (frame.status) this.#reliable.confirm(frame.status.lastReliableCommand, arrival);
    this.#events.takeFrom(frame, this.#connection.catalog.events);
    this.#connection.playout.push(frame, arrival);
  }

  /** @param {Connection} connection @param {number} now @param {boolean} hasJustWoken */
  #advance(connection, now, hasJustWoken) {
    const { playout, sender, mirror } = connection;
    const events = this.#events;
    if (playout.isLost(hasJustWoken)) {
      this.counts.restarts++;
      playout.restart();
      this.#drop(connection);
      if (this.#connection) this.#playFrame(connection);
    }
    playout.advanceTo(now);
    while (this.#connection && Math.min(playout.nextStamp, events.nextStamp) <= playout.instant) {
      if (playout.nextStamp <= events.nextStamp) this.#playFrame(connection);
      else this.#playEvent();
    }
    sender.sendWhatIsDue(now, mirror.keyDigest);
  }

  #playEvent() {
    const { event, missedBefore } = this.#events.takeNext();
    this.counts.eventsMissed += missedBefore;
    if (missedBefore) this.#tell("missed", missedBefore);
    this.counts.events++;
    this.#tell("event", event);
  }

  /** @param {Connection} connection */
  #playFrame(connection) {
    const frame = connection.playout.takeNext();
    connection.sender.markSeen(frame.sequence);
    this.counts.frames++;
    if (frame.status) this.avatarKey = frame.status.avatarKey;
    if (frame.flags & PARKED) this.#drop(connection);
    else if (!connection.isDropped || frame.flags & FULL || frame.keyDigest === EMPTY_DIGEST)
      this.#apply(connection, frame);
  }

  /** @param {Connection} connection @param {Frame} frame */
  #apply(connection, frame) {
    const { mirror } = connection;
    const isFull = frame.flags & FULL;
    const hasValues = frame.valueDigest !== null;
    const isRebuild = isFull && frame.epoch !== connection.epoch && frame.cause !== "join";
    if (isFull) {
      mirror.clear();
      connection.epoch = frame.epoch;
    }
    connection.isDropped = false;
    mirror.apply(frame);
    this.frame = frame;
    if (mirror.keyDigest !== frame.keyDigest || (hasValues && mirror.valueDigest !== frame.valueDigest)) {
      this.counts.divergences++;
      this.#drop(connection);
    } else {
      this.counts.keyChecks++;
      if (hasValues) this.counts.valueChecks++;
      this.state = frame.entersOwed ? "filling" : "verified";
    }
    if (isRebuild) {
      this.counts.rebuilds++;
      this.#tell("rebuild", frame.cause);
    }
    this.#tellChanges(mirror);
  }

  /** @param {Connection} connection */
  #drop(connection) {
    connection.isDropped = connection.sender.owesAck = true;
    this.state = "rebuilding";
    this.#empty(connection.mirror);
  }

  /** @param {Mirror} mirror */
  #empty(mirror) {
    mirror.clear();
    this.#tellChanges(mirror);
  }

  /** @param {Mirror} mirror */
  #tellChanges(mirror) {
    const { left, entered } = mirror.takeChanges();
    for (const entity of left) this.#tell("leave", entity);
    for (const entity of entered) this.#tell("enter", entity);
  }
}
