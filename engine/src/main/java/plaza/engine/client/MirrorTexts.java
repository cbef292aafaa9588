package plaza.engine.client;

import io.netty.util.collection.IntObjectHashMap;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.HeapShare;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Utf8;

/** The texts of a mirror's entities, whose rows hold only their codes. */
final class MirrorTexts {
    /** About what a string or an entry takes beside its contents. */
    private static final int OVERHEAD_BYTES = 64;

    /** One entity's, by field. */
    private static final class Entry {
        final long[] codes;
        final String[] texts;

        Entry(int fieldCount) {
            codes = new long[fieldCount];
            texts = new String[fieldCount];
        }

        long heapBytes() {
            long bytes = OVERHEAD_BYTES + 2L * Long.BYTES * codes.length;
            for (String text : texts) {
                bytes += heapBytesOf(text);
            }
            return bytes;
        }
    }

    /** For the decoder, which has no state of its own. */
    final ByteReader reader = new ByteReader();

    private final IntObjectHashMap<Entry> byIndex = new IntObjectHashMap<>();
    private final int fieldCount;
    private long heapBytes;

    MirrorTexts(int fieldCount) {
        this.fieldCount = fieldCount;
    }

    /** Takes a field's UTF-8 and its code. A text that comes again as it was makes no new string. */
    void put(int index, int field, long code, byte[] bytes, int offset, int length) {
        Entry entry = byIndex.get(index);
        if (entry == null) {
            entry = new Entry(fieldCount);
            byIndex.put(index, entry);
            heapBytes += entry.heapBytes();
        }
        if (entry.codes[field] != code) {
            String text = Utf8.decode(bytes, offset, length);
            heapBytes += heapBytesOf(text) - heapBytesOf(entry.texts[field]);
            entry.texts[field] = text;
            entry.codes[field] = code;
        }
        HeapShare.require(heapBytes, "the texts in view");
    }

    /** A text that is not empty. */
    String get(int index, int field) {
        return byIndex.get(index).texts[field];
    }

    void remove(int index) {
        Entry entry = byIndex.remove(index);
        heapBytes -= entry == null ? 0 : entry.heapBytes();
    }

    void clear() {
        byIndex.clear();
        heapBytes = 0;
    }

    private static long heapBytesOf(@Nullable String text) {
        return text == null || text.isEmpty() ? 0 : OVERHEAD_BYTES + (long) Character.BYTES * text.length();
    }
}
