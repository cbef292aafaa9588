package plaza.loadgen.capture;

import java.util.function.Consumer;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.CommandCodec;
import plaza.engine.internal.wire.Input;

/** Reads the commands that end a client's INPUT message. */
public final class InputCommands {
    private InputCommands() {}

    /** Takes a reader just after {@code input}, and passes on each command, which is valid only during the call. */
    public static void forEach(Input input, ByteReader in, Schema schema, Consumer<CommandCodec> action) {
        CommandCodec command = new CommandCodec(schema);
        if (input.hasCommand) {
            command.read(in);
            action.accept(command);
        }
        while (input.hasReliableCommands && in.remaining() > 0) {
            command.read(new ByteReader().wrap(in.blob()));
            action.accept(command);
        }
    }
}
