// One connection's frames, from their arrival to the mirror, and the session's events between them.
import { EMPTY_DIGEST } from "./digest.js";
import { Lookahead } from "./lookahead.js";
import { FULL, PARKED, readFrame } from "./messages.js";
import { Mirror } from "./mirror.js";
import { Playout } from "./playout.js";
/** @import { Reader } from "./bytes.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Client, ClientEvents } from "./client.js" */
/** @import { EventQueue } from "./event-queue.js" */
/** @import { Frame } from "./messages.js" */
/** @import { Entity } from "./mirror.js" */
/** @import { Prediction } from "./prediction.js" */
/** @import { Sender } from "./sender.js" */

/**
 * What a connection shares with its client, and so with the next connection.
 * @typedef {object} Session
 * @property {Pick<Client, "state" | "frame" | "avatarKey" | "avatar" | "counts">} status
 * @property {EventQueue} events
 * @property {Prediction} prediction
 * @property {<Name extends keyof ClientEvents>(name: Name, detail: ClientEvents[Name]) => void} tell
 * @property {(decode: () => void) => void} guarded Ends the session if `decode` throws.
 */

/** It lasts from a welcome until `end`, which a listener can bring about in the middle of any step. */
export class Connection {
  #isOpen = true;
  #isDropped = false;
  #epoch = 0;
  /** @type {Frame | null} */
  #lastArrived = null;
  #catalog;
  #session;
  #playout;
  #lookahead;

  /** @param {Catalog} catalog @param {Sender} sender @param {Session} session @param {{ playoutDelayMillis?: number, teleportMetres: number }} options */
  constructor(catalog, sender, session, { playoutDelayMillis = 2000 / catalog.tickRateHz, teleportMetres }) {
    this.mirror = new Mirror(catalog);
    this.sender = sender;
    this.#catalog = catalog;
    this.#session = session;
    this.#playout = new Playout(1000 * playoutDelayMillis);
    this.#lookahead = new Lookahead(catalog, this.mirror, this.#playout, teleportMetres);
  }

  get isOpen() {
    return this.#isOpen;
  }

  /** Reads a frame from after its echo, and queues it. @param {number} flags @param {Reader} input @param {number} arrival */
  takeFrame(flags, input, arrival) {
    const frame = readFrame(flags, input, this.#lastArrived, arrival);
    this.#lastArrived = frame;
    this.#session.prediction.onFrameArrived(frame);
    this.#session.events.takeFrom(frame, this.#catalog.events);
    this.#playout.push(frame);
    return frame;
  }

  /** Plays what is due, acknowledges it, and places the entities. @param {number} now @param {boolean} hasJustWoken */
  advance(now, hasJustWoken) {
    const { status, events, prediction, guarded } = this.#session;
    const playout = this.#playout;
    if (playout.isLost(hasJustWoken)) {
      status.counts.restarts++;
      playout.restart();
      this.#drop();
      if (this.#isOpen) this.#playFrame(now);
    }
    const instant = playout.advanceTo(now);
    while (this.#isOpen && Math.min(playout.nextStamp, events.nextStamp) <= instant) {
      if (playout.nextStamp <= events.nextStamp) this.#playFrame(now);
      else this.#playEvent();
    }
    if (!this.#isOpen) return;
    this.sender.sendWhatIsDue(now, this.mirror.keyDigest);
    guarded(() => this.#lookahead.interpolate(now));
    prediction.draw(status.avatar, this.#catalog, now);
  }

  /** Plays the events that have come, since the server will not send them again. The mirror keeps its last view. */
  end() {
    this.#isOpen = false;
    while (this.#session.events.nextStamp < Infinity) this.#playEvent();
  }

  emptyMirror() {
    this.mirror.clear();
    this.#tellChanges(this.mirror.takeChanges());
  }

  #playEvent() {
    const { status, events, tell } = this.#session;
    const { event, missedBefore } = events.takeNext();
    status.counts.eventsMissed += missedBefore;
    if (missedBefore) tell("missed", missedBefore);
    status.counts.events++;
    tell("event", event);
  }

  /** @param {number} now */
  #playFrame(now) {
    const { status } = this.#session;
    const frame = this.#playout.takeNext();
    this.sender.markSeen(frame.sequence);
    status.counts.frames++;
    if (frame.status) status.avatarKey = frame.status.avatarKey;
    if (frame.flags & PARKED) this.#drop();
    else if (!this.#isDropped || frame.flags & FULL || frame.keyDigest === EMPTY_DIGEST) this.#apply(frame, now);
  }

  /** @param {Frame} frame @param {number} now */
  #apply(frame, now) {
    const { status, prediction, tell, guarded } = this.#session;
    const isFull = frame.flags & FULL;
    const isRebuild = isFull && frame.epoch !== this.#epoch && frame.cause !== "join";
    guarded(() => {
      const records = this.#lookahead.recordsOf(frame);
      if (isFull) this.mirror.clear();
      this.mirror.apply(frame, records);
    });
    if (!this.#isOpen) return;
    if (isFull) this.#epoch = frame.epoch;
    this.#isDropped = false;
    status.frame = frame;
    this.#verify(frame);
    if (isRebuild) {
      status.counts.rebuilds++;
      tell("rebuild", frame.cause);
    }
    const changes = this.mirror.takeChanges();
    this.#lookahead.onFrameApplied(frame, changes.entered);
    this.#tellChanges(changes);
    prediction.reconcile(status.avatar, frame, this.#catalog, now);
  }

  /** @param {Frame} frame */
  #verify({ keyDigest, valueDigest, entersOwed }) {
    const { status } = this.#session;
    if (this.mirror.keyDigest !== keyDigest || (valueDigest !== null && this.mirror.valueDigest !== valueDigest)) {
      status.counts.divergences++;
      this.#drop();
    } else {
      status.counts.keyChecks++;
      if (valueDigest !== null) status.counts.valueChecks++;
      status.state = entersOwed ? "filling" : "verified";
    }
  }

  #drop() {
    this.#isDropped = this.sender.owesAck = true;
    this.#session.status.state = "rebuilding";
    this.emptyMirror();
  }

  /** @param {{ left: Entity[], entered: Entity[] }} changes */
  #tellChanges({ left, entered }) {
    for (const entity of left) this.#session.tell("leave", entity);
    for (const entity of entered) this.#session.tell("enter", entity);
  }
}
