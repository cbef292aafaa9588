package plaza.loadgen.client.protocol.colyseus;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.client.protocol.colyseus.state.Dialect;
import plaza.loadgen.client.protocol.colyseus.state.SchemaCache;
import plaza.loadgen.client.protocol.colyseus.state.SchemaReader;
import plaza.loadgen.client.protocol.colyseus.state.StateSchema;
import plaza.loadgen.client.protocol.colyseus.state.Versions;

/**
 * A room's first message.
 *
 * @param schema null if the room has no state
 */
record Handshake(String reconnectionToken, @Nullable StateSchema schema) {
    private static final String SCHEMA = "schema";
    private static final String NO_STATE = "none";

    /** The operation that starts every description of a schema. No number starts with this byte. */
    private static final int ADD_FIRST_FIELD = 0x80;

    /** Reads what follows the opcode. */
    static Handshake read(SchemaReader in, SchemaCache schemas) {
        String token = in.utf8(in.u8());
        // Before 0.15 there is no token, and the serializer comes first.
        if (Set.of(SCHEMA, NO_STATE).contains(token)) {
            throw Versions.refusalOf("0.14 or older");
        }
        String serializer = in.utf8(in.u8());
        return switch (serializer) {
            case NO_STATE -> new Handshake(token, null);
            case SCHEMA -> new Handshake(token, readSchema(in, schemas));
            default ->
                throw new WireException(
                        Close.PROTOCOL_ERROR, "the room has the serializer '" + serializer + "', and not 'schema'");
        };
    }

    /** Since 0.18 the description has its length before it, and sections about inputs after it. */
    private static StateSchema readSchema(SchemaReader in, SchemaCache schemas) {
        return in.peek() == ADD_FIRST_FIELD
                ? schemas.read(Dialect.BEFORE_0_18, in.bytes(in.remaining()))
                : schemas.read(Dialect.SINCE_0_18, in.bytes(in.index()));
    }

    /** The token is a secret. */
    @Override
    public String toString() {
        return "handshake";
    }
}
