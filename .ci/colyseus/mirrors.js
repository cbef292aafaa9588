// Has Colyseus encode seeded random changes, and compares plaza's mirror with the server's state after each patch.
// Colyseus encodes some series of changes wrongly. So a session's comparison ends at the first difference, which is a
// fault unless Colyseus's own decoder fails at the same patch.
// Usage: node mirrors.js JAVA_COMMAND...
import { execFileSync } from "node:child_process";
import { isDeepStrictEqual } from "node:util";
import { ClientState, SchemaSerializer } from "@colyseus/core";
import { Encoder, MapSchema, Reflection, StateView } from "@colyseus/schema";
import { IS_0_18, RandomState, pick, seeded } from "./random-state.js";

/** @typedef {Record<string, any>} Json */
/**
 * @typedef {object} Step
 * @property {Buffer} patch
 * @property {string[]} changes
 * @property {Json} expected The server's state, as far as the client may see it.
 * @property {string[]} theirWrongFields Where Colyseus's own decoder differs from that.
 * @property {boolean} theyComplained Whether it warned or threw.
 */

const ROOMS = Number(process.env.ROOMS ?? 50);
const PATCHES_PER_ROOM = 20;
const LEAST_COMPARED_CHANGES = 3000;
const FILTERED = ["viewMap", "viewArray", "unitStream"];

Encoder.BUFFER_SIZE = 64 << 10;
let brokenEncoderCount = 0;
let complaintCount = 0;
console.warn = console.error = () => complaintCount++;

/** @type {(value: any, sees: (item: unknown) => boolean, field?: string) => any} What a client should have, as JSON. */
function visible(value, sees, field = "") {
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object") return value;
  if (!("forEach" in value)) {
    const fields = Object.keys(value.toJSON()).filter((name) => name !== "secret" || sees(value));
    return Object.fromEntries(fields.map((name) => [name, visible(Reflect.get(value, name), sees, name)]));
  }
  /** @type {[string, unknown][]} */
  const entries = [];
  value.forEach((/** @type {unknown} */ item, /** @type {string} */ key) => {
    if (!FILTERED.includes(field) || sees(item)) entries.push([key, visible(item, sees)]);
  });
  return value instanceof MapSchema ? Object.fromEntries(entries) : entries.map(([, item]) => item);
}

/** @type {(state: Json) => Json} Colyseus sends neither the order of a filtered collection nor an empty one. */
function comparable(state) {
  /** @type {(items: Json | Json[]) => Json[]} */
  const sorted = (items = []) =>
    (Array.isArray(items) ? items : Object.entries(items).map(([key, item]) => ({ key, ...item }))).sort(
      (a, b) => a.id - b.id,
    );
  return { ...state, ...Object.fromEntries(FILTERED.map((name) => [name, sorted(state[name])])) };
}

/** @type {(a: Json, b: Json) => string[]} */
const differingFields = (a, b) => Object.keys({ ...a, ...b }).filter((name) => !isDeepStrictEqual(a[name], b[name]));

/** One client of a room, which Colyseus's serializer writes to. */
class Session {
  state = ClientState.JOINED;
  view = new StateView();
  /** @type {Set<unknown>} */
  seen = new Set();
  /** @type {Step[]} */
  steps = [];
  received = Buffer.alloc(0);

  /** @param {Uint8Array} schema */
  constructor(schema) {
    this.schema = Buffer.from(schema);
    this.decoder = Reflection.decode(this.schema);
  }

  /** @param {Uint8Array} message */
  raw(message) {
    this.received = Buffer.from(message.subarray(1));
  }

  /** @type {(serverState: unknown, changes: string[]) => void} */
  record = (serverState, changes) => {
    const last = this.steps.at(-1);
    if (last?.theyComplained && last.theirWrongFields.length > 0) return;
    const patch = this.received;
    this.received = Buffer.alloc(0);
    const expected = comparable(visible(serverState, (item) => this.seen.has(item)));
    let theirWrongFields = Object.keys(expected);
    complaintCount = 0;
    try {
      this.decoder.decode(patch);
      theirWrongFields = differingFields(comparable(visible(this.decoder.state, () => true)), expected);
    } catch {
      complaintCount++;
    }
    this.steps.push({ patch, changes, expected, theirWrongFields, theyComplained: complaintCount > 0 });
  };
}

