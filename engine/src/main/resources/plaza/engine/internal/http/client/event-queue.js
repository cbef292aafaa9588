// A session's events, from their arrival to their instant.
import { Reader } from "./bytes.js";
import { declared, fromCode, readWide } from "./catalog.js";
/** @import { Type, Value } from "./catalog.js" */
/** @import { Frame } from "./messages.js" */

/** @typedef {{ type: Type, tick: number, fields: Record<string, Value> }} GameEvent */

/** Four times what the server keeps. Only a page that sleeps gets here, and then the oldest counts as missed. */
const MAX_WAITING_EVENTS = 4096;

/** Events are taken out of a frame as it comes, so none is lost with a frame that is discarded. It outlasts a resume. */
export class EventQueue {
  /** How many events have come or been missed. */
  count = 0;
  /** @type {{ event: GameEvent, stamp: number, missedBefore: number }[]} */
  #waiting = [];

  get nextStamp() {
    return this.#waiting[0]?.stamp ?? Infinity;
  }

  /** @param {Frame} frame @param {Type[]} types */
  takeFrom(frame, types) {
    if (!frame.events) return;
    const { firstNumber, input } = frame.events;
    for (let number = firstNumber; input.hasMore; number++) {
      const ticksAgo = input.varint();
      const stamp = frame.stamp - (ticksAgo ? input.varint() : 0);
      const body = input.blob();
      if (number < this.count) continue;
      const event = readEvent(new Reader(body), types, frame.tick - ticksAgo);
      this.#waiting.push({ event, stamp, missedBefore: number - this.count });
      this.count = number + 1;
      if (this.#waiting.length > MAX_WAITING_EVENTS) {
        const oldest = this.takeNext();
        this.#waiting[0].missedBefore += oldest.missedBefore + 1;
      }
    }
  }

  discardWaiting() {
    this.#waiting = [];
  }

  takeNext() {
    return this.#waiting.splice(0, 1)[0];
  }
}

/** @param {Reader} body @param {Type[]} types @param {number} tick @returns {GameEvent} */
function readEvent(body, types, tick) {
  const type = declared(types, body.u8(), "a type of event");
  const values = type.fields.map((field) => {
    const { value } = field.isWide ? readWide(field, body) : fromCode(field, BigInt(body.varint()));
    // Where the step does not divide the range, the top code lies beyond it.
    return typeof value === "number" ? field.clamp(value) : value;
  });
  return { type, tick, fields: Object.fromEntries(type.fields.map(({ name }, i) => [name, values[i]])) };
}
