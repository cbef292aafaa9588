package plaza.engine.client;

import io.netty.util.collection.IntObjectHashMap;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Utf8;

/** The texts of a mirror's entities, whose rows hold only their codes. */
final class MirrorTexts {
    /** One entity's, by field. */
    private static final class Entry {
        final long[] codes;
        final String[] texts;

        Entry(int fieldCount) {
            codes = new long[fieldCount];
            texts = new String[fieldCount];
        }
    }

    /** For the decoder, which has no state of its own. */
    final ByteReader reader = new ByteReader();

    private final IntObjectHashMap<Entry> byIndex = new IntObjectHashMap<>();
    private final int fieldCount;

    MirrorTexts(int fieldCount) {
        this.fieldCount = fieldCount;
    }

    /** Takes a field's UTF-8 and its code. A text that comes again as it was makes no new string. */
    void put(int index, int field, long code, byte[] bytes, int offset, int length) {
        Entry entry = byIndex.get(index);
        if (entry == null) {
            entry = new Entry(fieldCount);
            byIndex.put(index, entry);
        }
        if (entry.codes[field] != code) {
            entry.texts[field] = Utf8.decode(bytes, offset, length);
            entry.codes[field] = code;
        }
    }

    /** A text that is not empty. */
    String get(int index, int field) {
        return byIndex.get(index).texts[field];
    }

    void remove(int index) {
        byIndex.remove(index);
    }

    void clear() {
        byIndex.clear();
    }
}
