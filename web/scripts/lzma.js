// Unpacks the player, which is in the `.lzma` format. Browsers only have gzip built in, which would make a page a
// quarter larger. This follows the decoder in the LZMA SDK, and has only the default settings (lc=3, lp=0, pb=2).

const PAGE_DAMAGED = "This page is damaged. Download it again.";
const LZMA_HEADER_BYTES = 13;

/**
 * Makes a table of the probabilities that a bit is 0, in 2048ths. Each starts at a half, and adapts as it is used.
 * @param {number} count
 */
function newProbabilities(count) {
  return new Uint16Array(count).fill(1024);
}

/** Reads bits from range-coded data. */
class RangeDecoder {
  /** @param {Uint8Array} input */
  constructor(input) {
    this.input = input;
    this.position = 5;
    this.range = 0xffffffff;
    this.code = new DataView(input.buffer, input.byteOffset).getUint32(1);
  }

  normalise() {
    if (this.range >= 1 << 24) return;
    this.range *= 256;
    this.code = this.code * 256 + (this.input[this.position++] ?? 0);
  }

  /** @param {Uint16Array} probabilities @param {number} index */
  bit(probabilities, index) {
    const probability = probabilities[index] ?? 0;
    const bound = (this.range >>> 11) * probability;
    if (this.code < bound) {
      probabilities[index] = probability + ((2048 - probability) >> 5);
      this.range = bound;
      this.normalise();
      return 0;
    }
    probabilities[index] = probability - (probability >> 5);
    this.range -= bound;
    this.code -= bound;
    this.normalise();
    return 1;
  }

  /** Reads a number whose bits are as likely to be 0 as 1. @param {number} bits */
  direct(bits) {
    let number = 0;
    for (let count = 0; count < bits; count += 1) {
      this.range >>>= 1;
      const bit = this.code < this.range ? 0 : 1;
      this.code -= bit * this.range;
      number = 2 * number + bit;
      this.normalise();
    }
    return number;
  }

  /**
   * Reads a number, highest bit first, with the binary tree of probabilities that starts at `offset`.
   * @param {Uint16Array} probabilities @param {number} offset @param {number} bits
   */
  tree(probabilities, offset, bits) {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + this.bit(probabilities, offset + node);
    return node - (1 << bits);
  }

  /**
   * Reads a number as `tree` does, but lowest bit first.
   * @param {Uint16Array} probabilities @param {number} offset @param {number} bits
   */
  reverseTree(probabilities, offset, bits) {
    const reversed = this.tree(probabilities, offset, bits);
    let number = 0;
    for (let index = 0; index < bits; index += 1) number = 2 * number + ((reversed >> index) & 1);
    return number;
  }
}

/** Reads literals, which are bytes that are not copied from earlier output. */
class LiteralDecoder {
  probabilities = newProbabilities(8 * 0x300);

  /** @param {RangeDecoder} decoder @param {number} previousByte */
  read(decoder, previousByte) {
    return decoder.tree(this.probabilities, (previousByte >> 5) * 0x300, 8);
  }

  /**
   * Reads the literal that follows a match. `matchByte`, which would have continued the match, predicts its first bits.
   * @param {RangeDecoder} decoder @param {number} previousByte @param {number} matchByte
   */
  readAfterMatch(decoder, previousByte, matchByte) {
    const offset = (previousByte >> 5) * 0x300;
    let node = 1;
    for (let shift = 7; shift >= 0; shift -= 1) {
      const agreesSoFar = node === (0x100 + matchByte) >> (shift + 1);
      const table = agreesSoFar ? 1 + ((matchByte >> shift) & 1) : 0;
      node = 2 * node + decoder.bit(this.probabilities, offset + table * 0x100 + node);
    }
    return node - 0x100;
  }
}

/** Reads how many bytes a match copies. */
class LengthDecoder {
  choices = newProbabilities(2);
  low = newProbabilities(4 * 8);
  middle = newProbabilities(4 * 8);
  high = newProbabilities(256);

