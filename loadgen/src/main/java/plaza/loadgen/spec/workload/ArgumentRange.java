package plaza.loadgen.spec.workload;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Field;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/**
 * A range, which is the field's own where an end is null, and a way through it. For a text it is the range of lengths in
 * bytes. Only a number can walk.
 *
 * @param min a {@link Long} if a double cannot hold it exactly, as is {@code max}
 * @param step for a walk, the most that it changes from one command to the next; null is a 64th of the range
 */
public record ArgumentRange(
        Motion motion,
        @Nullable Number min,
        @Nullable Number max,
        @Nullable Double step) implements Argument {
    /** A line of chat. A limit of thousands of bytes is there for the rare long text, and would make an unlikely load. */
    private static final int USUAL_TEXT_BYTES = 60;

    @Override
    public void check(Field field) {
        String name = PlainText.quoted(field.name());
        if (!field.hasRange() && motion == Motion.WALK) {
            throw new InputException("The argument " + name
                    + " cannot walk, as only a number can. Give random, a range or a list of values.");
        }
        boolean isWhole = field.hasRange() || (low(field) % 1 == 0 && high(field) % 1 == 0);
        boolean isInOrder =
                field.kind() == Field.Kind.INT64 ? lowestInt64() <= highestInt64() : low(field) <= high(field);
        if (!(isWhole && isInOrder && field.min() <= low(field) && high(field) <= field.max())) {
            throw new InputException("The argument %s cannot be %s. %s".formatted(name, this, adviceFor(field)));
        }
    }

    @Override
    public double first(Field field, RandomGenerator random) {
        double low = low(field);
        double high = high(field);
        // Values are rounded to a step, so the ends need half a step beyond them to be as likely as the rest.
        double value = low + (random.nextDouble() * (high - low + field.step())) - field.step() / 2;
        return Math.max(low, Math.min(high, value));
    }

    @Override
    public double next(double last, Field field, RandomGenerator random) {
        if (motion == Motion.RANDOM) {
            return first(field, random);
        }
        double most = step != null ? step : Math.max(field.step(), (high(field) - low(field)) / 64);
        return Math.max(low(field), Math.min(high(field), last + (2 * random.nextDouble() - 1) * most));
    }

    @Override
    public long nextInt64(RandomGenerator random) {
        long count = highestInt64() - lowestInt64() + 1;
        return count == 0 ? random.nextLong() : lowestInt64() + Long.remainderUnsigned(random.nextLong(), count);
    }

    @Override
    public String nextText(Field field, RandomGenerator random) {
        int longest = (int) (max == null ? Math.min(field.max(), Math.max(low(field), USUAL_TEXT_BYTES)) : high(field));
        int shortest = min == null ? Math.min(1, longest) : min.intValue();
        return RandomText.of(random.nextInt(shortest, longest + 1), random);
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

    /** What to give a field in place of a value that it cannot take. */
    static String adviceFor(Field field) {
        return switch (field.kind()) {
            case TEXT -> "Keep its length from 0 to " + field.maxBytes() + " bytes of UTF-8.";
            case INT64 -> "Give whole numbers from " + Long.MIN_VALUE + " to " + Long.MAX_VALUE + ".";
            case BOOLEAN, INTEGER, DECIMAL -> "Keep it from " + field.min() + " to " + field.max() + ".";
        };
    }

    private double low(Field field) {
        return min == null ? field.min() : min.doubleValue();
    }

    private double high(Field field) {
        return max == null ? field.max() : max.doubleValue();
    }

    private long lowestInt64() {
        return min == null ? Long.MIN_VALUE : min.longValue();
    }

    private long highestInt64() {
        return max == null ? Long.MAX_VALUE : max.longValue();
    }
}
