package plaza.engine.internal.wire;

/**
 * A client's first message. Absent texts are empty.
 *
 * @param clientMicros the client's clock, which the welcome echoes
 * @param token the server's own access token
 * @param login a credential for the application
 */
public record Hello(long clientMicros, String name, String token, String login, String resumeToken) {
    public static final int VERSION = 1;
    public static final int MAX_BYTES = 16 * 1024;

    public static Hello read(ByteReader in) {
        long version = in.varint();
        if (version != VERSION) {
            throw new WireException(
                    Close.PROTOCOL_ERROR, "the client speaks protocol " + version + " and the server " + VERSION);
        }
        return new Hello(in.varint(), in.text(), in.text(), in.text(), in.text());
    }

    public byte[] toBytes() {
        return new ByteWriter()
                .u8(MessageType.HELLO)
                .varint(VERSION)
                .varint(clientMicros)
                .text(name)
                .text(token)
                .text(login)
                .text(resumeToken)
                .toArray();
    }

    @Override
    public String toString() {
        return "Hello[" + name + "]";
    }
}
