package plaza.engine.internal.wire;

import java.util.Arrays;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Space;
import plaza.engine.rules.SetDigest;

/**
 * Where one entity type's codes lie in a row of words, which is how both sides keep an entity. Field 0 is the
 * position, with x in its low bits, and the declared fields follow. No field straddles two words.
 */
public final class RowLayout {
    private final EntityType type;
    private final int[] bits;
    private final int[] word;
    private final int[] shift;
    private final int valueBits;

    RowLayout(Space space, EntityType type) {
        this.type = type;
        int count = type.fields().size() + 1;
        bits = new int[count];
        word = new int[count];
        shift = new int[count];
        bits[0] = space.x().bits() + space.y().bits();
        for (int field = 1; field < count; field++) {
            bits[field] = type.fields().get(field - 1).bits();
            int used = shift[field - 1] + bits[field - 1];
            boolean fits = used + bits[field] <= Long.SIZE;
            word[field] = fits ? word[field - 1] : word[field - 1] + 1;
            shift[field] = fits ? used : 0;
        }
        valueBits = Arrays.stream(bits).sum();
    }

    public EntityType type() {
        return type;
    }

    /** The number of fields, the position included. */
    public int fieldCount() {
        return bits.length;
    }

    /** A mask with a bit for every field. */
    public int allFields() {
        return (int) ((1L << bits.length) - 1);
    }

    public int bits(int field) {
        return bits[field];
    }

    /** The width of an update's mask and of the fields in it. */
    public int updateBits(int fields) {
        int total = bits.length;
        for (int rest = fields; rest != 0; rest &= rest - 1) {
            total += bits[Integer.numberOfTrailingZeros(rest)];
        }
        return total;
    }

    /** The width of all fields together. */
    public int valueBits() {
        return valueBits;
    }

    public int words() {
        return word[word.length - 1] + 1;
    }

    public long get(long[] rows, int at, int field) {
        return rows[at + word[field]] >>> shift[field] & ((1L << bits[field]) - 1);
    }

    public void set(long[] rows, int at, int field, long code) {
        int place = at + word[field];
        rows[place] = (rows[place] & ~(((1L << bits[field]) - 1) << shift[field])) | code << shift[field];
    }

    /** This entity's term in the digest of values, which is the wrapping sum of them all. */
    public long hash(long key, long[] rows, int at) {
        long hash = SetDigest.mix(key);
        for (int field = 0; field < bits.length; field++) {
            hash = SetDigest.mix(hash + get(rows, at, field));
        }
        return hash;
    }
}