/** @type {(seed: number) => {sessions: Session[], kinds: string[]}} */
function playRoom(seed) {
  const random = seeded(seed);
  const world = new RandomState(random);
  /** @type {any} */
  const serializer = new SchemaSerializer();
  serializer.reset(world.state);
  /** @type {Session[]} */
  const sessions = [];
  /** @type {(operation: "add" | "remove") => () => void} */
  const viewChange = (operation) => () => {
    for (const { view, seen } of sessions) {
      const item = /** @type {any} */ (
        pick(
          random,
          world.viewable().filter((other) => seen.has(other) === (operation === "remove")),
        )
      );
      if (item) {
        view[operation](item);
        seen[operation === "add" ? "add" : "delete"](item);
      }
    }
  };
  /** @type {Record<string, () => unknown>} */
  const changes = { ...world.changes, "view.add": viewChange("add"), "view.remove": viewChange("remove") };
  const kinds = Object.keys(changes);
  /** @type {(count: number, choices: string[]) => string[]} */
  const change = (count, choices) => {
    const made = Array.from({ length: count }, () => pick(random, choices));
    for (const kind of made) changes[kind]();
    return made;
  };
  const join = () => {
    const session = new Session(serializer.handshake());
    sessions.push(session);
    session.view.add(world.state.primitives);
    session.raw(serializer.getFullState(session));
    session.record(world.state, []);
  };
  const patch = (/** @type {string[]} */ made) => {
    serializer.applyPatches(sessions);
    for (const session of sessions) session.record(world.state, made);
  };

  patch([]);
  join();
  patch(
    change(
      40,
      kinds.filter((kind) => /\.(add|push)$/.test(kind)),
    ),
  );
  try {
    for (let i = 0; i < PATCHES_PER_ROOM; i++) {
      const made = change(1 + random(4), random(6) ? kinds : ["view.add", "view.add", "view.remove", "unit.hp"]);
      // A client joins between patches, so the next one repeats what its full state had.
      if (i === PATCHES_PER_ROOM / 2) join();
      patch(made);
    }
  } catch (thrown) {
    if (!String(Object(thrown).stack).split("\n")[1].includes("@colyseus")) throw thrown;
    brokenEncoderCount++;
  }
  return { sessions, kinds };
}

/** @type {(sessions: Session[]) => {isWhole: boolean, state: Json}[]} The mirror after each patch of each session. */
function mirror(sessions) {
  const [java, ...javaArguments] = process.argv.slice(2);
  const lines = sessions.map(({ schema, steps }) =>
    [schema, ...steps.map((step) => step.patch)].map((bytes) => bytes.toString("base64")).join(),
  );
  const output = execFileSync(java, [...javaArguments, IS_0_18 ? "SINCE_0_18" : "BEFORE_0_18"], {
    input: lines.join("\n"),
    encoding: "utf8",
    maxBuffer: 1 << 29,
  });
  // A 64-bit number would lose digits as a JSON number.
  return output
    .replace(/("big\w+":)(-?\d+)/g, '$1"$2"')
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const rooms = Array.from({ length: ROOMS }, (_, seed) => playRoom(seed));
const sessions = rooms.flatMap((room) => room.sessions);
const mirrors = mirror(sessions);
/** @type {string[]} */
const faults = [];
/** @type {Step[]} */
const equal = [];
let excusedCount = 0;
for (const { steps } of sessions) {
  for (const [at, { isWhole, state }] of mirrors.splice(0, steps.length).entries()) {
    const { patch, changes, expected, theirWrongFields, theyComplained } = steps[at];
    const wrongFields = differingFields(comparable(state), expected);
    if (wrongFields.length === 0 && (isWhole || theyComplained)) {
      equal.push(steps[at]);
      continue;
    }
    if (theyComplained || wrongFields.some((name) => theirWrongFields.includes(name))) {
      excusedCount++;
    } else {
      faults.push(
        `After ${changes}, the mirror is wrong in [${wrongFields}]${isWhole ? "" : " and diverges"}: ${patch.toString("hex")}`,
      );
    }
    break;
  }
}

const compared = equal.flatMap((step) => step.changes);
const untried = rooms[0].kinds.filter((kind) => !compared.includes(kind));
if (untried.length > 0) faults.push(`Never equal after: ${untried}.`);
if (compared.length < LEAST_COMPARED_CHANGES) faults.push(`Equal after only ${compared.length} changes.`);

console.log(`The mirror equals the server after ${equal.length} patches, with ${compared.length} changes of ${rooms[0].kinds.length} kinds.
Colyseus's own decoder differs after ${equal.filter((step) => step.theirWrongFields.length > 0).length} of those patches.
Both decoders failed in ${excusedCount} of ${sessions.length} sessions, and Colyseus's encoder threw in ${brokenEncoderCount} of ${ROOMS} rooms.`);
for (const fault of faults.slice(0, 5)) console.log(fault);
process.exitCode = faults.length === 0 ? 0 : 1;
