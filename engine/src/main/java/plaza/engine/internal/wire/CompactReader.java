package plaza.engine.internal.wire;

import java.util.function.IntUnaryOperator;
import plaza.engine.catalog.Space;

/** Steps through a run that {@link CompactFormat} has written. It is reusable, and allocates nothing. */
public final class CompactReader {
    /** The type of a record that has only a position, and so does not say. */
    public static final int ANY_TYPE = -1;

    private static final byte[] NO_BYTES = {};

    /** A word has 56 bits to use, and a body with only a position takes up to 18. */
    private static final int MOST_NAME_BITS_BESIDE_A_MOVE = 38;

    private final RecordFormat format;
    private final int xBits;
    private final long xMask;
    private final long yMask;
    private byte[] bytes = NO_BYTES;
    private int bit;
    private int endBit;
    private int indexBits;
    private int remainderBits;
    private int index;
    private int type;
    private int fields;
    private int lowBits;

    /** The record's position and numbers, from the lowest bit up. */
    private long values;

    public CompactReader(RecordFormat format) {
        this.format = format;
        Space space = format.catalog().schema().space();
        xBits = space.x().bits();
        xMask = (1L << xBits) - 1;
        yMask = (1L << space.y().bits()) - 1;
    }

    /** Turns to the run whose header ends at {@code at}, in a frame that ends at {@code end}. */
    public void open(byte[] frame, int at, int end, int frameIndexBits) {
        bytes = frame;
        bit = at * Byte.SIZE;
        endBit = end * Byte.SIZE;
        indexBits = frameIndexBits;
        index = -1;
        remainderBits = (int) take(Byte.SIZE) - CompactFormat.RUN_MARK;
        if (remainderBits < 0 || remainderBits >= indexBits) {
            throw new WireException("a frame has a run of an unknown kind");
        }
    }

    /** Reads the next record, which the run's count must promise. */
    public void next() {
        index = index < 0 ? (int) take(indexBits) : nextIndex();
        long body = peek();
        skip(formOf(body) == CompactFormat.WITH_MASK ? readWithMask(body) : readMove(body));
    }

    /**
     * Most records are a short gap and a position. This applies the records after one that {@link #next} has read, for as
     * long as they are of that kind and their entities have rows, and says how many that was.
     *
     * @param positionAt by index, the place in the rows of the word that starts with its position, or at most 0
     */
    public int applyMoves(int most, long[] rows, IntUnaryOperator positionAt) {
        byte[] frame = bytes;
        int gapBits = remainderBits;
        int atBit = bit;
        int last = index;
        int moved = 0;
        for (; moved < most; moved++) {
            long word = LittleEndian.getLong(frame, atBit >>> 3) >>> (atBit & 7);
            int zeros = Long.numberOfTrailingZeros(word);
            int nameBits = zeros + 1 + gapBits;
            long body = word >>> nameBits;
            int low = CompactFormat.lowBits(formOf(body));
            int end = atBit + nameBits + CompactFormat.FORM_BITS + 2 * low;
            long next = last + 1 + ((long) zeros << gapBits | (word >>> (zeros + 1) & ((1L << gapBits) - 1)));
            if (nameBits > MOST_NAME_BITS_BESIDE_A_MOVE
                    || formOf(body) == CompactFormat.WITH_MASK
                    || end > endBit
                    || next >>> indexBits != 0) {
                break;
            }
            int at = positionAt.applyAsInt((int) next);
            if (at <= 0) {
                break;
            }
            rows[at] = moved(rows[at], body >>> CompactFormat.FORM_BITS, low);
            atBit = end;
            last = (int) next;
        }
        bit = atBit;
        index = last;
        return moved;
    }

    /** The place of the byte after the last record that was read. */
    public int end() {
        return LittleEndian.bytesFor(bit);
    }

    public int index() {
        return index;
    }

    /** The entity's type, or {@link #ANY_TYPE}. */
    public int type() {
        return type;
    }

    /** The mask of the record's fields. */
    public int fields() {
        return fields;
    }

    /** How many low bits of each axis it has, which is 0 without a position. */
    public int lowBits() {
        return lowBits;
    }

    public long lowX() {
        return values & ((1L << lowBits) - 1);
    }

