// When each frame is played.
/** @import { Frame } from "./messages.js" */

const LOST_AHEAD_MICROS = 3e6;
const MAX_QUEUED_FRAMES = 256;
const MAX_BACKLOG_FRAMES = 128;
const RECENT_TRANSITS = 64;

/** Holds one connection's frames until their instant. A stream keeps them in order. */
export class Playout {
  /** The server time that is being drawn. */
  instant = -Infinity;
  /** @type {Frame[]} */
  #queue = [];
  /** @type {number[]} */
  #transits = [];
  #hasOverflowed = false;
  #delayMicros;

  /** @param {number} tickRateHz */
  constructor(tickRateHz) {
    this.#delayMicros = 2e6 / tickRateHz;
  }

  get nextStamp() {
    return this.#queue[0]?.stamp ?? Infinity;
  }

  /** @param {Frame} frame @param {number} arrival */
  push(frame, arrival) {
    this.#transits = [...this.#transits.slice(1 - RECENT_TRANSITS), arrival - frame.stamp];
    if (this.#queue.push(frame) > MAX_QUEUED_FRAMES) {
      this.#queue = [frame];
      this.#hasOverflowed = true;
    }
  }

  /** @param {boolean} hasJustWoken */
  isLost(hasJustWoken) {
    const newest = this.#queue.at(-1);
    const isFarAhead = newest && this.instant > -Infinity && newest.stamp - this.instant >= LOST_AHEAD_MICROS;
    return this.#hasOverflowed || isFarAhead || (hasJustWoken && this.#queue.length > MAX_BACKLOG_FRAMES);
  }

  /** Starts afresh from the newest frame, and keeps no other. */
  restart() {
    this.#transits = this.#transits.slice(-1);
    this.#queue = this.#queue.slice(-1);
    this.#hasOverflowed = false;
  }

  /** @param {number} now */
  advanceTo(now) {
    this.instant = now - Math.min(...this.#transits) - this.#delayMicros;
  }

  takeNext() {
    return this.#queue.splice(0, 1)[0];
  }
}
