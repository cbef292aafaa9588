// The arithmetic of the digests, which wraps at 64 bits.

/** @param {bigint} value */
export const wrap = (value) => BigInt.asUintN(64, value);

/** @param {bigint} value */
export function mix(value) {
  let z = wrap(value + 0x9e3779b97f4a7c15n);
  z = wrap((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = wrap((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/** What stands for a text in the value digest. @param {Uint8Array} utf8 */
export const textCode = (utf8) => utf8.reduce((code, byte) => mix(code + BigInt(byte)), 0n);

export const EMPTY_DIGEST = mix(0n);
