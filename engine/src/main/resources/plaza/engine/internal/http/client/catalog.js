// What a server declares in its welcome, and the values of the fields that it declares.
import { Reader, bitsIn, fromUtf8 } from "./bytes.js";
import { textCode } from "./digest.js";

/** @typedef {boolean | number | bigint | string} Value A 64-bit integer is a bigint. */
/** @typedef {{ code: bigint, value: Value }} CodedValue A value, with what stands for it in the value digest. */
/** @typedef {{ name: string, fields: Field[] }} Type A type of entity or of event. */
/** @typedef {Type & { isReliable: boolean }} Command */
/**
 * @typedef {object} Catalog
 * @property {string} name
 * @property {number} tickRateHz
 * @property {number} commandRateHz
 * @property {number} pingHz
 * @property {number} frameBytes
 * @property {number} clientMessageBytes
 * @property {Field[]} axes
 * @property {Type[]} types
 * @property {Command[]} commands
 * @property {Type[]} events
 */

/** The feature that adds texts, 64-bit integers, private fields, events and reliable commands. */
export const EXTENSION = 1;

const NUMBER_KINDS = /** @type {const} */ (["boolean", "integer", "decimal"]);
const OWNER_ONLY = 1;
const INT64 = 2;
const TEXT = 4;

/** One value of an entity, a command or an event. A text's `max` is its limit in bytes of UTF-8. */
export class Field {
  /** @type {"boolean" | "integer" | "decimal" | "int64" | "text"} */
  kind;
  isOwnerOnly = false;

  /** @internal @param {Reader} input */
  constructor(input) {
    this.name = input.text();
    this.kind = declared(NUMBER_KINDS, input.u8(), "a kind of field");
    this.min = input.f64();
    this.max = input.f64();
    this.step = input.f64();
    this.maxCode = Math.round((this.max - this.min) / this.step);
    this.bits = Math.max(1, bitsIn(this.maxCode));
  }

  get isWide() {
    return this.kind === "int64" || this.kind === "text";
  }

  /** The number that a code stands for. @param {number | bigint} code */
  decode(code) {
    return this.min + Number(code) * this.step;
  }

  /** @param {number} value */
  clamp(value) {
    return Math.min(this.max, Math.max(this.min, value));
  }

  /** The code of the nearest number that the field can hold. @param {number} value */
  encode(value) {
    return Math.min(this.maxCode, Math.max(0, Math.round((value - this.min) / this.step)));
  }
}

/** What the server names by its place in a list. @template T @param {readonly T[]} list @param {number} place @param {string} what */
export function declared(list, place, what) {
  if (place >= list.length) throw new RangeError(`${place} is not ${what}`);
  return list[place];
}

/** A text's code is a hash, so only that of the empty text can be given. @param {Field} field @param {bigint} code @returns {CodedValue} */
export function fromCode(field, code) {
  switch (field.kind) {
    case "boolean":
      return { code, value: code > 0n };
    case "int64":
      return { code, value: BigInt.asIntN(64, code) };
    case "text":
      return { code, value: "" };
    default:
      return { code, value: field.decode(code) };
  }
}

/** @param {Field} field @param {Reader} input @returns {CodedValue} */
export function readWide(field, input) {
  if (field.kind === "int64") return fromCode(field, input.u64());
  const utf8 = input.blob();
  return { code: textCode(utf8), value: fromUtf8(utf8) };
}

/** @param {Reader} input @returns {Catalog} */
export function readCatalog(input) {
  const readFields = () => input.list(() => new Field(input));
  const readType = () => ({ name: input.text(), fields: readFields() });
  /** @type {Catalog} */
  const catalog = {
    name: input.text(),
    tickRateHz: input.varint(),
    commandRateHz: input.varint(),
    pingHz: input.varint(),
    frameBytes: input.varint(),
    clientMessageBytes: input.varint(),
    axes: readFields(),
    types: input.list(readType),
    commands: input.list(() => ({ ...readType(), isReliable: false })),
    events: [],
  };
  if (input.hasMore && input.varint() & EXTENSION) {
    for (const type of catalog.types) readTraits(type, input);
    for (const command of catalog.commands) {
      readTraits(command, input);
      command.isReliable = input.u8() !== 0;
    }
    catalog.events = input.list(() => readTraits(readType(), input));
  }
  return catalog;
}

/** @param {Type} type @param {Reader} input */
function readTraits(type, input) {
  for (const field of type.fields) {
    const traits = input.u8();
    field.isOwnerOnly = (traits & OWNER_ONLY) !== 0;
    if (traits & INT64) field.kind = "int64";
    if (traits & TEXT) field.kind = "text";
  }
  return type;
}
