package plaza.engine.catalog;

/** What a server tells each client on joining: the application's schema, and the limits that the client must keep. */
public final class Catalog {
    /** The most that {@code FrameBytes} can be on any server. */
    public static final int MAX_FRAME_BYTES = 16 << 20;

    private final Schema schema;
    private final int frameBytes;
    private final int clientMessageBytes;
    private final int pingHz;

    /** Makes a catalog. Servers do that; an application declares only the {@link Schema}. */
    public Catalog(Schema schema, int frameBytes, int clientMessageBytes, int pingHz) {
        this.schema = schema;
        this.frameBytes = frameBytes;
        this.clientMessageBytes = clientMessageBytes;
        this.pingHz = pingHz;
    }

    /** The application's declarations. */
    public Schema schema() {
        return schema;
    }

    /** No frame is larger than this. */
    public int frameBytes() {
        return frameBytes;
    }

    /** The server refuses a client's message that is larger than this. */
    public int clientMessageBytes() {
        return clientMessageBytes;
    }

    /** How many times a second a client pings. */
    public int pingHz() {
        return pingHz;
    }
}
