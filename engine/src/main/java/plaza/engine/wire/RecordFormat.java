package plaza.engine.wire;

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
    public static final int MAX_LEAVE_BYTES = Words.bytesFor(Keys.MAX_INDEX_BITS + Keys.GENERATION_BITS);

    private final Catalog catalog;
    private final Layout[] layouts;
    private final int typeBits;
    private final int maxWords;
    private final int maxFields;
    private final int maxUpdateBytes;
    private final int maxEnterBytes;

    public RecordFormat(Catalog catalog) {
        this.catalog = catalog;
        Schema schema = catalog.schema();
        layouts = schema.entityTypes().stream()
                .map(type -> new Layout(schema.space(), type))
                .toArray(Layout[]::new);
        typeBits = Integer.SIZE - Integer.numberOfLeadingZeros(layouts.length - 1);
        maxWords = most(Layout::words);
        maxFields = most(Layout::fieldCount);
        int idBits = Keys.MAX_INDEX_BITS + typeBits;
        maxUpdateBytes = Words.bytesFor(idBits + most(layout -> layout.fieldCount() + layout.valueBits()));
        maxEnterBytes = Words.bytesFor(idBits + Keys.GENERATION_BITS + most(Layout::valueBits));
    }

    public Catalog catalog() {
        return catalog;
    }

    public Layout layout(int type) {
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
        return Words.bytesFor(Words.putBits(out, at * 8, indexBits + Keys.GENERATION_BITS, key));
    }

    public int writeEnter(byte[] out, int at, int indexBits, long key, int type, long[] rows, int row) {
        int bit = Words.putBits(out, at * 8, indexBits + Keys.GENERATION_BITS, key);
        bit = Words.putBits(out, bit, typeBits, type);
        return writeValues(out, bit, layouts[type], layouts[type].allFields(), rows, row);
    }

    public int writeUpdate(byte[] out, int at, int indexBits, long key, int type, int fields, long[] rows, int row) {
        int bit = Words.putBits(out, at * 8, indexBits + typeBits, Keys.index(key) | (long) type << indexBits);
        bit = Words.putBits(out, bit, layouts[type].fieldCount(), Integer.toUnsignedLong(fields));
        return writeValues(out, bit, layouts[type], fields, rows, row);
    }

    private static int writeValues(byte[] out, int atBit, Layout layout, int fields, long[] rows, int row) {
        int bit = atBit;
        for (int rest = fields; rest != 0; rest &= rest - 1) {
            int field = Integer.numberOfTrailingZeros(rest);
            bit = Words.putBits(out, bit, layout.bits(field), layout.get(rows, row, field));
        }
        return Words.bytesFor(bit);
    }

    private int most(ToIntFunction<Layout> measure) {
        return Arrays.stream(layouts).mapToInt(measure).max().orElseThrow();
    }
}
