// A plaza client for browsers. It follows docs/protocol.md and shares no code with the Java one, so each checks the
// other. Times are microseconds. Codes and digests are BigInts, since they can be wider than a Number.

const HELLO = 1, WELCOME = 2, FRAME = 3, INPUT = 4, PONG = 5;
const ECHO = 1, FULL = 2, PARKED = 4, VALUE_DIGEST = 8, STALL = 16;
const ACK = 1, PING = 2, COMMAND = 4;
const LEAVES = 0, ENTERS = 1, UPDATES = 2;
const KINDS = ["boolean", "integer", "decimal"];
const CAUSES = ["join", "drift", "stale", "resume"];
const LOST = 1006;
const RECONNECT_CODES = [1001, LOST, 1011, 1013, 4001, 4002];

const LOST_AHEAD_MICROS = 3e6;
const MAX_QUEUED_FRAMES = 256;
const MAX_BACKLOG_FRAMES = 128;
const RECENT_TRANSITS = 64;
/** A longer gap between updates is a pause, after which the browser needs a moment to hand over the backlog. */
const PAUSE_MICROS = 1e6;
const WAKING_MICROS = 100e3;

const nowMicros = () => Math.round(performance.now() * 1000);
const wrap = (value) => BigInt.asUintN(64, value);
const bitsIn = (value) => (value > 0 ? BigInt(value).toString(2).length : 0);

