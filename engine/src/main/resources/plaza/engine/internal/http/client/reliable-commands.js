// A session's reliable commands, from their sending until the server says that it has applied them.
import { blob, varint } from "./bytes.js";

/** Two seconds' worth at the usual limit on a session's commands. */
const MAX_WAITING_COMMANDS = 256;

/** It outlasts a resume. */
export class ReliableCommands {
  /** Each as a blob. @type {number[][]} */
  #waiting = [];
  #lastApplied = 0;
  #sentCount = 0;
  /** When the oldest was last sent, or the one before it confirmed. */
  #waitingSince = 0;

  get size() {
    return this.#waiting.length;
  }

  /** Gives its id, or 0 if too many wait already. @param {number[]} command from its type on */
  add(command) {
    if (this.size === MAX_WAITING_COMMANDS) return 0;
    const id = this.#lastApplied + this.size + 1;
    this.#waiting.push(blob([...varint(id), ...command]));
    return id;
  }

  /** @param {number} id @param {number} now */
  confirm(id, now) {
    const count = id - this.#lastApplied;
    if (count > this.size) throw new RangeError("it has applied a command that was never sent");
    if (count <= 0) return;
    this.#waiting.splice(0, count);
    this.#lastApplied = id;
    this.#sentCount = Math.max(0, this.#sentCount - count);
    this.#waitingSince = now;
  }

  /** Whether the oldest is to be sent, again or for the first time. @param {number} now @param {number} patienceMicros */
  isOldestDue(now, patienceMicros) {
    return this.#sentCount === 0 || now - this.#waitingSince >= patienceMicros;
  }

  rewind() {
    this.#sentCount = 0;
  }

  /** The bytes of those that are next to be sent, as many as there is room for. @param {number} roomBytes @param {number} now */
  takeUnsent(roomBytes, now) {
    if (this.#sentCount === 0) this.#waitingSince = now;
    const bytes = [];
    for (const command of this.#waiting.slice(this.#sentCount)) {
      if (bytes.length + command.length > roomBytes) break;
      bytes.push(...command);
      this.#sentCount++;
    }
    return bytes;
  }
}
