package plaza.engine.internal.wire;

import java.util.Arrays;
import java.util.function.ToIntFunction;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.Schema;
import plaza.engine.rules.Keys;

/**
 * Writes a catalog's records. Each is a string of bits padded to a whole byte, and depends only on the entity and on
 * the width of an index, never on the record before it. So it is encoded once, and copied to all but an owner.
 *
 * <p>Unless it says otherwise, a method writes at a byte's place and gives the next one.
 */
public final class RecordFormat {
    /** The size of the widest leave record. */
    public static final int MAX_LEAVE_BYTES = LittleEndian.bytesFor(Keys.MAX_INDEX_BITS + Keys.GENERATION_BITS);

    private final Catalog catalog;
    private final RowLayout[] layouts;
    private final int typeBits;
    private final int maxWords;
    private final int maxFields;
    private final long features;
    private final boolean hasOwnerFields;
    private final int maxPackedUpdateBytes;
    private final int maxUpdateBytes;
    private final int maxEnterBytes;

    public RecordFormat(Catalog catalog) {
        this.catalog = catalog;
        Schema schema = catalog.schema();
        layouts = schema.entityTypes().stream()
                .map(type -> new RowLayout(schema.space(), type))
                .toArray(RowLayout[]::new);
        typeBits = Integer.SIZE - Integer.numberOfLeadingZeros(layouts.length - 1);
        maxWords = most(RowLayout::words);
        maxFields = most(RowLayout::fieldCount);
        int idBits = Keys.MAX_INDEX_BITS + typeBits;
        maxPackedUpdateBytes = most(layout -> packedBytes(layout, idBits));
        maxUpdateBytes = most(layout -> packedBytes(layout, idBits) + layout.maxWideBytes());
        maxEnterBytes = most(layout ->
                packedBytes(layout, idBits + Keys.GENERATION_BITS - layout.fieldCount()) + layout.maxWideBytes());
        features = Features.neededBy(schema);
        hasOwnerFields = most(RowLayout::ownerBits) > 0;
    }

    public Catalog catalog() {
        return catalog;
    }

    /** The {@link Features} that the catalog needs. */
    public long features() {
        return features;
    }

    /** Whether any type has a private field. */
    public boolean hasOwnerFields() {
        return hasOwnerFields;
    }

    public RowLayout layout(int type) {
        return layouts[type];
    }

    public int typeCount() {
        return layouts.length;
    }

    public int typeBits() {
        return typeBits;
    }

    /** The length of a row that holds an entity of any type. */
    public int maxWords() {
        return maxWords;
    }

    public int maxFields() {
        return maxFields;
    }

    /** The size of the widest update that has no wide field. */
    public int maxPackedUpdateBytes() {
        return maxPackedUpdateBytes;
    }

    public int maxUpdateBytes() {
        return maxUpdateBytes;
    }

    /** The size of the widest enter record, which is never less than that of a leave. */
    public int maxEnterBytes() {
        return maxEnterBytes;
    }

    public int maxRecordBytes() {
        return Math.max(maxEnterBytes, maxUpdateBytes);
    }

    public static int writeLeave(byte[] out, int at, int indexBits, long key) {
        return LittleEndian.bytesFor(LittleEndian.putBits(out, at * 8, indexBits + Keys.GENERATION_BITS, key));
    }

    /** Writes the start of an enter, and gives the place of its next bit. */
    public int beginEnter(byte[] out, int at, int indexBits, long key, int type, boolean isOwner) {
        int bit = LittleEndian.putBits(out, at * 8, indexBits + Keys.GENERATION_BITS, key);
        return LittleEndian.putBits(
                out, bit, typeBits + layouts[type].ownerBits(), type | (isOwner ? 1 << typeBits : 0));
    }

    /** Writes the start of an update, and gives the place of its next bit. */
    public int beginUpdate(byte[] out, int at, int indexBits, long key, int type, int fields, boolean isOwner) {
        RowLayout layout = layouts[type];
        int bit = LittleEndian.putBits(out, at * 8, indexBits + typeBits, Keys.index(key) | (long) type << indexBits);
        long flagged = Integer.toUnsignedLong(fields) | (isOwner ? 1L << layout.fieldCount() : 0);
        return LittleEndian.putBits(out, bit, layout.fieldCount() + layout.ownerBits(), flagged);
    }

    /** Ends a record's string of bits with the numbers among these fields. */
    public static int writeNumbers(byte[] out, int atBit, RowLayout layout, int fields, long[] rows, int row) {
        int bit = atBit;
        for (int rest = fields & ~layout.wideFields(); rest != 0; rest &= rest - 1) {
            int field = Integer.numberOfTrailingZeros(rest);
            bit = LittleEndian.putBits(out, bit, layout.bits(field), layout.get(rows, row, field));
        }
        return LittleEndian.bytesFor(bit);
    }

    public static int writeInt64(byte[] out, int at, long value) {
        LittleEndian.putLong(out, at, value);
        return at + Long.BYTES;
    }

    /** Writes a blob, whose length the limit on texts keeps within two bytes. */
    public static int writeText(byte[] out, int at, byte[] text) {
        int next = at;
        if (text.length >= 0x80) {
            out[next++] = (byte) (text.length | 0x80);
        }
        out[next++] = (byte) (text.length >= 0x80 ? text.length >>> 7 : text.length);
        System.arraycopy(text, 0, out, next, text.length);
        return next + text.length;
    }

    private static int packedBytes(RowLayout layout, int moreBits) {
        return LittleEndian.bytesFor(moreBits + layout.updateBits(layout.allFields()));
    }

    private int most(ToIntFunction<RowLayout> measure) {
        return Arrays.stream(layouts).mapToInt(measure).max().orElseThrow();
    }
}
