package plaza.loadgen.spec.template;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.text.InputException;

/** Turns the plain values of a message into text and back, and compares them. */
public final class PlainValues {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?([eE][-+]?\\d{1,2})?");
    private static final Pattern SHORTEST_NUMBER = Pattern.compile("0|-?[1-9]\\d*|-?(0|[1-9]\\d*)\\.\\d*[1-9]");

    /** A server that reads every number as a double keeps this many digits. */
    private static final int EXACT_DIGITS = 15;

    private static final ObjectMapper JSON = new ObjectMapper();

    private PlainValues() {}

    /** The texts among the values of a tree, at any depth. */
    public static Stream<String> textsIn(@Nullable Object tree) {
        if (tree instanceof Map<?, ?> map) {
            return map.values().stream().flatMap(PlainValues::textsIn);
        }
        if (tree instanceof List<?> list) {
            return list.stream().flatMap(PlainValues::textsIn);
        }
        return tree instanceof String text ? Stream.of(text) : Stream.empty();
    }

    /** The number that a text is in JSON's grammar, if it is one. */
    public static Optional<Number> number(String text) {
        return NUMBER.matcher(text).matches() ? Optional.of(canonical(new BigDecimal(text))) : Optional.empty();
    }

    /** A cell is a number only if any server would write that number just as the cell is written. */
    public static Object ofCell(String cell) {
        boolean isNumber = SHORTEST_NUMBER.matcher(cell).matches()
                && cell.chars().filter(Character::isDigit).count() <= EXACT_DIGITS;
        return isNumber ? canonical(new BigDecimal(cell)) : cell;
    }

    /** A value as it stands within a text. */
    public static String text(Object value) {
        if (value instanceof Double number && Double.isFinite(number)) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        return value instanceof String || value instanceof Number ? value.toString() : json(value);
    }

    public static String json(@Nullable Object tree) {
        try {
            return JSON.writeValueAsString(tree);
        } catch (JsonProcessingException tooDeep) {
            throw new InputException("A saved value is nested too deeply to be written as JSON.", tooDeep);
        }
    }

    /** The form in which values are equal if they mean the same, as 1 and 1.0 do. */
    public static @Nullable Object comparable(@Nullable Object value) {
        if (value instanceof Number number) {
            return canonical(number);
        }
        if (value instanceof List<?> list) {
            return list.stream().map(PlainValues::comparable).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new HashMap<>();
            map.forEach((key, each) -> copy.put(key, comparable(each)));
            return copy;
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }

    /** A whole number as a long, or as a big integer if it is beyond one. Any other as a double. */
    private static Number canonical(Number number) {
        if (number instanceof Long || number instanceof Integer) {
            return number.longValue();
        }
        double rounded = number.doubleValue();
        if (!Double.isFinite(rounded) || rounded != Math.rint(rounded)) {
            return rounded;
        }
        BigInteger whole = new BigDecimal(number.toString()).toBigInteger();
        return whole.bitLength() < Long.SIZE ? (Number) whole.longValue() : whole;
    }
}
