package plaza.loadgen.client.recording;

import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;

/**
 * A command as a capture holds it: by name, so that it can go to a server with another catalog.
 *
 * @param scheduledNanos when it was meant to be sent
 */
@SuppressWarnings("ArrayRecordComponent") // It is passed on and never compared.
public record RecordedCommand(long scheduledNanos, String name, double[] arguments) {
    public static RecordedCommand read(ByteReader in) {
        RecordedCommand command =
                new RecordedCommand(in.varint(), in.text(), new double[in.varint(CommandType.MAX_ARGUMENTS)]);
        for (int i = 0; i < command.arguments.length; i++) {
            command.arguments[i] = in.f64();
        }
        return command;
    }

    public ByteWriter write(ByteWriter out) {
        out.varint(scheduledNanos).text(name).varint(arguments.length);
        for (double argument : arguments) {
            out.f64(argument);
        }
        return out;
    }

    /** The command of this name and shape in a schema, if there is one. */
    public @Nullable CommandType typeIn(Schema schema) {
        for (CommandType type : schema.commands()) {
            if (type.name().equals(name) && type.arguments().size() == arguments.length) {
                return type;
            }
        }
        return null;
    }
}