    public long lowY() {
        return values >>> lowBits & ((1L << lowBits) - 1);
    }

    /** The code of one of the record's declared fields. */
    public long code(int field) {
        RowLayout layout = format.layout(type);
        int before = layout.numberBits(fields & ~CompactFormat.POSITION & ((1 << field) - 1));
        return values >>> (2 * lowBits + before) & ((1L << layout.bits(field)) - 1);
    }

    /** Gives a word that starts with a position, with the record's position in place of that. */
    public long moved(long word) {
        return moved(word, values, lowBits);
    }

    /** Applies the record to the codes of its entity, which start at this place. */
    public void applyTo(long[] rows, int at) {
        if (lowBits > 0) {
            rows[at] = moved(rows[at]);
        }
        for (int rest = fields & ~CompactFormat.POSITION; rest != 0; rest &= rest - 1) {
            int field = Integer.numberOfTrailingZeros(rest);
            format.layout(type).set(rows, at, field, code(field));
        }
    }

    private long moved(long word, long position, int low) {
        long x = nearest(word & xMask, position, low) & xMask;
        long y = nearest(word >>> xBits & yMask, position >>> low, low) & yMask;
        return (word & ~(xMask | yMask << xBits)) | x | y << xBits;
    }

    /** The code nearest to one that is held, among those that have this many low bits of the other. */
    private static long nearest(long held, long other, int low) {
        int unsent = Long.SIZE - low;
        return held + ((other - held) << unsent >> unsent);
    }

    private int nextIndex() {
        long quotient = 0;
        long name = peek();
        for (; (int) name == 0; name = peek()) {
            skip(Integer.SIZE);
            quotient += Integer.SIZE;
        }
        int zeros = Long.numberOfTrailingZeros(name);
        skip(zeros + 1 + remainderBits);
        long next = index
                + 1
                + ((quotient + zeros) << remainderBits | (name >>> (zeros + 1) & ((1L << remainderBits) - 1)));
        if (next >>> indexBits != 0) {
            throw new WireException("a record's index is wider than its frame allows");
        }
        return (int) next;
    }

    private static int formOf(long body) {
        return (int) body & ((1 << CompactFormat.FORM_BITS) - 1);
    }

    /** Reads a body that has only a position, and gives its length. */
    private int readMove(long body) {
        values = body >>> CompactFormat.FORM_BITS;
        type = ANY_TYPE;
        fields = CompactFormat.POSITION;
        lowBits = CompactFormat.lowBits(formOf(body));
        return CompactFormat.FORM_BITS + 2 * lowBits;
    }

    /** Reads a body's type, mask and size class, and gives its length. */
    private int readWithMask(long body) {
        values = body >>> CompactFormat.FORM_BITS;
        type = takeFromValues(format.typeBits());
        if (type >= format.typeCount()) {
            throw new WireException("entity type " + type + " is not in the catalog");
        }
        RowLayout layout = format.layout(type);
        fields = takeFromValues(layout.fieldCount());
        int classBits = (fields & CompactFormat.POSITION) == 0 ? 0 : CompactFormat.SIZE_CLASS_BITS;
        lowBits = classBits == 0 ? 0 : CompactFormat.lowBits(takeFromValues(classBits));
        int length = CompactFormat.FORM_BITS
                + format.typeBits()
                + layout.fieldCount()
                + classBits
                + 2 * lowBits
                + layout.numberBits(fields & ~CompactFormat.POSITION);
        if (length > CompactFormat.MAX_BODY_BITS || (fields & (layout.wideFields() | layout.ownerFields())) != 0) {
            throw new WireException("a compact update has fields that only a plain one may have");
        }
        return length;
    }

    private int takeFromValues(int bits) {
        long taken = values & ((1L << bits) - 1);
        values >>>= bits;
        return (int) taken;
    }

    private long take(int bits) {
        long taken = peek() & ((1L << bits) - 1);
        skip(bits);
        return taken;
    }

    /** At least the next 56 bits, of which those past the frame's end mean nothing. */
    private long peek() {
        return LittleEndian.getLong(bytes, bit >>> 3) >>> (bit & 7);
    }

    private void skip(int bits) {
        bit += bits;
        if (bit > endBit) {
            throw new WireException("a frame is cut short");
        }
    }
}
