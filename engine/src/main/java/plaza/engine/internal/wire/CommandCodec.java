package plaza.engine.internal.wire;

import java.util.List;
import plaza.engine.api.Command;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;

/** Writes commands, and holds the one that it read last. */
public final class CommandCodec implements Command {
    private final List<CommandType> types;
    private final double[] values = new double[CommandType.MAX_ARGUMENTS];
    private long id;
    private int typeIndex;

    public CommandCodec(Schema schema) {
        types = schema.commands();
    }

    public static int maxBytes(CommandType type) {
        return 8
                + 1
                + type.arguments().stream()
                        .mapToInt(field -> (field.bits() + 6) / 7)
                        .sum();
    }

    public static void write(ByteWriter out, long id, int typeIndex, CommandType type, double[] values) {
        out.varint(id).u8(typeIndex);
        for (int i = 0; i < type.arguments().size(); i++) {
            out.varint(type.arguments().get(i).encode(values[i]));
        }
    }

    public void read(ByteReader in) {
        id = in.varint();
        typeIndex = in.u8();
        if (typeIndex >= types.size()) {
            throw new WireException("command type " + typeIndex + " is not in the catalog");
        }
        List<Field> arguments = type().arguments();
        for (int i = 0; i < arguments.size(); i++) {
            Field argument = arguments.get(i);
            long code = in.varint();
            if (code > argument.maxCode()) {
                throw new WireException("argument " + argument + " of " + type().name() + " is out of range");
            }
            values[i] = argument.clamp(argument.decode(code));
        }
    }

    /** The client's count of its commands on this connection, from 1. */
    public long id() {
        return id;
    }

    @Override
    public CommandType type() {
        return types.get(typeIndex);
    }

    @Override
    public double get(Field argument) {
        return values[type().indexOf(argument)];
    }
}
