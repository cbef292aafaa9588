// The client's copy of the entities in its view.
import { fromCode } from "./catalog.js";
import { moved } from "./compact.js";
import { mix, wrap } from "./digest.js";
import { GENERATION_BITS, readRecords } from "./records.js";
/** @import { Catalog, Type, Value } from "./catalog.js" */
/** @import { Frame } from "./messages.js" */
/** @import { Change, Enter, FrameRecord, Update } from "./records.js" */

/** @typedef {{ x: number, y: number }} Position In metres. */
/**
 * An entity is the same object from its enter to its leave.
 * @typedef {object} Entity
 * @property {number} key
 * @property {Type} type
 * @property {number} x Where the last frame that was played put it.
 * @property {number} y
 * @property {number} drawX Where to draw it: between two frames, or for an avatar with predictions, ahead of them.
 * @property {number} drawY
 * @property {Record<string, Value | undefined>} fields By name. A private field of another's entity is undefined.
 * @property {boolean} isOwned Whether this session owns it. Only a type with a private field tells.
 * @property {bigint[]} codes The position's code, then each field's.
 */

/** @param {number} key */
const indexOf = (key) => Math.floor(key / 2 ** GENERATION_BITS);

/** The entities that a client can see. Iterating gives each of them. */
export class Mirror {
  /** @type {Map<number, Entity>} */
  #byIndex = new Map();
  /** By key, as is the next. @type {Map<number, Entity>} */
  #entered = new Map();
  /** @type {Map<number, Entity>} */
  #left = new Map();
  #keySum = 0n;
  #catalog;

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#catalog = catalog;
  }

  /** @returns {IterableIterator<Entity>} */
  [Symbol.iterator]() {
    return this.#byIndex.values();
  }
  get size() {
    return this.#byIndex.size;
  }
  get keyDigest() {
    return this.#keySum ^ mix(BigInt(this.size));
  }

  get valueDigest() {
    let sum = 0n;
    for (const { key, type, isOwned, codes } of this) {
      const known = codes.filter((_, i) => i === 0 || isOwned || !type.fields[i - 1].isOwnerOnly);
      sum += known.reduce((hash, code) => mix(hash + code), mix(BigInt(key)));
    }
    return wrap(sum);
  }

  /** The entity with a key, if it is in view. A key from a 64-bit field will do. @param {number | bigint} key */
  get(key) {
    const entity = this.#byIndex.get(indexOf(Number(key)));
    return entity?.key === Number(key) ? entity : undefined;
  }

  /** @internal */
  clear() {
    for (const { key } of this) this.remove(key);
  }

  /** @internal @param {number} key */
  remove(key) {
    const entity = this.get(key);
    if (!entity) return;
    this.#byIndex.delete(indexOf(key));
    this.#keySum = wrap(this.#keySum - mix(BigInt(key)));
    if (!this.#entered.delete(key)) this.#left.set(key, entity);
  }

  /** @internal @param {Frame} frame @param {FrameRecord[]} records */
  apply(frame, records = readRecords(frame, this.#catalog)) {
    for (const record of records) {
      if (record.kind === "leave") {
        this.remove(record.key);
      } else {
        const entity = record.kind === "enter" ? this.#enter(record) : this.subjectOf(record);
        if (entity) this.#write(entity, record);
      }
    }
  }

  /** The entity in view that a record is about. @internal @param {Enter | Update} record */
  subjectOf(record) {
    if (record.kind === "enter") return this.get(record.key);
    const entity = this.#byIndex.get(record.index);
    return !record.type || record.type === entity?.type ? entity : undefined;
  }

  /** @internal @param {Entity} entity @param {Change} change */
  positionAfter({ codes: [held] }, { position }) {
    const [x, y] = this.#catalog.axes;
    const code = position && typeof position === "object" ? moved(held, position, this.#catalog) : (position ?? held);
    return { code, x: x.decode(BigInt.asUintN(x.bits, code)), y: y.decode(code >> BigInt(x.bits)) };
  }

  /** What has gone and come since the last call. An entity that did both is in neither. @internal */
  takeChanges() {
    const changes = { left: [...this.#left.values()], entered: [...this.#entered.values()] };
    this.#left.clear();
    this.#entered.clear();
    return changes;
  }

  /** @param {Enter} record */
  #enter({ key, type }) {
    const replaced = this.#byIndex.get(indexOf(key));
    if (replaced) this.remove(replaced.key);
    const entity = this.#left.get(key) ?? blankEntity(key, type);
    if (!this.#left.delete(key)) this.#entered.set(key, entity);
    this.#byIndex.set(indexOf(key), entity);
    this.#keySum = wrap(this.#keySum + mix(BigInt(key)));
    return entity;
  }

  /** @param {Entity} entity @param {Change} change */
  #write(entity, change) {
    const { code, x, y } = this.positionAfter(entity, change);
    const isOwned = change.isOwned ?? entity.isOwned;
    const codes = [code, ...entity.codes.slice(1)];
    entity.type.fields.forEach((field, i) => {
      const next = change.values[i] ?? (field.isOwnerOnly && isOwned !== entity.isOwned ? fromCode(field, 0n) : null);
      if (!next) return;
      codes[i + 1] = next.code;
      entity.fields[field.name] = field.isOwnerOnly && !isOwned ? undefined : next.value;
    });
    entity.isOwned = isOwned;
    entity.codes = codes;
    entity.x = entity.drawX = x;
    entity.y = entity.drawY = y;
  }
}

/** @param {number} key @param {Type} type @returns {Entity} */
function blankEntity(key, type) {
  const fields = Object.fromEntries(type.fields.map(({ name }) => [name, undefined]));
  return {
    key,
    type,
    x: 0,
    y: 0,
    drawX: 0,
    drawY: 0,
    fields,
    isOwned: false,
    codes: [0n, ...type.fields.map(() => 0n)],
  };
}