  /** @param {RangeDecoder} decoder @param {number} positionState */
  read(decoder, positionState) {
    if (!decoder.bit(this.choices, 0)) return 2 + decoder.tree(this.low, positionState * 8, 3);
    if (!decoder.bit(this.choices, 1)) return 10 + decoder.tree(this.middle, positionState * 8, 3);
    return 18 + decoder.tree(this.high, 0, 8);
  }
}

/** Reads how many bytes back a match starts. */
class DistanceDecoder {
  slots = newProbabilities(4 * 64);
  near = newProbabilities(128);
  lowestBits = newProbabilities(16);

  /** @param {RangeDecoder} decoder @param {number} length */
  read(decoder, length) {
    // A slot gives the distance's two highest bits, and the number of bits after them.
    const slot = decoder.tree(this.slots, Math.min(length - 2, 3) * 64, 6);
    if (slot < 4) return 1 + slot;
    const bits = (slot >> 1) - 1;
    const base = ((2 + (slot & 1)) << bits) >>> 0;
    if (slot < 14) return 1 + base + decoder.reverseTree(this.near, base - slot, bits);
    return 1 + base + 16 * decoder.direct(bits - 4) + decoder.reverseTree(this.lowestBits, 0, 4);
  }
}

/** @param {Uint8Array} file A `.lzma` file whose header gives the unpacked size. */
function unpackLzma(file) {
  const output = new Uint8Array(new DataView(file.buffer, file.byteOffset).getUint32(5, true));
  const decoder = new RangeDecoder(file.subarray(LZMA_HEADER_BYTES));
  const literals = new LiteralDecoder();
  const distances = new DistanceDecoder();
  const matchLengths = new LengthDecoder();
  const repeatLengths = new LengthDecoder();
  const isMatch = newProbabilities(12 * 4);
  const isRepeat = newProbabilities(12);
  const isOlderRepeat = newProbabilities(12 * 3);
  const isLongRepeat = newProbabilities(12 * 4);
  /** The four latest distances, newest first. A repeat is a match that uses one of them again. */
  const recent = Uint32Array.of(1, 1, 1, 1);
  /** Which of 12 patterns the latest literals and matches form. It is below 7 just after a literal. */
  let state = 0;
  let position = 0;
  while (position < output.length) {
    const positionState = position & 3;
    const isAfterLiteral = state < 7;
    let distance = recent[0] ?? 0;
    if (!decoder.bit(isMatch, state * 4 + positionState)) {
      const previousByte = position === 0 ? 0 : (output[position - 1] ?? 0);
      if (isAfterLiteral) output[position] = literals.read(decoder, previousByte);
      else output[position] = literals.readAfterMatch(decoder, previousByte, output[position - distance] ?? 0);
      position += 1;
      state = state < 10 ? Math.max(state - 3, 0) : state - 6;
      continue;
    }
    let length;
    let recentIndex = 0;
    if (!decoder.bit(isRepeat, state)) {
      length = matchLengths.read(decoder, positionState);
      distance = distances.read(decoder, length);
      recentIndex = 3;
      state = isAfterLiteral ? 7 : 10;
    } else {
      while (recentIndex < 3 && decoder.bit(isOlderRepeat, state * 3 + recentIndex)) recentIndex += 1;
      const isOneByte = recentIndex === 0 && !decoder.bit(isLongRepeat, state * 4 + positionState);
      length = isOneByte ? 1 : repeatLengths.read(decoder, positionState);
      distance = recent[recentIndex] ?? 0;
      state = isAfterLiteral ? (isOneByte ? 9 : 8) : 11;
    }
    if (distance > position) throw new Error(PAGE_DAMAGED);
    for (; recentIndex > 0; recentIndex -= 1) recent[recentIndex] = recent[recentIndex - 1] ?? 0;
    recent[0] = distance;
    for (const end = position + length; position < end; position += 1) output[position] = output[position - distance] ?? 0;
  }
  // The format has no checksum, but intact data leaves nothing over.
  if (decoder.code !== 0) throw new Error(PAGE_DAMAGED);
  return output;
}
