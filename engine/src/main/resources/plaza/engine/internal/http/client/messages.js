// The messages that open a session, and the frames that follow.
import { Reader, blob, toUtf8, varint } from "./bytes.js";
import { EXTENSION, readCatalog } from "./catalog.js";
import { COMPACT, COMPACT_RUN_MARK } from "./compact.js";

export const HELLO = 1;
export const WELCOME = 2;
export const FRAME = 3;
export const INPUT = 4;
export const PONG = 5;

export const ECHO = 1;
export const FULL = 2;
export const PARKED = 4;
export const VALUE_DIGEST = 8;
export const STALL = 16;

export const LEAVES = 0;
export const ENTERS = 1;
export const NOTICES = 3;
/** It shares that kind, and its first byte tells it apart. */
export const COMPACT_UPDATES = 3;

const VERSION = 1;
const FEATURES = EXTENSION | COMPACT;
const RESUMED = 2;
const FIRST_RATE_CLASS_BIT = 6;
const RATE_CLASS = 3 << FIRST_RATE_CLASS_BIT;
/** No frame is both, so together they mark a short header, in which the next two take the place of other flags. */
const SHORT = FULL | PARKED;
const NEW_KEYS = 8;
const NEW_COMMAND = 16;
const WITHHOLDS_FAR = 32;
const HAS_STATUS = 1;
const HAS_EVENTS = 2;
const CAUSES = /** @type {const} */ (["join", "drift", "stale", "resume"]);

/** @typedef {ReturnType<typeof readWelcome>} Welcome */
/** @typedef {ReturnType<typeof readLongHeader>} Header */
/** @typedef {ReturnType<typeof readFrame>} Frame */

/** @param {number} now @param {string[]} texts the name, the token, the login and the resume token */
export const hello = (now, texts) => [
  HELLO,
  ...varint(VERSION),
  ...varint(now),
  ...texts.flatMap((text) => blob(toUtf8(text))),
  ...varint(FEATURES),
];

/** Reads a welcome from its version on. @param {number} flags @param {Reader} input */
export function readWelcome(flags, input) {
  if (input.varint() !== VERSION) throw new RangeError("it speaks another version");
  const welcome = {
    isResumed: (flags & RESUMED) !== 0,
    sessionId: input.varint(),
    resumeToken: input.text(),
    avatarKey: input.varint() - 1,
    catalog: readCatalog(new Reader(input.blob())),
  };
  if (input.hasMore && input.varint() > FEATURES) throw new RangeError("it uses a feature that this client lacks");
  return welcome;
}

/**
 * Reads a frame from after its echo to its records, which wait undecoded in `runs`.
 * @param {number} flags @param {Reader} input @param {Header | null} previous that of the connection's last frame
 * @param {number} arrival
 */
export function readFrame(flags, input, previous, arrival) {
  const header = (flags & SHORT) === SHORT ? readShortHeader(flags, input, previous) : readLongHeader(flags, input);
  return { ...header, arrival, rateClass: flags >> FIRST_RATE_CLASS_BIT, ...readNotices(input), runs: input };
}

/** @param {number} flags @param {Reader} input */
function readLongHeader(flags, input) {
  const start = { flags, sequence: input.varint(), epoch: input.varint(), tick: input.varint(), stamp: input.varint() };
  const causeOrBaseline = input.varint();
  return {
    ...start,
    cause: flags & FULL ? CAUSES[causeOrBaseline] : null,
    keyDigest: input.u64(),
    valueDigest: flags & VALUE_DIGEST ? input.u64() : null,
    stall: flags & STALL ? { number: input.varint(), micros: input.varint() } : null,
    entersOwed: input.varint(),
    lastCommand: input.varint(),
    indexBits: input.u8() & ~WITHHOLDS_FAR,
  };
}

/** @param {number} flags @param {Reader} input @param {Header | null} previous @returns {Header} */
function readShortHeader(flags, input, previous) {
  if (!previous) throw new RangeError("its first frame has a short header");
  return {
    flags: flags & (ECHO | RATE_CLASS),
    sequence: previous.sequence + 1,
    epoch: previous.epoch,
    tick: previous.tick + input.varint(),
    stamp: previous.stamp + input.varint(),
    cause: null,
    keyDigest: flags & NEW_KEYS ? input.u64() : previous.keyDigest,
    valueDigest: null,
    stall: null,
    entersOwed: 0,
    lastCommand: flags & NEW_COMMAND ? input.varint() : previous.lastCommand,
    indexBits: previous.indexBits,
  };
}

/** @param {Reader} input */
function readNotices(input) {
  const areNext = input.hasMore && (input.peekU8(0) & 3) === NOTICES && input.peekU8(3) < COMPACT_RUN_MARK;
  if (!areNext) return { status: null, events: null };
  const run = new Reader(input.bytes(input.number(24) >> 2));
  const flags = run.u8();
  return {
    status: flags & HAS_STATUS ? { avatarKey: run.varint() - 1, lastReliableCommand: run.varint() } : null,
    events: flags & HAS_EVENTS ? { firstNumber: run.varint(), input: run } : null,
  };
}
