package plaza.engine.catalog;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A named value of an entity, a command or an event. A number has a range, and travels as a whole number of steps above
 * the range's minimum, in as few bits as that takes. A text or a 64-bit integer travels as it is.
 */
public final class Field {
    /** The widest number. With up to seven bits of misalignment, it is still read in one 64-bit load. */
    public static final int MAX_BITS = 56;

    /** The highest limit that a text can have. */
    public static final int MAX_TEXT_BYTES = 4096;

    /** What a field holds. */
    public enum Kind {
        /** False or true, as 0 or 1. */
        BOOLEAN,
        /** A whole number. */
        INTEGER,
        /** A real number, rounded to the field's step. */
        DECIMAL,
        /** Any {@code long}, such as an account's id or an entity's key. */
        INT64,
        /** UTF-8 of at most {@link Field#maxBytes} bytes. */
        TEXT
    }

    /** A double holds every whole number up to here. */
    private static final double MAX_STEPS = 0x1p52;

    private final String name;
    private final Kind kind;
    private final double min;
    private final double max;
    private final double step;
    private final long maxCode;
    private final boolean isOwnerOnly;

    private Field(String name, Kind kind, double min, double max, double step, long maxCode, boolean isOwnerOnly) {
        this.name = Declarations.name(name);
        this.kind = kind;
        this.min = min;
        this.max = max;
        this.step = step;
        this.maxCode = maxCode;
        this.isOwnerOnly = isOwnerOnly;
    }

    private static Field number(String name, Kind kind, double min, double max, double step) {
        double steps = (max - min) / step;
        if (!(step > 0 && Double.isFinite(step) && steps >= 0 && steps <= MAX_STEPS)) {
            throw new IllegalArgumentException(
                    "Field %s runs from %s to %s in steps of %s. Give it a finite range, a positive step and at most 2^52 steps."
                            .formatted(name, min, max, step));
        }
        return new Field(name, kind, min, max, step, Math.round(steps), false);
    }

    /** A field that is false or true. */
    public static Field bool(String name) {
        return number(name, Kind.BOOLEAN, 0, 1, 1);
    }

    /** A whole number from {@code min} to {@code max}, both included. */
    public static Field integer(String name, long min, long max) {
        if (min < -MAX_STEPS || max > MAX_STEPS) {
            throw new IllegalArgumentException(
                    "Field " + name + " must stay between -2^52 and 2^52. Field.int64 holds any long.");
        }
        return number(name, Kind.INTEGER, (double) min, (double) max, 1);
    }

    /** A real number from {@code min} to {@code max}, which clients see to the nearest {@code step}. */
    public static Field decimal(String name, double min, double max, double step) {
        return number(name, Kind.DECIMAL, min, max, step);
    }

    /** Any {@code long}, exactly. It takes eight bytes. */
    public static Field int64(String name) {
        return new Field(name, Kind.INT64, -0x1p63, 0x1p63, 1, -1, false);
    }

    /** A text of at most {@code maxBytes} in UTF-8, in which a character takes one to four. */
    public static Field text(String name, int maxBytes) {
        if (maxBytes < 1 || maxBytes > MAX_TEXT_BYTES) {
            throw new IllegalArgumentException("Field %s has a limit of %s bytes. Give it one from 1 to %s."
                    .formatted(name, maxBytes, MAX_TEXT_BYTES));
        }
        return new Field(name, Kind.TEXT, 0, maxBytes, 1, -1, false);
    }

    /** This field of an entity, sent only to the session that owns the entity. */
    public Field ownerOnly() {
        return new Field(name, kind, min, max, step, maxCode, true);
    }

    /** Whether only an entity's owner is sent it. */
    public boolean isOwnerOnly() {
        return isOwnerOnly;
    }

    /** Whether it is a boolean, an integer or a decimal. Only those have a range, a step and codes. */
    public boolean hasRange() {
        return maxCode >= 0;
    }

    /** The field's name. */
    public String name() {
        return name;
    }

    /** What the field holds. */
    public Kind kind() {
        return kind;
    }

    /** The lowest value. */
    public double min() {
        return min;
    }

    /** The highest value. */
    public double max() {
        return max;
    }

    /** The most bytes of UTF-8 that a text holds. It is 0 for any other kind. */
    public int maxBytes() {
        return kind == Kind.TEXT ? (int) max : 0;
    }

    /** The distance between neighbouring values. */
    public double step() {
        return step;
    }

    /** The code of the highest value. */
    public long maxCode() {
        return maxCode;
    }

    /** How many bits a code takes: at least one. */
    public int bits() {
        return Long.SIZE - Long.numberOfLeadingZeros(maxCode | 1);
    }

    /** The nearest value that is within the range. */
    public double clamp(double value) {
        return value < min ? min : value > max ? max : value;
    }

    /** The code of the step nearest to a value. A value outside the range gives the code of that end. */
    public long encode(double value) {
        return Math.max(0, Math.min(maxCode, Math.round((value - min) / step)));
    }

    /** The value that a code stands for. */
    public double decode(long code) {
        return min + code * step;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Field that
                && name.equals(that.name)
                && kind == that.kind
                && min == that.min
                && max == that.max
                && step == that.step
                && isOwnerOnly == that.isOwnerOnly;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, kind, maxCode);
    }

    @Override
    public String toString() {
        return name;
    }
}
