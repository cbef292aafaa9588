// Where the avatar will be once the server has had the commands sent so far.
import { findCommand } from "./commands.js";
/** @import { Catalog, Value } from "./catalog.js" */
/** @import { SentCommand } from "./commands.js" */
/** @import { Frame } from "./messages.js" */
/** @import { Entity, Position } from "./mirror.js" */

/**
 * Gives where the avatar is after this many seconds of a command, which are at most one tick. It has no other effect.
 * @typedef {(from: Position, command: Record<string, Value>, seconds: number) => Position} Motion
 */
/** @typedef {(from: Position, command: Record<string, Value>) => Position} Displacement */
/**
 * A command that is in no frame that has been played. `appliedStamp` is that of the first frame that reflects it.
 * @typedef {SentCommand & { id: number, sentAt: number, appliedStamp: number }} PendingCommand
 */

/** Longer than any playable round trip. An older command counts as lost, and no more time than this is replayed. */
const MAX_REPLAY_MICROS = 2e6;
/** More than a server takes in that time at the usual rate. Beyond it, the oldest is forgotten. */
const MAX_PENDING_COMMANDS = 1024;
/** The time in which a correction fades to about a third. */
const CORRECTION_FADE_MICROS = 100e3;
/** A command waits up to a tick at the server, so each one's timing moves the estimate only by this part. */
const OFFSET_SMOOTHING = 8;
/** How many frames' time the avatar may stand still before it is taken to be blocked. */
const STILL_FRAMES = 3;

/** @param {PendingCommand} command @param {number} now */
const isCommandLost = ({ isReliable, appliedStamp, sentAt }, now) =>
  !isReliable && appliedStamp === Infinity && now - sentAt > MAX_REPLAY_MICROS;

/**
 * Starts from the avatar of the last frame played, and replays the commands that this frame does not reflect. When a
 * frame changes the answer, the difference is faded out. It outlasts a resume.
 */
export class Prediction {
  /** @type {Map<string, Motion>} */
  heldByName = new Map();
  /** @type {Map<string, Displacement>} */
  onceByName = new Map();

  /** @type {PendingCommand[]} */
  #pending = [];
  /** @type {Entity | undefined} */
  #avatar;
  #base = { x: 0, y: 0 };
  /** The held command that is in force at the base. @type {SentCommand | null} */
  #held = null;
  /** An avatar that stands still has met something that no rule knows, so the held command counts only until then. */
  #heldUntil = 0;
  /** The base is the outcome of what the player did up to this time, on the client's clock. */
  #baseAt = 0;
  /** The client's time of sending a command, less the server's time from which it moves the avatar. */
  #offset = -Infinity;
  #error = { x: 0, y: 0, at: 0 };
  #areNamesChecked = false;
  #teleportMetres;

  /** @param {number} teleportMetres a longer correction is not faded */
  constructor(teleportMetres) {
    this.#teleportMetres = teleportMetres;
  }

  /** @param {boolean} isResumed */
  onWelcome(isResumed) {
    this.#pending = this.#pending.filter((command) => isResumed && command.isReliable);
    this.#avatar = undefined;
    this.#held = null;
    this.#offset = -Infinity;
    this.#areNamesChecked &&= isResumed;
  }

