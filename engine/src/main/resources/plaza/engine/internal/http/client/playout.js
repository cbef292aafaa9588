// When each frame is played.
/** @import { Frame } from "./messages.js" */

const LOST_AHEAD_MICROS = 3e6;
const MAX_QUEUED_FRAMES = 256;
const MAX_BACKLOG_FRAMES = 128;
const TRANSIT_WINDOW_MICROS = 5e6;

/** The smallest sample of the last one or two windows, so that it follows a drifting clock or a changed route. */
class RecentMinimum {
  #current = Infinity;
  #previous = Infinity;
  #windowStart = -Infinity;

  get value() {
    return Math.min(this.#current, this.#previous);
  }

  /** @param {number} sample @param {number} now */
  add(sample, now) {
    if (now - this.#windowStart >= TRANSIT_WINDOW_MICROS) {
      this.#previous = this.#current;
      this.#current = Infinity;
      this.#windowStart = now;
    }
    this.#current = Math.min(this.#current, sample);
  }
}

/** Holds one connection's frames until their instant. A stream keeps them in order. */
export class Playout {
  /** The server time that was last drawn. */
  #instant = -Infinity;
  /** @type {Frame[]} */
  #queue = [];
  /** Arrival minus stamp, which takes in both the clocks' offset and the trip. */
  #transit = new RecentMinimum();
  #hasOverflowed = false;
  #delayMicros;

  /** @param {number} delayMicros how far the instant trails the fastest recent arrival */
  constructor(delayMicros) {
    this.#delayMicros = delayMicros;
  }

  /** @returns {Frame | undefined} */
  get nextFrame() {
    return this.#queue[0];
  }

  get nextStamp() {
    return this.nextFrame?.stamp ?? Infinity;
  }

  /** @param {Frame} frame */
  push(frame) {
    this.#transit.add(frame.arrival - frame.stamp, frame.arrival);
    if (this.#queue.push(frame) > MAX_QUEUED_FRAMES) {
      this.#queue = [frame];
      this.#hasOverflowed = true;
    }
  }

  /** @param {boolean} hasJustWoken */
  isLost(hasJustWoken) {
    const newest = this.#queue.at(-1);
    const isFarAhead = newest && this.#instant > -Infinity && newest.stamp - this.#instant >= LOST_AHEAD_MICROS;
    return this.#hasOverflowed || isFarAhead || (hasJustWoken && this.#queue.length > MAX_BACKLOG_FRAMES);
  }

  /** Starts afresh from the newest frame, and keeps no other. */
  restart() {
    this.#queue = this.#queue.slice(-1);
    this.#hasOverflowed = false;
    const [newest] = this.#queue;
    this.#transit = new RecentMinimum();
    this.#transit.add(newest.arrival - newest.stamp, newest.arrival);
  }

  /** The server time that is drawn at a time of the client's. @param {number} now */
  instantAt(now) {
    return now - this.#transit.value - this.#delayMicros;
  }

  /** Gives the new instant. @param {number} now */
  advanceTo(now) {
    this.#instant = this.instantAt(now);
    return this.#instant;
  }

  takeNext() {
    return this.#queue.splice(0, 1)[0];
  }
}
