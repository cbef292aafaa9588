package plaza.engine.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import plaza.engine.api.Command;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;

/** Writes commands, and holds the one that it read last. */
public final class CommandCodec implements Command {
    public final ValueList values = new ValueList();

    private final List<CommandType> types;

    private long id;
    private int typeIndex;

    public CommandCodec(Schema schema) {
        types = schema.commands();
    }

    public static int maxBytes(CommandType type) {
        return 8 + 1 + ValueList.maxBytes(type.arguments());
    }

    public static void write(ByteWriter out, long id, int typeIndex, CommandType type, double[] values) {
        out.varint(id).u8(typeIndex);
        for (int i = 0; i < type.arguments().size(); i++) {
            FieldKinds.requireNumber(type.arguments().get(i));
            out.varint(type.arguments().get(i).encode(values[i]));
        }
    }

    /** Writes a command with arguments of any kind. A number is clamped, but a player's words are never cut short. */
    public static void write(ByteWriter out, long id, int typeIndex, CommandType type, List<?> values) {
        ValueList.write(out.varint(id).u8(typeIndex), type.name(), type.arguments(), values);
        for (int i = 0; i < values.size(); i++) {
            Field argument = type.arguments().get(i);
            if (values.get(i) instanceof CharSequence text && text.toString().getBytes(UTF_8).length > argument.max()) {
                throw new IllegalArgumentException("The text %s of %s takes at most %s bytes of UTF-8. Shorten it."
                        .formatted(argument, type.name(), argument.maxBytes()));
            }
        }
    }

    public void read(ByteReader in) {
        id = in.varint();
        typeIndex = in.u8();
        if (typeIndex >= types.size()) {
            throw new WireException("command type " + typeIndex + " is not in the catalog");
        }
        values.read(in, type().name(), type().arguments());
    }

    /** Counts from 1: a session's reliable commands, or the others on one connection. */
    public long id() {
        return id;
    }

    @Override
    public CommandType type() {
        return types.get(typeIndex);
    }

    @Override
    public double get(Field argument) {
        return values.get(type().indexOf(argument));
    }

    @Override
    public long getLong(Field argument) {
        return values.getLong(type().indexOf(argument));
    }

    @Override
    public String getText(Field argument) {
        return values.getText(type().indexOf(argument));
    }
}
