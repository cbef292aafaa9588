package plaza.engine.options;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.Switches;
import plaza.engine.internal.support.text.Units;

/**
 * The values that an option may take, and how they are written.
 *
 * @param allowed the range in words, to follow "Allowed:"
 * @param choices every value, where they can be listed
 */
record Domain<T>(
        Class<T> type,
        Function<String, T> parser,
        Function<T, String> formatter,
        Predicate<T> contains,
        String allowed,
        List<String> choices) {

    private static final String MAX = "max";

    static Domain<Integer> count(int min, int max) {
        return new Domain<>(
                Integer.class,
                text -> (int) Numbers.parseWhole(text, Integer.MIN_VALUE, Integer.MAX_VALUE),
                String::valueOf,
                value -> value >= min && value <= max,
                min + " to " + max,
                List.of());
    }

    static Domain<Long> countOrMax() {
        return new Domain<>(
                Long.class,
                text -> Names.fold(text).equals(MAX) ? Long.MAX_VALUE : Numbers.parseWhole(text, 0, Long.MAX_VALUE),
                value -> value == Long.MAX_VALUE ? MAX : value.toString(),
                value -> value >= 0,
                "a whole number from 0, or " + MAX,
                List.of());
    }

    static Domain<Integer> size(int minBytes, int maxBytes) {
        return new Domain<Integer>(
                Integer.class,
                // A size beyond an int is beyond maxBytes too, so saturating leaves it to the range check.
                text -> (int) Math.min(Units.parseSize(text), Integer.MAX_VALUE),
                bytes -> Units.formatSize(bytes),
                value -> value >= minBytes && value <= maxBytes,
                sizeRange(minBytes, maxBytes),
                List.of());
    }

    static Domain<Integer> powerOfTwoSize(int minBytes, int maxBytes) {
        Domain<Integer> size = size(minBytes, maxBytes);
        return new Domain<>(
                Integer.class,
                size.parser,
                size.formatter,
                size.contains.and(value -> Integer.bitCount(value) == 1),
                "a power of two, " + size.allowed,
                List.of());
    }

    static Domain<Long> budget(long minBytes, long maxBytes) {
        return new Domain<>(
                Long.class,
                Units::parseSize,
                Units::formatSize,
                value -> value >= minBytes && value <= maxBytes,
                sizeRange(minBytes, maxBytes),
                List.of());
    }

    static Domain<Duration> positiveDuration(Duration max) {
        return new Domain<>(
                Duration.class,
                Units::parseDuration,
                Units::formatDuration,
                value -> value.compareTo(Duration.ZERO) > 0 && value.compareTo(max) <= 0,
                "a duration with a unit (250ms, 3s), above 0s and up to " + Units.formatDuration(max),
                List.of());
    }

    static Domain<Boolean> onOrOff() {
        return new Domain<>(
                Boolean.class, Switches::parse, Switches::format, value -> true, "on, off", List.of("on", "off"));
    }

    static <E extends Enum<E>> Domain<E> oneOf(Class<E> type) {
        List<String> names = Names.allOf(type);
        return new Domain<>(
                type,
                text -> Names.parseEnum("value", text, type),
                Names::of,
                value -> true,
                String.join(", ", names),
                names);
    }

    private static String sizeRange(long minBytes, long maxBytes) {
        return Units.formatSize(minBytes) + " to " + Units.formatSize(maxBytes);
    }
}
