// The client's copy of the entities in its view, and the records that change it.
import { Reader, bitsIn } from "./bytes.js";
import { declared, fromCode, readWide } from "./catalog.js";
import { moved, readCompactUpdates } from "./compact.js";
import { mix, wrap } from "./digest.js";
import { COMPACT_UPDATES, ENTERS, LEAVES } from "./messages.js";
/** @import { Catalog, CodedValue, Type, Value } from "./catalog.js" */

/**
 * An entity is the same object from its enter to its leave.
 * @typedef {object} Entity
 * @property {number} key
 * @property {Type} type
 * @property {number} x
 * @property {number} y
 * @property {Record<string, Value | undefined>} fields By name. A private field of another's entity is undefined.
 * @property {boolean} isOwned Whether this session owns it. Only a type with a private field tells.
 * @property {bigint[]} codes The position's code, then each field's.
 */
/** @typedef {{ isOwned: boolean, position: bigint | null, values: (CodedValue | null)[] }} Change What one record says. */

const GENERATION_BITS = 16;
const ALL_FIELDS = -1;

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

  clear() {
    for (const { key } of this) this.remove(key);
  }

  /** @param {number} key */
  remove(key) {
    const entity = this.get(key);
    if (!entity) return;
    this.#byIndex.delete(indexOf(key));
    this.#keySum = wrap(this.#keySum - mix(BigInt(key)));
    if (!this.#entered.delete(key)) this.#left.set(key, entity);
  }

  /** For the client alone. @param {{ runs: Reader, indexBits: number }} frame */
  apply({ runs, indexBits }) {
    while (runs.hasMore) {
      const kind = runs.number(2);
      const count = runs.number(22);
      if (kind === COMPACT_UPDATES) this.#applyCompactRun(count, indexBits, runs);
      else this.#applyRun(kind, count, indexBits, runs);
    }
  }

  /** For the client alone: what has gone and come since the last call. An entity that did both is in neither. */
  takeChanges() {
    const changes = { left: [...this.#left.values()], entered: [...this.#entered.values()] };
    this.#left.clear();
    this.#entered.clear();
    return changes;
  }

  /** @param {number} kind @param {number} count @param {number} indexBits @param {Reader} runs */
  #applyRun(kind, count, indexBits, runs) {
    for (let read = 0; read < count; read++) {
      if (kind === LEAVES) this.remove(runs.number(indexBits + GENERATION_BITS));
      else if (kind === ENTERS) this.#enter(runs.number(indexBits + GENERATION_BITS), runs);
      else this.#update(runs.number(indexBits), runs);
      runs.align();
    }
  }

  /** @param {number} count @param {number} indexBits @param {Reader} runs */
  #applyCompactRun(count, indexBits, runs) {
    for (const { index, type, low, values } of readCompactUpdates(runs, count, indexBits, this.#catalog)) {
      const entity = this.#byIndex.get(index);
      if (!entity || (type && type !== entity.type)) continue;
      const position = low && moved(entity.codes[0], low, this.#catalog);
      this.#write(entity, { isOwned: entity.isOwned, position, values });
    }
  }

  /** @param {number} key @param {Reader} runs */
  #enter(key, runs) {
    const type = this.#readType(runs);
    const replaced = this.#byIndex.get(indexOf(key));
    const change = this.#readChange(type, ALL_FIELDS, runs);
    if (replaced) this.remove(replaced.key);
    const entity = this.#left.get(key) ?? blankEntity(key, type);
    if (!this.#left.delete(key)) this.#entered.set(key, entity);
    this.#byIndex.set(indexOf(key), entity);
    this.#keySum = wrap(this.#keySum + mix(BigInt(key)));
    this.#write(entity, change);
  }

  /** @param {number} index @param {Reader} runs */
  #update(index, runs) {
    const type = this.#readType(runs);
    const entity = this.#byIndex.get(index);
    const change = this.#readChange(type, runs.number(1 + type.fields.length), runs);
    if (entity?.type === type) this.#write(entity, change);
  }

  /** @param {Reader} runs */
  #readType(runs) {
    const { types } = this.#catalog;
    return declared(types, runs.number(bitsIn(types.length - 1)), "a type of entity");
  }

  /** Reads a record from its owner bit on. @param {Type} type @param {number} mask @param {Reader} runs @returns {Change} */
  #readChange({ fields }, mask, runs) {
    const [x, y] = this.#catalog.axes;
    const isOwned = fields.some((field) => field.isOwnerOnly) && runs.number(1) === 1;
    const isSent = fields.map((field, i) => (mask >>> (i + 1)) & 1 && (isOwned || !field.isOwnerOnly));
    const position = mask & 1 ? runs.code(x.bits + y.bits) : null;
    const numbers = fields.map((field, i) =>
      isSent[i] && !field.isWide ? fromCode(field, runs.code(field.bits)) : null,
    );
    runs.align();
    return {
      isOwned,
      position,
      values: fields.map((field, i) => (isSent[i] && field.isWide ? readWide(field, runs) : numbers[i])),
    };
  }

  /** @param {Entity} entity @param {Change} change */
  #write(entity, { isOwned, position, values }) {
    const [x, y] = this.#catalog.axes;
    const codes = [position ?? entity.codes[0], ...entity.codes.slice(1)];
    entity.type.fields.forEach((field, i) => {
      const next = values[i] ?? (field.isOwnerOnly && isOwned !== entity.isOwned ? fromCode(field, 0n) : null);
      if (!next) return;
      codes[i + 1] = next.code;
      entity.fields[field.name] = field.isOwnerOnly && !isOwned ? undefined : next.value;
    });
    entity.isOwned = isOwned;
    entity.codes = codes;
    entity.x = x.decode(BigInt.asUintN(x.bits, codes[0]));
    entity.y = y.decode(codes[0] >> BigInt(x.bits));
  }
}

/** @param {number} key @param {Type} type @returns {Entity} */
function blankEntity(key, type) {
  const fields = Object.fromEntries(type.fields.map(({ name }) => [name, undefined]));
  return { key, type, x: 0, y: 0, fields, isOwned: false, codes: [0n, ...type.fields.map(() => 0n)] };
}
