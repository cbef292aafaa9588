package plaza.loadgen.spec.workload;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Field;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/**
 * Where a command's argument comes from: a range, which is the field's own where an end is null, and a way through it.
 *
 * @param step for a walk, the most that it changes from one command to the next; null is a 64th of the range
 */
public record Argument(
        Motion motion,
        @Nullable Double min,
        @Nullable Double max,
        @Nullable Double step) {
    public static final Argument RANDOM = new Argument(Motion.RANDOM, null, null, null);
    public static final Argument WALK = new Argument(Motion.WALK, null, null, null);

    /** How one value follows another. */
    public enum Motion {
        RANDOM,
        WALK
    }

    public static Argument constant(double value) {
        return new Argument(Motion.RANDOM, value, value, null);
    }

    /** The first value, which is anywhere in the range. */
    public double first(Field field, RandomGenerator random) {
        double low = low(field);
        double high = high(field);
        // Values are rounded to a step, so the ends need half a step beyond them to be as likely as the rest.
        double value = low + (random.nextDouble() * (high - low + field.step())) - field.step() / 2;
        return Math.max(low, Math.min(high, value));
    }

    public double next(double last, Field field, RandomGenerator random) {
        if (motion == Motion.RANDOM) {
            return first(field, random);
        }
        double most = step != null ? step : Math.max(field.step(), (high(field) - low(field)) / 64);
        return Math.max(low(field), Math.min(high(field), last + (2 * random.nextDouble() - 1) * most));
    }

    void check(Field field) {
        if (!(field.min() <= low(field) && low(field) <= high(field) && high(field) <= field.max())) {
            throw new InputException("The argument %s cannot be %s. Keep it from %s to %s."
                    .formatted(PlainText.quoted(field.name()), this, field.min(), field.max()));
        }
    }

    @Override
    public String toString() {
        if (min != null && min.equals(max)) {
            return min.toString();
        }
        return Names.of(motion)
                + (min == null ? "" : " from " + min)
                + (max == null ? "" : " to " + max)
                + (step == null ? "" : " by " + step);
    }

    private double low(Field field) {
        return min == null ? field.min() : min;
    }

    private double high(Field field) {
        return max == null ? field.max() : max;
    }
}
