// The records of a frame: which entities leave, enter and change.
import { bitsIn } from "./bytes.js";
import { declared, fromCode, readWide } from "./catalog.js";
import { readCompactUpdates } from "./compact.js";
import { COMPACT_UPDATES, ENTERS, LEAVES } from "./messages.js";
/** @import { Reader } from "./bytes.js" */
/** @import { Catalog, CodedValue, Type } from "./catalog.js" */
/** @import { LowBits } from "./compact.js" */

/**
 * What a record says of an entity. Null stands for what it leaves as it was.
 * @typedef {object} Change
 * @property {boolean | null} isOwned
 * @property {bigint | LowBits | null} position
 * @property {(CodedValue | null)[]} values
 */
/** @typedef {{ kind: "leave", key: number }} Leave */
/** @typedef {Change & { kind: "enter", key: number, type: Type }} Enter */
/** @typedef {Change & { kind: "update", index: number, type: Type | null }} Update A compact one may not name the type. */
/** @typedef {Leave | Enter | Update} FrameRecord */

export const GENERATION_BITS = 16;
const ALL_FIELDS = -1;

/** @param {{ runs: Reader, indexBits: number }} frame @param {Catalog} catalog */
export function readRecords({ runs, indexBits }, catalog) {
  /** @type {FrameRecord[]} */
  const records = [];
  while (runs.hasMore) {
    const kind = runs.number(2);
    const count = runs.number(22);
    if (kind === COMPACT_UPDATES) {
      for (const update of readCompactUpdates(runs, count, indexBits, catalog)) records.push(update);
    } else {
      for (let read = 0; read < count; read++) records.push(readRecord(kind, runs, indexBits, catalog));
    }
  }
  return records;
}

/** @param {number} kind @param {Reader} runs @param {number} indexBits @param {Catalog} catalog @returns {FrameRecord} */
function readRecord(kind, runs, indexBits, catalog) {
  const name = runs.number(kind === LEAVES || kind === ENTERS ? indexBits + GENERATION_BITS : indexBits);
  if (kind === LEAVES) {
    runs.align();
    return { kind: "leave", key: name };
  }
  const type = declared(catalog.types, runs.number(bitsIn(catalog.types.length - 1)), "a type of entity");
  return kind === ENTERS
    ? { kind: "enter", key: name, type, ...readChange(type, ALL_FIELDS, runs, catalog) }
    : { kind: "update", index: name, type, ...readChange(type, runs.number(1 + type.fields.length), runs, catalog) };
}

/** Reads a record from its owner bit on. @param {Type} type @param {number} mask @param {Reader} runs @param {Catalog} catalog @returns {Change} */
function readChange({ fields }, mask, runs, { axes: [x, y] }) {
  const isOwned = fields.some((field) => field.isOwnerOnly) && runs.number(1) === 1;
  const isSent = fields.map((field, i) => (mask >>> (i + 1)) & 1 && (isOwned || !field.isOwnerOnly));
  const position = mask & 1 ? runs.code(x.bits + y.bits) : null;
  const numbers = fields.map((field, i) =>
    isSent[i] && !field.isWide ? fromCode(field, runs.code(field.bits)) : null,
  );
  runs.align();
  const values = fields.map((field, i) => (isSent[i] && field.isWide ? readWide(field, runs) : numbers[i]));
  return { isOwned, position, values };
}
