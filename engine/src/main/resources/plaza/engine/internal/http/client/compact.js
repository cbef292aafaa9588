// Compact updates, which name entities by the gaps between their indexes and send only the low bits of a position.
import { bitsIn } from "./bytes.js";
import { declared, fromCode } from "./catalog.js";
/** @import { Reader } from "./bytes.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Update } from "./records.js" */

/** @typedef {{ bits: number, x: bigint, y: bigint }} LowBits The low bits of a position. */

/** The feature that adds them, and distance tiers. */
export const COMPACT = 2;
export const COMPACT_RUN_MARK = 128;

const LOW_BITS = [3, 5, 8, 12];
const WITH_MASK = 3;

/**
 * Reads a run from after its header.
 * @param {Reader} runs @param {number} count @param {number} indexBits @param {Catalog} catalog
 * @returns {Generator<Update>}
 */
export function* readCompactUpdates(runs, count, indexBits, { types }) {
  const remainderBits = runs.u8() - COMPACT_RUN_MARK;
  if (remainderBits < 0 || remainderBits >= indexBits) throw new RangeError("a run is of no known kind");
  for (let read = 0, index = 0; read < count; read++) {
    index = read === 0 ? runs.number(indexBits) : index + 1 + readGap(runs, remainderBits);
    const form = runs.number(2);
    if (form === WITH_MASK) {
      const type = declared(types, runs.number(bitsIn(types.length - 1)), "a type of entity");
      const mask = runs.number(1 + type.fields.length);
      const position = mask & 1 ? readLowBits(runs, runs.number(2)) : null;
      const values = type.fields.map((field, i) =>
        (mask >>> (i + 1)) & 1 ? fromCode(field, runs.code(field.bits)) : null,
      );
      yield { kind: "update", index, type, isOwned: null, position, values };
    } else {
      yield { kind: "update", index, type: null, isOwned: null, position: readLowBits(runs, form), values: [] };
    }
  }
  runs.align();
}

/**
 * The position nearest to the one that is held, among those with these low bits.
 * @param {bigint} held @param {LowBits} low @param {Catalog} catalog
 */
export function moved(held, low, { axes: [x, y] }) {
  /** @param {bigint} code @param {bigint} lowCode @param {number} bits */
  const nearest = (code, lowCode, bits) => BigInt.asUintN(bits, code + BigInt.asIntN(low.bits, lowCode - code));
  const xCode = nearest(BigInt.asUintN(x.bits, held), low.x, x.bits);
  return xCode | (nearest(held >> BigInt(x.bits), low.y, y.bits) << BigInt(x.bits));
}

/** @param {Reader} runs @param {number} remainderBits */
function readGap(runs, remainderBits) {
  let quotient = 0;
  while (runs.number(1) === 0) quotient++;
  return quotient * 2 ** remainderBits + runs.number(remainderBits);
}

/** @param {Reader} runs @param {number} sizeClass */
function readLowBits(runs, sizeClass) {
  const bits = LOW_BITS[sizeClass];
  return { bits, x: runs.code(bits), y: runs.code(bits) };
}