  /** @param {SentCommand} command @param {number} id @param {number} now */
  onSent(command, id, now) {
    if (!this.heldByName.has(command.name) && !this.onceByName.has(command.name)) return;
    if (this.#pending.length === MAX_PENDING_COMMANDS) this.#pending.shift();
    this.#pending.push({ ...command, id, sentAt: now, appliedStamp: Infinity });
  }

  /** @param {Frame} frame */
  onFrameArrived({ stamp, lastCommand, status }) {
    for (const command of this.#pending) {
      const lastId = command.isReliable ? (status?.lastReliableCommand ?? 0) : lastCommand;
      if (command.id <= lastId) command.appliedStamp = Math.min(command.appliedStamp, stamp);
    }
  }

  /** Starts again from a frame that has been played. @param {Entity | undefined} seen @param {Frame} frame @param {Catalog} catalog @param {number} now */
  reconcile(seen, frame, catalog, now) {
    const tickMicros = 1e6 / catalog.tickRateHz;
    const before = seen && seen === this.#avatar ? this.#positionAt(catalog, now) : null;
    const isNewCommand = this.#settle(frame.stamp, tickMicros, now);
    const hasMoved = seen && (seen.x !== this.#base.x || seen.y !== this.#base.y);
    this.#avatar = seen;
    if (seen) this.#base = { x: seen.x, y: seen.y };
    this.#baseAt = frame.stamp + this.#offset;
    if (isNewCommand || hasMoved) this.#heldUntil = now + STILL_FRAMES * tickMicros * 2 ** frame.rateClass;
    const after = this.#replay(catalog, now);
    const fades = before && Math.hypot(before.x - after.x, before.y - after.y) <= this.#teleportMetres;
    const shown = fades ? before : after;
    this.#error = { x: shown.x - after.x, y: shown.y - after.y, at: now };
  }

  /** Moves the avatar to where it is predicted to be. @param {Entity | undefined} seen @param {Catalog} catalog @param {number} now */
  draw(seen, catalog, now) {
    if (!this.#areNamesChecked) {
      this.#areNamesChecked = true;
      for (const name of [...this.heldByName.keys(), ...this.onceByName.keys()]) findCommand(catalog, name);
    }
    if (!seen || seen !== this.#avatar || this.heldByName.size + this.onceByName.size === 0) return;
    const { x, y } = this.#positionAt(catalog, now);
    seen.drawX = x;
    seen.drawY = y;
  }

  /** Forgets the commands that a frame reflects and those that were lost, and says whether there were any. @param {number} stamp @param {number} tickMicros @param {number} now */
  #settle(stamp, tickMicros, now) {
    const count = this.#pending.length;
    for (const command of this.#pending.filter(({ appliedStamp }) => appliedStamp <= stamp)) {
      if (this.heldByName.has(command.name)) this.#held = command;
      // The tick that applies a command also moves the avatar by it.
      this.#learnOffset(command.sentAt - (command.appliedStamp - tickMicros), tickMicros);
    }
    this.#pending = this.#pending.filter((command) => command.appliedStamp > stamp && !isCommandLost(command, now));
    return this.#pending.length < count;
  }

  /** A sample that the wait for a tick cannot explain means that the link has changed, and is taken whole. @param {number} sample @param {number} tickMicros */
  #learnOffset(sample, tickMicros) {
    const isNear = Math.abs(sample - this.#offset) <= 2 * tickMicros;
    this.#offset = isNear ? this.#offset + (sample - this.#offset) / OFFSET_SMOOTHING : sample;
  }

  /** @param {Catalog} catalog @param {number} now */
  #positionAt(catalog, now) {
    const { x, y } = this.#replay(catalog, now);
    const left = Math.exp((this.#error.at - now) / CORRECTION_FADE_MICROS);
    return { x: x + this.#error.x * left, y: y + this.#error.y * left };
  }

  /** @param {Catalog} catalog @param {number} now */
  #replay(catalog, now) {
    let position = { ...this.#base };
    let inForce = this.#held;
    let until = this.#heldUntil;
    let from = Math.max(this.#baseAt, now - MAX_REPLAY_MICROS);
    for (const next of this.#pending) {
      if (isCommandLost(next, now)) continue;
      position = this.#advance(position, inForce, Math.min(next.sentAt, until) - from, catalog);
      from = Math.max(from, next.sentAt);
      const once = this.onceByName.get(next.name);
      if (once) position = insideSpace(once(position, next.fields), next, catalog);
      if (this.heldByName.has(next.name)) [inForce, until] = [next, now];
    }
    return this.#advance(position, inForce, Math.min(now, until) - from, catalog);
  }

  /** Goes tick by tick, as the server does. @param {Position} from @param {SentCommand | null} command @param {number} micros @param {Catalog} catalog */
  #advance(from, command, micros, catalog) {
    const tickMicros = 1e6 / catalog.tickRateHz;
    const motion = command && this.heldByName.get(command.name);
    let position = from;
    for (let left = micros; motion && left > 0; left -= tickMicros) {
      position = insideSpace(motion(position, command.fields, Math.min(left, tickMicros) / 1e6), command, catalog);
    }
    return position;
  }
}

/** @param {Position} position what a rule gave @param {SentCommand} command @param {Catalog} catalog */
function insideSpace(position, { name, fields }, { axes: [x, y] }) {
  if (!Number.isFinite(position?.x) || !Number.isFinite(position.y)) {
    const given = position ? `{ x: ${position.x}, y: ${position.y} }` : position;
    const names = Object.keys(fields).join(", ") || "none";
    throw new TypeError(
      `The rule for ${name} gave ${given}. It must give two numbers, { x, y }. Its command has: ${names}.`,
    );
  }
  return { x: x.clamp(position.x), y: y.clamp(position.y) };
}
