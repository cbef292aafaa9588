package plaza.engine.internal.wire;

/**
 * A client's first message. Absent texts are empty.
 *
 * @param clientMicros the client's clock, which the welcome echoes
 * @param token the server's own access token
 * @param login a credential for the application
 * @param features the {@link Features} that the client offers
 */
public record Hello(long clientMicros, String name, String token, String login, String resumeToken, long features) {
    public static final int VERSION = 1;
    public static final int MAX_BYTES = 16 * 1024;

    /** A HELLO that offers every feature. */
    public Hello(long clientMicros, String name, String token, String login, String resumeToken) {
        this(clientMicros, name, token, login, resumeToken, Features.KNOWN);
    }

    public static Hello read(ByteReader in) {
        long version = in.varint();
        if (version != VERSION) {
            throw new WireException(
                    Close.PROTOCOL_ERROR, "the client speaks protocol " + version + " and the server " + VERSION);
        }
        return new Hello(in.varint(), in.utf8(), in.utf8(), in.utf8(), in.utf8(), Features.read(in));
    }

    public byte[] toBytes() {
        ByteWriter out = new ByteWriter()
                .u8(MessageType.HELLO)
                .varint(VERSION)
                .varint(clientMicros)
                .text(name)
                .text(token)
                .text(login)
                .text(resumeToken);
        return Features.write(out, features).toArray();
    }

    @Override
    public String toString() {
        return "Hello[" + name + "]";
    }
}
