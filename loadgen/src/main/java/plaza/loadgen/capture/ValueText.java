package plaza.loadgen.capture;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Field;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.wire.ValueList;
import plaza.loadgen.spec.template.JsonTrees;

/** Turns a field's codes into the values and the text that people read. */
public final class ValueText {
    /** A step or a minimum with more decimals than this, such as a part of pi, was computed and not typed. */
    private static final int MAX_TYPED_DECIMALS = 6;

    private ValueText() {}

    /**
     * A boolean, a whole number, or a decimal with no more digits than the field's step gives it. A 64-bit integer is a
     * string of digits, since most readers of JSON would round it.
     */
    public static Object of(Field field, long code) {
        return switch (field.kind()) {
            case BOOLEAN -> code != 0;
            case INTEGER -> (long) field.min() + code;
            case DECIMAL ->
                BigDecimal.valueOf(field.step())
                        .multiply(BigDecimal.valueOf(code))
                        .add(BigDecimal.valueOf(field.min()))
                        .stripTrailingZeros();
            case INT64 -> Long.toString(code);
            case TEXT -> throw new IllegalArgumentException("The code of a text does not give the text.");
        };
    }

    /** A number with just the decimals that tell its field's steps apart. */
    public static String rounded(Field field, double value) {
        int forStep = typedDecimals(field.step()).orElse((int) Math.ceil(-Math.log10(field.step())) + 1);
        int decimals = Math.max(forStep, typedDecimals(field.min()).orElse(0));
        return BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Adds the values of a command or an event, each under the name that {@code nameOf} gives its field. */
    public static void putAll(
            List<Field> fields, ValueList values, Function<Field, String> nameOf, Map<String, Object> into) {
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            into.put(
                    nameOf.apply(field),
                    switch (field.kind()) {
                        case TEXT -> values.getText(i);
                        case INT64 -> of(field, values.getLong(i));
                        case BOOLEAN, INTEGER, DECIMAL -> of(field, field.encode(values.get(i)));
                    });
        }
    }

    /** A field's name, kept apart from the names that plaza gives to an event's or an entity's own parts. */
    public static String nameOf(Field field) {
        return switch (field.name()) {
            case "time_ns",
                    "client",
                    "event",
                    "tick",
                    "entity",
                    "generation",
                    "type",
                    "record",
                    "is_owner",
                    "event_number",
                    "present",
                    "x",
                    "y",
                    "command",
                    "command_id",
                    "ack",
                    "ack_mask",
                    "key_digest",
                    "ping_us",
                    "name" -> "field." + field.name();
            default -> field.name();
        };
    }

    public static String hex(long bits) {
        return HexFormat.of().toHexDigits(bits);
    }

    /** A value in a line of text: a number without an exponent, and text in quotes unless it is one plain word. */
    public static String text(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof Map || value instanceof List) {
            return PlainText.of(JsonTrees.write(value));
        }
        if (value instanceof String text && !isWord(text)) {
            return '"' + PlainText.of(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
        }
        return value == null ? "none" : value.toString();
    }

    private static OptionalInt typedDecimals(double number) {
        int decimals =
                Math.max(0, BigDecimal.valueOf(number).stripTrailingZeros().scale());
        return decimals <= MAX_TYPED_DECIMALS ? OptionalInt.of(decimals) : OptionalInt.empty();
    }

    private static boolean isWord(String text) {
        return !text.isEmpty() && text.chars().allMatch(c -> Character.isLetterOrDigit(c) || "_-.:/".indexOf(c) >= 0);
    }
}
