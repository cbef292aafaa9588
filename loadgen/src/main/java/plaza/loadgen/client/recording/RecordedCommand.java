package plaza.loadgen.client.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;

/**
 * A command as a capture holds it: by name, so that it can go to a server with another catalog.
 *
 * <p>Each argument is written as a {@code double}. A text or a 64-bit integer is a 0 there, and follows them all with its
 * place.
 *
 * @param scheduledNanos when it was meant to be sent
 * @param arguments each a {@link Double}, or a {@link Long} or a {@link String} for a field of that kind
 */
public record RecordedCommand(long scheduledNanos, String name, List<Object> arguments) {
    private static final int INT64 = 0;
    private static final int TEXT = 1;

    /** Takes arguments that fit the command. */
    public static RecordedCommand of(long scheduledNanos, CommandType type, List<?> arguments) {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Object value = arguments.get(i);
            values.add(
                    switch (type.arguments().get(i).kind()) {
                        case TEXT -> value.toString();
                        case INT64 -> ((Number) value).longValue();
                        case BOOLEAN, INTEGER, DECIMAL ->
                            value instanceof Boolean flag ? (flag ? 1.0 : 0.0) : ((Number) value).doubleValue();
                    });
        }
        return new RecordedCommand(scheduledNanos, type.name(), values);
    }

    /** Reads to the end of the payload. */
    public static RecordedCommand read(ByteReader in) {
        RecordedCommand command = new RecordedCommand(in.varint(), in.text(), new ArrayList<>());
        int count = in.varint(CommandType.MAX_ARGUMENTS);
        for (int i = 0; i < count; i++) {
            command.arguments.add(in.f64());
        }
        while (count > 0 && in.remaining() > 0) {
            command.arguments.set(in.varint(count - 1), in.varint(TEXT) == TEXT ? in.text() : (Object) in.u64());
        }
        return command;
    }

    /** Whether a value can be sent for a field. A number that is out of range can: it is clamped. */
    public static boolean fits(Field field, @Nullable Object value) {
        return switch (field.kind()) {
            case TEXT -> value instanceof CharSequence text && text.toString().getBytes(UTF_8).length <= field.max();
            case INT64 -> value instanceof Long || value instanceof Integer;
            case BOOLEAN, INTEGER, DECIMAL ->
                value instanceof Boolean || (value instanceof Number number && !Double.isNaN(number.doubleValue()));
        };
    }

    public ByteWriter write(ByteWriter out) {
        out.varint(scheduledNanos).text(name).varint(arguments.size());
        arguments.forEach(argument -> out.f64(argument instanceof Double number ? number : 0));
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i) instanceof Long number) {
                out.varint(i).varint(INT64).u64(number);
            } else if (arguments.get(i) instanceof String text) {
                out.varint(i).varint(TEXT).text(text);
            }
        }
        return out;
    }

    /** The command of this name in a schema, if there is one that takes these arguments. */
    public @Nullable CommandType typeIn(Schema schema) {
        for (CommandType type : schema.commands()) {
            if (type.name().equals(name)
                    && type.arguments().size() == arguments.size()
                    && IntStream.range(0, arguments.size())
                            .allMatch(i -> fits(type.arguments().get(i), arguments.get(i)))) {
                return type;
            }
        }
        return null;
    }
}