function mix(value) {
  let z = wrap(value + 0x9e3779b97f4a7c15n);
  z = wrap((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = wrap((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

const EMPTY_DIGEST = mix(0n);

class Reader {
  #view;
  #endBit;
  #bit = 0;

  constructor(bytes) {
    // The padding lets a code near the end be read in one 64-bit load.
    const padded = new Uint8Array(bytes.length + 8);
    padded.set(bytes);
    this.#view = new DataView(padded.buffer);
    this.#endBit = bytes.length * 8;
  }

  get hasMore() { return this.#bit < this.#endBit; }

  #take(bits) {
    if (this.#bit + bits > this.#endBit) throw new RangeError("a message is cut short");
    this.#bit += bits;
    return this.#bit - bits;
  }

  code(bits) {
    const start = this.#take(bits);
    return BigInt.asUintN(bits, this.#view.getBigUint64(start >> 3, true) >> BigInt(start & 7));
  }

  number(bits) { return Number(this.code(bits)); }
  align() { this.#bit = (this.#bit + 7) & ~7; }
  u8() { return this.number(8); }
  u64() { return this.code(64); }
  f64() { return this.#view.getFloat64(this.#take(64) >> 3, true); }
  text() { return new TextDecoder().decode(this.blob()); }
  list(readOne) { return Array.from({ length: this.varint() }, readOne); }

  varint() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.u8();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  blob() {
    const length = this.varint();
    return new Uint8Array(this.#view.buffer, this.#take(length * 8) >> 3, length);
  }
}

function varint(value) {
  const rest = BigInt(value) >> 7n, low = Number(BigInt(value) & 127n);
  return rest ? [low | 128, ...varint(rest)] : [low];
}

function text(value) {
  const bytes = new TextEncoder().encode(value);
  return [...varint(bytes.length), ...bytes];
}

const u64 = (value) => Array.from({ length: 8 }, (_, i) => Number((value >> BigInt(8 * i)) & 255n));

class Field {
  constructor(input) {
    this.name = input.text();
    this.kind = KINDS[input.u8()];
    [this.min, this.max, this.step] = [input.f64(), input.f64(), input.f64()];
    this.maxCode = Math.round((this.max - this.min) / this.step);
    this.bits = Math.max(1, bitsIn(this.maxCode));
  }

  decode(code) { return this.min + Number(code) * this.step; }
  encode(value) { return Math.min(this.maxCode, Math.max(0, Math.round((value - this.min) / this.step))); }
}

function readCatalog(input) {
  const fields = () => input.list(() => new Field(input));
  const declarations = () => input.list(() => ({ name: input.text(), fields: fields() }));
  return {
    name: input.text(),
    tickRateHz: input.varint(),
    commandRateHz: input.varint(),
    pingHz: input.varint(),
    frameBytes: input.varint(),
    clientMessageBytes: input.varint(),
    axes: fields(),
    types: declarations(),
    commands: declarations(),
  };
}

/** Reads a frame from its sequence to its runs, which wait undecoded in `runs`. */
function readFrame(flags, input) {
  const frame = { flags, sequence: input.varint(), epoch: input.varint(), tick: input.varint(), stamp: input.varint() };
  const causeOrBaseline = input.varint();
  frame.cause = flags & FULL ? CAUSES[causeOrBaseline] : null;
  frame.keyDigest = input.u64();
  frame.valueDigest = flags & VALUE_DIGEST ? input.u64() : null;
  frame.stall = flags & STALL ? { number: input.varint(), micros: input.varint() } : null;
  return { ...frame, entersOwed: input.varint(), lastCommand: input.varint(), indexBits: input.u8(), runs: input };
}

/** The entities that a client can see. Iterating gives each as `{ key, type, x, y, codes }`, with the position in `codes[0]`. */
export class Mirror {
  #byIndex = new Map();
  #keySum = 0n;
  #catalog;
  #widthsByType;

  constructor(catalog) {
    const [x, y] = catalog.axes;
    this.#catalog = catalog;
    this.#widthsByType = new Map(catalog.types.map((type) => [type, [x.bits + y.bits, ...type.fields.map((f) => f.bits)]]));
  }

  [Symbol.iterator]() { return this.#byIndex.values(); }
  get size() { return this.#byIndex.size; }
  get keyDigest() { return this.#keySum ^ mix(BigInt(this.size)); }

  get valueDigest() {
    let sum = 0n;
    for (const { key, codes } of this) sum += codes.reduce((hash, code) => mix(hash + code), mix(BigInt(key)));
    return wrap(sum);
  }

  clear() {
    this.#byIndex.clear();
    this.#keySum = 0n;
  }

  remove(key) {
    const index = Math.floor(key / 65536);
    if (this.#byIndex.get(index)?.key !== key) return;
    this.#byIndex.delete(index);
    this.#keySum = wrap(this.#keySum - mix(BigInt(key)));
  }

  apply({ runs, indexBits }) {
    while (runs.hasMore) {
      const kind = runs.number(2);
      for (let count = runs.number(22); count > 0; count--) {
        if (kind === LEAVES) this.remove(runs.number(indexBits + 16));
        else if (kind === ENTERS) this.#enter(runs.number(indexBits + 16), runs);
        else if (kind === UPDATES) this.#update(runs.number(indexBits), runs);
        else throw new RangeError("a run is of no known kind");
        runs.align();
      }
    }
  }

  #readType(runs) { return this.#catalog.types[runs.number(bitsIn(this.#catalog.types.length - 1))]; }

  #enter(key, runs) {
    const index = Math.floor(key / 65536), type = this.#readType(runs);
    const entity = { key, type, codes: this.#widthsByType.get(type).map((bits) => runs.code(bits)) };
    if (this.#byIndex.has(index)) this.remove(this.#byIndex.get(index).key);
    this.#byIndex.set(index, this.#placed(entity));
    this.#keySum = wrap(this.#keySum + mix(BigInt(key)));
  }

  #update(index, runs) {
    const type = this.#readType(runs), widths = this.#widthsByType.get(type), mask = runs.number(widths.length);
    const changes = widths.map((bits, field) => ((mask >>> field) & 1 ? runs.code(bits) : null));
    const entity = this.#byIndex.get(index);
    if (entity?.type !== type) return;
    entity.codes = changes.map((code, field) => code ?? entity.codes[field]);
    this.#placed(entity);
  }

  #placed(entity) {
    const [x, y] = this.#catalog.axes;
    entity.x = x.decode(BigInt.asUintN(x.bits, entity.codes[0]));
    entity.y = y.decode(entity.codes[0] >> BigInt(x.bits));
    return entity;
  }
}

/** Holds one connection's frames until their instant. A stream keeps them in order. */
class Playout {
  #queue = [];
  #transits = [];
  #instant = null;
  #hasOverflowed = false;
  #delayMicros;

  constructor(tickRateHz) { this.#delayMicros = 2e6 / tickRateHz; }

  push(frame, arrival) {
    this.#transits = [...this.#transits.slice(1 - RECENT_TRANSITS), arrival - frame.stamp];
    if (this.#queue.push(frame) > MAX_QUEUED_FRAMES) {
      this.#queue = [frame];
      this.#hasOverflowed = true;
    }
  }

  isLost(hasJustWoken) {
    const isFarAhead = this.#instant !== null && this.#queue.at(-1)?.stamp - this.#instant >= LOST_AHEAD_MICROS;
    return this.#hasOverflowed || isFarAhead || (hasJustWoken && this.#queue.length > MAX_BACKLOG_FRAMES);
  }

  /** Starts afresh from the newest frame, and gives it. */
  restart() {
    this.#transits = this.#transits.slice(-1);
    this.#hasOverflowed = false;
    return this.#queue.splice(0).at(-1);
  }

  takeDue(now) {
    if (!this.#transits.length) return [];
    this.#instant = now - Math.min(...this.#transits) - this.#delayMicros;
    return this.#queue.splice(0, this.#queue.findLastIndex((frame) => frame.stamp <= this.#instant) + 1);
  }
}

/** The newest frame seen, and which of the 64 before it were. */
class AckWindow {
  newest = -1;
  mask = 0n;

  mark(sequence) {
    const jump = sequence - this.newest;
    this.mask = this.newest < 0 || jump > 64 ? 0n : wrap(((this.mask << 1n) | 1n) << BigInt(jump - 1));
    this.newest = sequence;
  }
}

/**
 * One session. Call `update()` before drawing each picture: frames are applied and acknowledged only there, so a page
 * that is not drawn is parked by the server. It fires `welcome`, and `rebuild` with the cause as its `detail`.
 */
export class Client extends EventTarget {
  /** One of connecting, filling, verified, rebuilding, reconnecting and closed. */
  state = "connecting";
  catalog = null;
  mirror = null;
  sessionId = null;
  avatarKey = -1;
  /** The last frame applied. */
  frame = null;
  rttMicros = null;
  /** The `code` and `reason` with which the last connection ended. */
  lastClose = null;
  counts = { bytes: 0, frames: 0, keyChecks: 0, valueChecks: 0, divergences: 0, restarts: 0, rebuilds: 0 };

  #url; #name; #token; #login;
  #resumeToken = "";
  #failures = 0;
  #socket; #playout; #seen; #epoch; #commandId; #isDropped; #owesAck;
  #nextPing = 0;
  #lastUpdate = nowMicros();
  #wokeAt = null;

  constructor(url, { name = "", token = "", login = "" } = {}) {
    super();
    [this.#url, this.#name, this.#token, this.#login] = [url, name, token, login];
    this.#connect();
  }

  update() {
    const now = nowMicros();
    if (now - this.#lastUpdate > PAUSE_MICROS) this.#wokeAt = now;
    this.#lastUpdate = now;
    const hasJustWoken = this.#wokeAt !== null;
    if (hasJustWoken && now - this.#wokeAt < WAKING_MICROS) return;
    this.#wokeAt = null;
    if (this.#playout) this.#guarded(() => this.#advance(now, hasJustWoken));
  }

  /** Sends one of the catalog's commands, with a value for each argument. False if there is no connection. */
  send(command, ...values) {
    if (!this.#playout) return false;
    const codes = command.fields.flatMap((field, i) => varint(field.encode(values[i])));
    this.#write(INPUT, COMMAND, varint(++this.#commandId), this.catalog.commands.indexOf(command), codes);
    return true;
  }

  /** Ends the session for good. */
  close(reason = "") {
    this.#socket.onclose = this.#socket.onmessage = this.#playout = null;
    this.#socket.close(1000);
    this.lastClose = { code: 1000, reason };
    this.state = "closed";
  }

  #connect() {
    if (this.state === "closed") return;
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.binaryType = "arraybuffer";
    socket.onopen = () =>
      this.#write(HELLO, varint(1), varint(nowMicros()), ...[this.#name, this.#token, this.#login, this.#resumeToken].map(text));
    socket.onmessage = ({ data }) => this.#guarded(() => this.#receive(new Uint8Array(data)));
    socket.onclose = ({ code, reason }) => {
      this.#playout = null;
      // A try that fails says less than the close that led to it.
      if (code !== LOST || this.state !== "reconnecting") this.lastClose = { code, reason };
      this.state = RECONNECT_CODES.includes(code) ? "reconnecting" : "closed";
      setTimeout(() => this.#connect(), Math.min(10_000, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2));
    };
  }

  #write(...parts) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(Uint8Array.from(parts.flat()));
  }

  #guarded(decode) {
    try {
      decode();
    } catch (error) {
      this.close(`the server cannot be understood: ${error.message}`);
    }
  }

  #receive(bytes) {
    const arrival = nowMicros(), input = new Reader(bytes), type = input.u8(), flags = input.u8();
    this.counts.bytes += bytes.length;
    if (![WELCOME, FRAME, PONG].includes(type)) throw new RangeError(`a message is of type ${type}`);
    if (flags & ECHO) {
      const [held, sent] = [input.number(32), input.varint(), input.varint()];
      this.rttMicros = Math.max(0, arrival - sent - held);
    }
    if (type === WELCOME) this.#welcome(input);
    if (type === FRAME) this.#playout.push(readFrame(flags, input), arrival);
  }

  #welcome(input) {
    if (input.varint() !== 1) throw new RangeError("it speaks another version");
    this.sessionId = input.varint();
    this.#resumeToken = input.text();
    this.avatarKey = input.varint() - 1;
    this.catalog = readCatalog(new Reader(input.blob()));
    this.mirror = new Mirror(this.catalog);
    this.#playout = new Playout(this.catalog.tickRateHz);
    this.#seen = new AckWindow();
    this.#epoch = this.#commandId = this.#failures = 0;
    this.#isDropped = this.#owesAck = false;
    this.state = "filling";
    this.dispatchEvent(new Event("welcome"));
  }

  #advance(now, hasJustWoken) {
    if (this.#playout.isLost(hasJustWoken)) {
      this.counts.restarts++;
      this.#drop();
      this.#play(this.#playout.restart());
    }
    for (const frame of this.#playout.takeDue(now)) this.#play(frame);
    if (now >= this.#nextPing) {
      this.#nextPing = now + 1e6 / this.catalog.pingHz;
      this.#acknowledge(PING, varint(now));
    } else if (this.#owesAck) {
      this.#acknowledge(0, []);
    }
  }

  #play(frame) {
    this.#seen.mark(frame.sequence);
    this.counts.frames++;
    if (frame.flags & PARKED) this.#drop();
    else if (!this.#isDropped || frame.flags & FULL || frame.keyDigest === EMPTY_DIGEST) this.#apply(frame);
  }

  #apply(frame) {
    if (frame.flags & FULL) {
      this.mirror.clear();
      if (frame.epoch !== this.#epoch && frame.cause !== "join") {
        this.counts.rebuilds++;
        this.dispatchEvent(new CustomEvent("rebuild", { detail: frame.cause }));
      }
      this.#epoch = frame.epoch;
    }
    this.#isDropped = false;
    this.mirror.apply(frame);
    this.frame = frame;
    const hasValues = frame.valueDigest !== null;
    if (this.mirror.keyDigest !== frame.keyDigest || (hasValues && this.mirror.valueDigest !== frame.valueDigest)) {
      this.counts.divergences++;
      this.#drop();
      return;
    }
    this.counts.keyChecks++;
    if (hasValues) this.counts.valueChecks++;
    this.state = frame.entersOwed ? "filling" : "verified";
  }

  #drop() {
    this.mirror.clear();
    this.#isDropped = this.#owesAck = true;
    this.state = "rebuilding";
  }

  #acknowledge(otherFlags, otherParts) {
    const { newest, mask } = this.#seen;
    const ack = newest < 0 ? [] : [...varint(newest), ...varint(wrap(~mask)), ...u64(this.mirror.keyDigest)];
    this.#write(INPUT, (ack.length ? ACK : 0) | otherFlags, ack, otherParts);
    this.#owesAck = false;
  }
}
