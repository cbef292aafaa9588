package plaza.loadgen.client.protocol.colyseus.state;

import java.util.List;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;

/** The versions of Colyseus that plaza is checked against. */
public final class Versions {
    public static final List<String> SUPPORTED = List.of("0.16", "0.17", "0.18");
    public static final String RANGE = SUPPORTED.get(0) + " to " + SUPPORTED.get(SUPPORTED.size() - 1);

    private Versions() {}

    /** For a server that has shown itself to be of another. */
    public static WireException refusalOf(String version) {
        return new WireException(
                Close.PROTOCOL_ERROR, "the server runs Colyseus " + version + ", and plaza speaks " + RANGE);
    }
}
