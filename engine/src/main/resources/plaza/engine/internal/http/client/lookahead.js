// Where the next frame will put the entities, and where they are drawn on the way to it.
import { PARKED } from "./messages.js";
import { readRecords } from "./records.js";
/** @import { Catalog } from "./catalog.js" */
/** @import { Frame } from "./messages.js" */
/** @import { Entity, Mirror, Position } from "./mirror.js" */
/** @import { Playout } from "./playout.js" */
/** @import { FrameRecord } from "./records.js" */

/** @typedef {Position & { metres: number }} Step Where a frame takes an entity, and how far that is. */
/**
 * @typedef {object} NextFrame
 * @property {Frame} frame
 * @property {FrameRecord[]} records
 * @property {Map<Entity, Step>} steps
 * @property {number} startStamp When the steps begin.
 * @property {boolean} followsRest Whether the server had nothing to send before it, so that every entity stood still.
 */

/** A long step is motion if the one before was at least this share of it, which allows for a lost frame or two. */
const SUSTAINED_SHARE = 0.3;

/** Decodes each of a connection's frames once, ahead of its instant if it has come by then. */
export class Lookahead {
  /** @type {NextFrame | null} */
  #next = null;
  #applied = { sequence: -1, tick: 0, stamp: 0 };
  /** @type {Map<Entity, Step>} */
  #lastSteps = new Map();
  /** These may have come at any speed, as a bullet does. @type {Set<Entity>} */
  #justEntered = new Set();
  #catalog;
  #mirror;
  #playout;
  #teleportMetres;

  /** @param {Catalog} catalog @param {Mirror} mirror @param {Playout} playout @param {number} teleportMetres */
  constructor(catalog, mirror, playout, teleportMetres) {
    this.#catalog = catalog;
    this.#mirror = mirror;
    this.#playout = playout;
    this.#teleportMetres = teleportMetres;
  }

  /** The records of the frame that is to be applied next. @param {Frame} frame */
  recordsOf(frame) {
    return this.#decoded(frame).records;
  }

  /** @param {Frame} frame @param {Entity[]} entered */
  onFrameApplied(frame, entered) {
    this.#lastSteps = this.#decoded(frame).steps;
    this.#justEntered = new Set(entered);
    this.#applied = frame;
  }

  /** An entity that is about to teleport or to leave stays where it is until that frame's instant. @param {number} now */
  interpolate(now) {
    const frame = this.#playout.nextFrame;
    const next = frame && !(frame.flags & PARKED) && this.#mirror.size > 0 ? this.#decoded(frame) : null;
    const instant = this.#playout.instantAt(now);
    const isUnderWay = next && instant > next.startStamp;
    const progress = isUnderWay ? (instant - next.startStamp) / (next.frame.stamp - next.startStamp) : 0;
    for (const entity of this.#mirror) {
      const step = next?.steps.get(entity);
      const to = next && step && !this.#wouldTeleport(entity, step, next.followsRest) ? step : entity;
      entity.drawX = entity.x + (to.x - entity.x) * progress;
      entity.drawY = entity.y + (to.y - entity.y) * progress;
    }
  }

  /** Whether a step is a jump, and not the next step of a motion. @param {Entity} entity @param {Step} step @param {boolean} followsRest */
  #wouldTeleport(entity, { metres }, followsRest) {
    if (metres <= this.#teleportMetres) return false;
    const lastMetres = this.#justEntered.has(entity) ? Infinity : (this.#lastSteps.get(entity)?.metres ?? 0);
    return followsRest || lastMetres < SUSTAINED_SHARE * metres;
  }

  /** @param {Frame} frame */
  #decoded(frame) {
    if (this.#next?.frame === frame) return this.#next;
    const records = readRecords(frame, this.#catalog);
    const ticks = (frame.sequence - this.#applied.sequence) * 2 ** frame.rateClass;
    const followsRest = frame.tick - this.#applied.tick > ticks;
    const restEndStamp = frame.stamp - (ticks * 1e6) / this.#catalog.tickRateHz;
    // A frame that comes when its motion should be under way starts it late, and not with a jump.
    const startStamp = Math.max(
      followsRest ? restEndStamp : this.#applied.stamp,
      this.#playout.instantAt(frame.arrival),
    );
    this.#next = { frame, records, steps: this.#stepsOf(records), startStamp, followsRest };
    return this.#next;
  }

  /** @param {FrameRecord[]} records */
  #stepsOf(records) {
    /** @type {Map<Entity, Step>} */
    const steps = new Map();
    for (const record of records) {
      if (record.kind === "leave" || record.position === null) continue;
      const entity = this.#mirror.subjectOf(record);
      if (!entity) continue;
      const { x, y } = this.#mirror.positionAfter(entity, record);
      steps.set(entity, { x, y, metres: Math.hypot(x - entity.x, y - entity.y) });
    }
    return steps;
  }
}
