package plaza.loadgen.client.protocol.colyseus.state;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Lets the clients of one thread share a schema, which is then read once and stays in the processor's cache. */
public final class SchemaCache {
    /** A run's rooms are all of one kind, so there are more only while a server is being replaced. */
    private static final int MAX_SCHEMAS = 8;

    private record Description(Dialect dialect, ByteBuffer bytes) {}

    private final Map<Description, StateSchema> schemas = new HashMap<>();

    /** As {@link StateSchema#read}. It keeps the bytes. */
    public StateSchema read(Dialect dialect, byte[] description) {
        if (schemas.size() > MAX_SCHEMAS) {
            schemas.clear();
        }
        return schemas.computeIfAbsent(
                new Description(dialect, ByteBuffer.wrap(description)),
                unused -> StateSchema.read(dialect, description));
    }
}
