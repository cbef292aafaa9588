package plaza.engine.internal.wire;

import plaza.engine.rules.Keys;

/**
 * Encodes updates for a compact run, which names its entities by the gaps between their indexes. All of a record but
 * that name is its <em>body</em>, which fits one word and is the same for every session with the same baseline.
 *
 * <p>A position travels as the low bits of its two codes, and the client takes the nearest codes that end in them. Unlike
 * a signed difference, that gives the same result from any position that the client may hold, which UDP needs.
 */
public final class CompactFormat {
    /** Stands for the body of an update that has no compact form. */
    public static final long NONE = 0;

    /** The byte that follows the run's header has this bit, and below it the width of a gap's remainder. */
    public static final int RUN_MARK = 0x80;

    /** The run's header, that byte and the padding. */
    public static final int RUN_OVERHEAD_BYTES = Runs.HEADER_BYTES + 2;

    /** A run's names take on average at most this many bits more than an index. */
    public static final int NAME_OVERHEAD_BITS = 2;

    static final int MAX_BODY_BITS = 56;
    private static final long BODY_MASK = (1L << MAX_BODY_BITS) - 1;

    /** A body starts with its form: the size class of a position that is all it has, or else {@link #WITH_MASK}. */
    static final int FORM_BITS = 2;

    static final int WITH_MASK = 3;
    static final int SIZE_CLASS_BITS = 2;
    static final int POSITION = 1;

    /** By size class, how many low bits of each axis are sent. */
    private static final int[] LOW_BITS = {3, 5, 8, 12};

    private final RecordFormat format;
    private final int xBits;
    private final int mostBodyBits;

    public CompactFormat(RecordFormat format) {
        this.format = format;
        xBits = format.catalog().schema().space().x().bits();
        // So the room that a frame keeps for plain updates is enough for compact ones.
        mostBodyBits = Math.min(
                MAX_BODY_BITS, Byte.SIZE * format.maxPackedUpdateBytes() - Keys.MAX_INDEX_BITS - NAME_OVERHEAD_BITS);
    }

    /** How many steps apart two positions are, along the axis on which they differ more. */
    public long steps(long position, long other) {
        long xMask = (1L << xBits) - 1;
        return Math.max(
                Math.abs((position & xMask) - (other & xMask)), Math.abs((position >>> xBits) - (other >>> xBits)));
    }

    /**
     * The body of an update of these fields, or {@link #NONE}.
     *
     * @param steps how far at most the position is from any that the client may hold
     */
    public long body(int type, int fields, long steps, long[] rows, int row) {
        RowLayout layout = format.layout(type);
        int sizeClass = sizeClassOf(steps);
        if (fields == 0 || sizeClass == LOW_BITS.length || (fields & layout.wideFields()) != 0) {
            return NONE;
        }
        boolean isMove = fields == POSITION && sizeClass < WITH_MASK;
        long body = isMove
                ? sizeClass
                : WITH_MASK | (type | Integer.toUnsignedLong(fields) << format.typeBits()) << FORM_BITS;
        int length = FORM_BITS + (isMove ? 0 : format.typeBits() + layout.fieldCount());
        if (!isMove && (fields & POSITION) != 0) {
            body |= (long) sizeClass << length;
            length += SIZE_CLASS_BITS;
        }
        for (int rest = fields; rest != 0 && length <= mostBodyBits; rest &= rest - 1) {
            int field = Integer.numberOfTrailingZeros(rest);
            long code = layout.get(rows, row, field);
            body |= (field == 0 ? lowBitsOf(code, lowBits(sizeClass)) : code) << length;
            length += field == 0 ? 2 * lowBits(sizeClass) : layout.bits(field);
        }
        return length <= mostBodyBits ? body | (long) length << MAX_BODY_BITS : NONE;
    }

    /** The number of bits in a body. */
    public static int length(long body) {
        return (int) (body >>> MAX_BODY_BITS);
    }

    /** Writes a run of updates, which are in order of index, and gives the next byte's place. */
    public static int writeRun(byte[] out, int at, int indexBits, int[] indexes, long[] bodies, int count) {
        // A Rice code with the mean gap's width. The quotients then add up to less than twice the count.
        int meanGap = (indexes[count - 1] - indexes[0]) / count;
        int remainderBits = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(meanGap | 1);
        Runs.writeHeader(out, at, Runs.COMPACT_UPDATES, count);
        out[at + Runs.HEADER_BYTES] = (byte) (RUN_MARK | remainderBits);
        int bit = (at + Runs.HEADER_BYTES + 1) * Byte.SIZE;
        bit = LittleEndian.putBits(out, bit, indexBits, indexes[0]);
        bit = LittleEndian.putBits(out, bit, length(bodies[0]), bodies[0] & BODY_MASK);

        // The bits of the unfinished byte stay in a register, since reading them back would wait for the last store.
        long pending = out[bit >>> 3] & 0xFF;
        for (int i = 1; i < count; i++) {
            int gap = indexes[i] - indexes[i - 1] - 1;
            int zeros = gap >>> remainderBits;
            long name = 1L | (gap & ((1L << remainderBits) - 1)) << 1;
            int nameBits = zeros + 1 + remainderBits;
            int recordBits = nameBits + length(bodies[i]);
            if (recordBits <= MAX_BODY_BITS) {
                pending |= (name << zeros | (bodies[i] & BODY_MASK) << nameBits) << (bit & 7);
                LittleEndian.putLong(out, bit >>> 3, pending);
                pending >>>= ((bit & 7) + recordBits) & ~7;
                bit += recordBits;
            } else {
                bit = appendZeros(out, bit, zeros);
                bit = LittleEndian.putBits(out, bit, 1 + remainderBits, name);
                bit = LittleEndian.putBits(out, bit, length(bodies[i]), bodies[i] & BODY_MASK);
                pending = out[bit >>> 3] & 0xFF;
            }
        }
        return LittleEndian.bytesFor(bit);
    }

    private static int appendZeros(byte[] out, int atBit, int count) {
        int bit = atBit;
        for (int left = count; left > 0; left -= MAX_BODY_BITS) {
            bit = LittleEndian.putBits(out, bit, Math.min(left, MAX_BODY_BITS), 0);
        }
        return bit;
    }

    static int lowBits(int sizeClass) {
        return LOW_BITS[sizeClass];
    }

    private static int sizeClassOf(long steps) {
        int sizeClass = 0;
        while (sizeClass < LOW_BITS.length && steps >= 1 << (LOW_BITS[sizeClass] - 1)) {
            sizeClass++;
        }
        return sizeClass;
    }

    private long lowBitsOf(long position, int bits) {
        long mask = (1L << bits) - 1;
        return (position & ((1L << xBits) - 1) & mask) | (position >>> xBits & mask) << bits;
    }
}
