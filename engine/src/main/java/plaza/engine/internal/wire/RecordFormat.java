package plaza.engine.internal.wire;

import java.util.Arrays;
import java.util.function.ToIntFunction;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.Schema;
import plaza.engine.rules.Keys;

/**
 * Writes a catalog's records. Each is a string of bits padded to a whole byte, and depends only on the entity and on
 * the width of an index, never on the session or the record before it. So it is encoded once and then copied.
 *
 * <p>Each method writes at a byte's place and gives the next one.
 */
public final class RecordFormat {
    /** The size of the widest leave record. */
    public static final int MAX_LEAVE_BYTES = LittleEndian.bytesFor(Keys.MAX_INDEX_BITS + Keys.GENERATION_BITS);

    private final Catalog catalog;
    private final RowLayout[] layouts;
    private final int typeBits;
    private final int maxWords;
    private final int maxFields;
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
        maxUpdateBytes = LittleEndian.bytesFor(idBits + most(layout -> layout.fieldCount() + layout.valueBits()));
        maxEnterBytes = LittleEndian.bytesFor(idBits + Keys.GENERATION_BITS + most(RowLayout::valueBits));
    }

    public Catalog catalog() {
        return catalog;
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

    public int writeEnter(byte[] out, int at, int indexBits, long key, int type, long[] rows, int row) {
        int bit = LittleEndian.putBits(out, at * 8, indexBits + Keys.GENERATION_BITS, key);
        bit = LittleEndian.putBits(out, bit, typeBits, type);
        return writeValues(out, bit, layouts[type], layouts[type].allFields(), rows, row);
    }

    public int writeUpdate(byte[] out, int at, int indexBits, long key, int type, int fields, long[] rows, int row) {
        int bit = LittleEndian.putBits(out, at * 8, indexBits + typeBits, Keys.index(key) | (long) type << indexBits);
        bit = LittleEndian.putBits(out, bit, layouts[type].fieldCount(), Integer.toUnsignedLong(fields));
        return writeValues(out, bit, layouts[type], fields, rows, row);
    }

    private static int writeValues(byte[] out, int atBit, RowLayout layout, int fields, long[] rows, int row) {
        int bit = atBit;
        for (int rest = fields; rest != 0; rest &= rest - 1) {
            int field = Integer.numberOfTrailingZeros(rest);
            bit = LittleEndian.putBits(out, bit, layout.bits(field), layout.get(rows, row, field));
        }
        return LittleEndian.bytesFor(bit);
    }

    private int most(ToIntFunction<RowLayout> measure) {
        return Arrays.stream(layouts).mapToInt(measure).max().orElseThrow();
    }
}
