package plaza.engine.catalog;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A named value in a range, which travels as a whole number of steps above the range's minimum, in as few bits as
 * that takes.
 */
public final class Field {
    /** The widest field. With up to seven bits of misalignment, it is still read in one 64-bit load. */
    public static final int MAX_BITS = 56;

    /** What a field's number means. */
    public enum Kind {
        /** False or true, as 0 or 1. */
        BOOLEAN,
        /** A whole number. */
        INTEGER,
        /** A real number, rounded to the field's step. */
        DECIMAL
    }

    /** A double holds every whole number up to here. */
    private static final double MAX_STEPS = 0x1p52;

    private final String name;
    private final Kind kind;
    private final double min;
    private final double max;
    private final double step;
    private final long maxCode;

    private Field(String name, Kind kind, double min, double max, double step) {
        double steps = (max - min) / step;
        if (!(step > 0 && Double.isFinite(step) && steps >= 0 && steps <= MAX_STEPS)) {
            throw new IllegalArgumentException(
                    "Field %s runs from %s to %s in steps of %s. Give it a finite range, a positive step and at most 2^52 steps."
                            .formatted(name, min, max, step));
        }
        this.name = Declarations.name(name);
        this.kind = kind;
        this.min = min;
        this.max = max;
        this.step = step;
        this.maxCode = Math.round(steps);
    }

    /** A field that is false or true. */
    public static Field bool(String name) {
        return new Field(name, Kind.BOOLEAN, 0, 1, 1);
    }

    /** A whole number from {@code min} to {@code max}, both included. */
    public static Field integer(String name, long min, long max) {
        if (min < -MAX_STEPS || max > MAX_STEPS) {
            throw new IllegalArgumentException("Field " + name + " must stay between -2^52 and 2^52.");
        }
        return new Field(name, Kind.INTEGER, (double) min, (double) max, 1);
    }

    /** A real number from {@code min} to {@code max}, which clients see to the nearest {@code step}. */
    public static Field decimal(String name, double min, double max, double step) {
        return new Field(name, Kind.DECIMAL, min, max, step);
    }

    /** The field's name. */
    public String name() {
        return name;
    }

    /** What the field's number means. */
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
                && step == that.step;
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
