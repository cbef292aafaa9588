// The protocol's encodings, read and written.

/** The number of bits that a whole number takes. @param {number} value */
export const bitsIn = (value) => (value > 0 ? BigInt(value).toString(2).length : 0);

/** A leading byte order mark is part of a player's text, so it is kept. @param {Uint8Array} bytes */
export const fromUtf8 = (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

/** @param {string} value */
export const toUtf8 = (value) => new TextEncoder().encode(value);

/** @param {number | bigint} value @returns {number[]} */
export function varint(value) {
  const rest = BigInt(value) >> 7n;
  const low = Number(BigInt(value) & 127n);
  return rest ? [low | 128, ...varint(rest)] : [low];
}

/** @param {Uint8Array | number[]} bytes */
export const blob = (bytes) => [...varint(bytes.length), ...bytes];

/** @param {bigint} value */
export const u64 = (value) => Array.from({ length: 8 }, (_, i) => Number((value >> BigInt(8 * i)) & 255n));

export class Reader {
  #view;
  #endBit;
  #bit = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    // The padding lets a code near the end be read in one 64-bit load.
    const padded = new Uint8Array(bytes.length + 8);
    padded.set(bytes);
    this.#view = new DataView(padded.buffer);
    this.#endBit = bytes.length * 8;
  }

  get hasMore() {
    return this.#bit < this.#endBit;
  }

  /** @param {number} bits */
  #take(bits) {
    if (this.#bit + bits > this.#endBit) throw new RangeError("a message is cut short");
    this.#bit += bits;
    return this.#bit - bits;
  }

  /** @param {number} bits */
  code(bits) {
    const start = this.#take(bits);
    return BigInt.asUintN(bits, this.#view.getBigUint64(start >> 3, true) >> BigInt(start & 7));
  }

  /** @param {number} bits */
  number(bits) {
    return Number(this.code(bits));
  }

  /** @param {number} length */
  bytes(length) {
    return new Uint8Array(this.#view.buffer, this.#take(length * 8) >> 3, length);
  }

  /** @template T @param {() => T} readOne */
  list(readOne) {
    return Array.from({ length: this.varint() }, readOne);
  }

  align() {
    this.#bit = (this.#bit + 7) & ~7;
  }
  /** @param {number} bytesAhead */
  peekU8(bytesAhead) {
    return this.#view.getUint8((this.#bit >> 3) + bytesAhead);
  }
  u8() {
    return this.number(8);
  }
  u64() {
    return this.code(64);
  }
  f64() {
    return this.#view.getFloat64(this.#take(64) >> 3, true);
  }
  blob() {
    return this.bytes(this.varint());
  }
  text() {
    return fromUtf8(this.blob());
  }

  varint() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.u8();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }
}
