package plaza.engine.internal.wire;

import java.util.function.Predicate;
import java.util.stream.IntStream;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.rules.SetDigest;

/**
 * Where one entity type's codes lie in a row of words, which is how both sides keep an entity. Field 0 is the
 * position, with x in its low bits, and the declared fields follow. No field straddles two words.
 *
 * <p>A <em>wide</em> field is a text or a 64-bit integer. Its code takes a whole word, and in a record it comes after
 * the string of bits.
 */
public final class RowLayout {
    private final EntityType type;
    private final int[] bits;
    private final int[] word;
    private final int[] shift;
    private final int wideFields;
    private final int ownerFields;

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
        wideFields = maskOf(type, field -> !field.hasRange());
        ownerFields = maskOf(type, Field::isOwnerOnly);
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

    public int wideFields() {
        return wideFields;
    }

    /** The mask of the private fields. */
    public int ownerFields() {
        return ownerFields;
    }

    /** The mask of the fields that a session is sent. */
    public int fieldsFor(boolean isOwner) {
        return isOwner ? allFields() : allFields() & ~ownerFields;
    }

    /** The width of the flag that says whether a record is the owner's. Only a type with private fields has it. */
    public int ownerBits() {
        return ownerFields == 0 ? 0 : 1;
    }

    /** One of the declared fields, which start at 1. */
    public Field field(int field) {
        return type.fields().get(field - 1);
    }

    public int bits(int field) {
        return bits[field];
    }

    /** The width of an update's mask, its owner's flag and the numbers in the mask. */
    public int updateBits(int fields) {
        return bits.length + ownerBits() + numberBits(fields);
    }

    /** The width of the numbers in a mask. */
    int numberBits(int fields) {
        int total = 0;
        for (int rest = fields & ~wideFields; rest != 0; rest &= rest - 1) {
            total += bits[Integer.numberOfTrailingZeros(rest)];
        }
        return total;
    }

    /** The most that the wide fields take in a record. */
    int maxWideBytes() {
        return ValueList.maxBytes(
                type.fields().stream().filter(field -> !field.hasRange()).toList());
    }

    public int words() {
        return word[word.length - 1] + 1;
    }

    public long get(long[] rows, int at, int field) {
        return rows[at + word[field]] >>> shift[field] & -1L >>> -bits[field];
    }

    public void set(long[] rows, int at, int field, long code) {
        int place = at + word[field];
        rows[place] = (rows[place] & ~(-1L >>> -bits[field] << shift[field])) | code << shift[field];
    }

    /** This entity's term in the digest of values, which is the wrapping sum of them all. */
    public long hash(long key, boolean isOwner, long[] rows, int at) {
        long hash = SetDigest.mix(key);
        for (int rest = fieldsFor(isOwner); rest != 0; rest &= rest - 1) {
            hash = SetDigest.mix(hash + get(rows, at, Integer.numberOfTrailingZeros(rest)));
        }
        return hash;
    }

    private static int maskOf(EntityType type, Predicate<Field> test) {
        return IntStream.range(0, type.fields().size())
                .filter(index -> test.test(type.fields().get(index)))
                .map(index -> 2 << index)
                .sum();
    }
}
