package plaza.engine.internal.wire;

import plaza.engine.catalog.Space;

/** Steps through a run that {@link CompactFormat} has written. It is reusable, and allocates nothing. */
public final class CompactReader {
    /** The type of a record that has only a position, and so does not say. */
    public static final int ANY_TYPE = -1;

    private static final byte[] NO_BYTES = {};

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
        int form = (int) body & ((1 << CompactFormat.FORM_BITS) - 1);
        values = body >>> CompactFormat.FORM_BITS;
        if (form == CompactFormat.WITH_MASK) {
            skip(CompactFormat.FORM_BITS + readMask());
        } else {
            type = ANY_TYPE;
            fields = CompactFormat.POSITION;
            lowBits = CompactFormat.lowBits(form);
            skip(CompactFormat.FORM_BITS + 2 * lowBits);
        }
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
        long x = nearest(word & xMask, values) & xMask;
        long y = nearest(word >>> xBits & yMask, values >>> lowBits) & yMask;
        return (word & ~(xMask | yMask << xBits)) | x | y << xBits;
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

    /** The code nearest to one that is held, among those that have the low bits of the other. */
    private long nearest(long held, long other) {
        int unsent = Long.SIZE - lowBits;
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
        long gap = (quotient + zeros) << remainderBits | (name >>> (zeros + 1) & ((1L << remainderBits) - 1));
        if ((index + 1 + gap) >>> indexBits != 0) {
            throw new WireException("a record's index is wider than its frame allows");
        }
        return index + 1 + (int) gap;
    }

    /** Takes the type, the mask and the size class off the values, and gives the length of the body after its form. */
    private int readMask() {
        type = takeFromValues(format.typeBits());
        if (type >= format.typeCount()) {
            throw new WireException("entity type " + type + " is not in the catalog");
        }
        RowLayout layout = format.layout(type);
        fields = takeFromValues(layout.fieldCount());
        int classBits = (fields & CompactFormat.POSITION) == 0 ? 0 : CompactFormat.SIZE_CLASS_BITS;
        lowBits = classBits == 0 ? 0 : CompactFormat.lowBits(takeFromValues(classBits));
        int length = format.typeBits()
                + layout.fieldCount()
                + classBits
                + 2 * lowBits
                + layout.numberBits(fields & ~CompactFormat.POSITION);
        if (CompactFormat.FORM_BITS + length > CompactFormat.MAX_BODY_BITS
                || (fields & (layout.wideFields() | layout.ownerFields())) != 0) {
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
