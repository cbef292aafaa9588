// What a client sends once it is welcomed.
import { u64, varint } from "./bytes.js";
import { wrap } from "./digest.js";
import { INPUT } from "./messages.js";
/** @import { Catalog } from "./catalog.js" */
/** @import { EventQueue } from "./event-queue.js" */
/** @import { ReliableCommands } from "./reliable-commands.js" */

const ACK = 1;
const PING = 2;
const COMMAND = 4;
const EVENT_COUNT = 8;
const RELIABLE = 16;
/** The type, the flags and the longest count of events. */
const COMMANDS_PREFIX_BYTES = 10;
/** With a tick, the wait for a reliable command to be confirmed. */
const PATIENCE_MICROS = 100e3;

/** Writes one connection's acks, pings and commands. */
export class Sender {
  /** Whether the server should hear now, without waiting for a ping. */
  owesAck = false;
  #newestSeen = -1;
  /** Which of the 64 frames before the newest were seen. */
  #seenMask = 0n;
  #nextPing = 0;
  #commandId = 0;
  #write;
  #catalog;
  #events;
  #reliable;

  /** @param {(message: number[]) => void} write @param {Catalog} catalog @param {EventQueue} events @param {ReliableCommands} reliable */
  constructor(write, catalog, events, reliable) {
    this.#write = write;
    this.#catalog = catalog;
    this.#events = events;
    this.#reliable = reliable;
  }

  /** @param {number} sequence */
  markSeen(sequence) {
    const jump = sequence - this.#newestSeen;
    this.#seenMask = this.#newestSeen < 0 || jump > 64 ? 0n : wrap(((this.#seenMask << 1n) | 1n) << BigInt(jump - 1));
    this.#newestSeen = sequence;
  }

  /** @param {number} now @param {bigint} keyDigest */
  sendWhatIsDue(now, keyDigest) {
    const pings = now >= this.#nextPing;
    if (pings) this.#nextPing = now + 1e6 / this.#catalog.pingHz;
    if (pings || this.owesAck) {
      const ack =
        this.#newestSeen < 0 ? [] : [...varint(this.#newestSeen), ...varint(wrap(~this.#seenMask)), ...u64(keyDigest)];
      this.#send((ack.length ? ACK : 0) | (pings ? PING : 0), [...ack, ...(pings ? varint(now) : [])], []);
      this.owesAck = false;
    }
    if (this.#reliable.isOldestDue(now, PATIENCE_MICROS + 1e6 / this.#catalog.tickRateHz)) this.resendReliable(now);
  }

  /** Gives its id. @param {number[]} command from its type on */
  sendCommand(command) {
    this.#send(COMMAND, [], [...varint(++this.#commandId), ...command]);
    return this.#commandId;
  }

  /** @param {number} now */
  sendReliable(now) {
    const commands = this.#reliable.takeUnsent(this.#catalog.clientMessageBytes - COMMANDS_PREFIX_BYTES, now);
    if (commands.length) this.#send(RELIABLE, [], commands);
  }

  /** @param {number} now */
  resendReliable(now) {
    this.#reliable.rewind();
    this.sendReliable(now);
  }

  /** @param {number} flags @param {number[]} ackAndPing @param {number[]} commands */
  #send(flags, ackAndPing, commands) {
    const { count } = this.#events;
    this.#write([
      INPUT,
      flags | (count ? EVENT_COUNT : 0),
      ...ackAndPing,
      ...(count ? varint(count) : []),
      ...commands,
    ]);
  }
}
