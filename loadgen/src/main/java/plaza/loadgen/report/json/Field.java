package plaza.loadgen.report.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** A place in a report that is being read. It knows its path, so that every error can name it. */
record Field(String path, JsonNode node) {
    /** Ten years, which keeps every sum of times far from overflow. */
    private static final double MAX_MILLIS = 3650 * 86_400e3;

    /** Above any real count, and low enough for thousands of shards to add up within a long. */
    private static final long MAX_COUNT = 1L << 52;

    Field get(String key) {
        return new Field(path.isEmpty() ? key : path + "." + key, node.path(key));
    }

    boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    String text() {
        require(node.isTextual(), "text");
        return node.textValue();
    }

    boolean flag() {
        require(node.isBoolean(), "true or false");
        return node.booleanValue();
    }

    long whole() {
        require(node.canConvertToExactIntegral() && node.canConvertToLong(), "a whole number");
        return node.longValue();
    }

    /** A count that is left out is zero, so that later versions can add counts to the same schema. */
    long count() {
        long count = isPresent() ? whole() : 0;
        require(count >= 0 && count <= MAX_COUNT, "a count");
        return count;
    }

    int smallCount() {
        require(count() <= Integer.MAX_VALUE, "a smaller number");
        return (int) count();
    }

    double number() {
        require(node.isNumber() && Double.isFinite(node.doubleValue()), "a number");
        return node.doubleValue();
    }

    Duration millis() {
        require(Math.abs(number()) <= MAX_MILLIS, "at most ten years");
        return Duration.ofNanos(Math.round(number() * 1e6));
    }

    Instant instant() {
        try {
            Instant instant = Instant.parse(text());
            require(
                    Math.abs(instant.getEpochSecond())
                            < Instant.parse("9999-01-01T00:00:00Z").getEpochSecond(),
                    "a nearer date");
            return instant;
        } catch (DateTimeException e) {
            throw mistake("an instant such as 2030-01-31T12:00:00Z");
        }
    }

    <T> T oneOf(T[] choices, Function<T, String> key) {
        return Arrays.stream(choices)
                .filter(choice -> key.apply(choice).equals(text()))
                .findFirst()
                .orElseThrow(() ->
                        mistake("one of " + Arrays.stream(choices).map(key).toList()));
    }

    ObjectNode object() {
        require(node.isObject(), "an object");
        return (ObjectNode) node;
    }

    List<Field> items() {
        require(!isPresent() || node.isArray(), "a list");
        return IntStream.range(0, node.size())
                .mapToObj(i -> new Field(path + "[" + i + "]", node.get(i)))
                .toList();
    }

    <T> Map<String, T> entries(Function<Field, T> read) {
        Map<String, T> entries = new LinkedHashMap<>();
        if (isPresent()) {
            object().fieldNames().forEachRemaining(key -> entries.put(key, read.apply(get(key))));
        }
        return entries;
    }

    void require(boolean holds, String expected) {
        if (!holds) {
            throw mistake(expected);
        }
    }

    InputException mistake(String expected) {
        return new InputException("it is damaged: " + PlainText.quoted(path) + " should be " + expected + ".");
    }
}
